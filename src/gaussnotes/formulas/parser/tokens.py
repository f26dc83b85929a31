"""Tokenization of KaTeX's MathML into names, numbers, signs and words."""

import re
import unicodedata
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, ParseError, fromstring

from gaussnotes.formulas.errors import FormulaError
from gaussnotes.markdown import katex

MAX_LENGTH = 3000
MAX_DEPTH = 40
NESTING_MESSAGE = (
    f"This is nested more than {MAX_DEPTH} levels deep. Split it into smaller formulas."
)

RELATIONS = frozenset("=≈<>≤≥≠∝∼∈∉→≻⪰≺⪯")
CONNECTIVES = frozenset("⇔⇒⇐")
# Each sign in a key is read as the key's value.
SIGNS = {
    "⟺⟷↔": "⇔", "⟹∴": "⇒", "⟸": "⇐", "⟶": "→", "≡≔≜": "=", "≃≅≐": "≈", "⩽≦": "≤", "⩾≧": "≥",
    "⋅∗·": "×", "÷": "/", "−": "-", "⋯⋮⋱": "…", "⊺": "⊤", "∣": "|", "‖": "∥",
    "≽": "⪰", "≼": "⪯", "∘": "⊙",
}  # fmt: skip
SAME_SIGN = {variant: sign for variants, sign in SIGNS.items() for variant in variants}
ACCENTS = {"^": "hat", "ˉ": "bar", "‾": "bar", "~": "tilde", "⃗": "bold"}
FONTS = {"bold": "bold_", "bold-italic": "bold_", "script": "cal_"}
LETTERS = {"λ": "lambda_", "ℓ": "ell", "ϕ": "phi", "ϵ": "epsilon", "ϑ": "theta", "ϱ": "rho"}
#: The TeX of the signs in RELATIONS and CONNECTIVES, by which a step is found in the source.
RELATION_TEX = re.compile(
    r"[=<>≈≤≥≠∝∼∈∉→⇔⇒]|\\(?:approx|simeq|cong|doteq|[lg]eq?|[lg]eqslant|[lg]t|neq?|propto|sim|in|notin"
    r"|(?:succ|prec)(?:eq|curlyeq)?|to|xrightarrow|iff|implies|impliedby|therefore|equiv|coloneqq|triangleq"
    r"|(?:[Ll]ong)?(?:[Ll]eftright|[Rr]ight|Left|left(?<=Longleft))arrow)(?![a-zA-Z])"
)


@dataclass(frozen=True)
class Token:
    kind: str
    text: str = ""
    parts: tuple[list[Token], ...] = ()
    sub: list[Token] | None = None
    sup: list[Token] | None = None
    relation_index: int | None = None

    def is_sign(self, signs: str | frozenset[str]) -> bool:
        return self.kind == "sign" and len(self.text) == 1 and self.text in signs


def tokenize(tex: str, *, display: bool = True) -> list[Token]:
    """Raise `katex.TexError` if `tex` is invalid, or `FormulaError` if it is unsupported."""
    if len(tex) > MAX_LENGTH:
        raise FormulaError(f"This is longer than {MAX_LENGTH:,} characters. Split it up.")
    markup = re.sub(' xmlns="[^"]*"', "", katex.mathml(tex, display=display), count=1)
    try:
        root = fromstring(markup)[0][0]
    except ParseError:
        raise FormulaError("This holds a control character. Retype it.") from None
    tokenizer = _MathMLTokenizer(root)
    if tokenizer.count != len(RELATION_TEX.findall(tex)):
        tokenizer.relation_indices.clear()  # A macro hides a sign: quote the whole formula.
    is_tagged = root.tag == "mtable" and root.get("width") == "100%"
    return tokenizer.read(root[0][1] if is_tagged else root, 0)


def to_identifier(tokens: list[Token]) -> str:
    r"""The Python name of a symbol.

    >>> keys = r"\mu_0", r"\bar{\mathbf{x}}", r"\hat\theta_{MAP}"
    >>> [to_identifier(tokenize(key)) for key in keys]
    ['mu0', 'bar_bold_x', 'hat_theta_MAP']
    """
    name = ""
    for token in tokens:
        name += token.text + "".join(map(to_identifier, token.parts))
        if token.sub:
            below = to_identifier(token.sub)
            name = name.rstrip("_") + (below if below.isdigit() else f"_{below}")
        if token.sup:
            name += "_" + to_identifier(token.sup)
    name = re.sub(r"[\W_]+", "_", name.replace("*", "star").replace("×", "star")).strip("_")
    return LETTERS["λ"] if name == "lambda" else name


def is_annotation(tokens: list[Token]) -> bool:
    r"""Whether `tokens` are a symbol followed by text, as `\ln \text{ is rising}` is."""
    if not tokens or tokens[0].kind != "name":
        return False
    is_sentence = any(token.kind == "words" and token.text.startswith(" ") for token in tokens)
    return is_sentence and not any(token.is_sign(RELATIONS | CONNECTIVES) for token in tokens)


def _get_letter_name(text: str) -> str:
    if len(text) == 1 and "GREEK" in (title := unicodedata.name(text, "")):
        word = title.split()[-1].lower().replace("lamda", "lambda")
        return LETTERS.get(text) or (word.title() if "CAPITAL" in title else word)
    return LETTERS.get(text, text.replace("\u2009", ""))


class _MathMLTokenizer:
    def __init__(self, root: Element) -> None:
        self.relation_indices: dict[Element, int] = {}
        self.count = 0
        self.small = False
        for element in root.iter():
            text = element.text or ""
            if element.tag == "mtext":
                self.count += len(RELATION_TEX.findall(text))
            elif SAME_SIGN.get(text, text) in RELATIONS | CONNECTIVES:
                self.relation_indices[element] = self.count
                self.count += 1

    def read(self, element: Element, depth: int) -> list[Token]:
        if depth > MAX_DEPTH:
            raise FormulaError(NESTING_MESSAGE)
        if element.tag in ("mphantom", "mspace"):
            is_wide = float(element.get("width", "0").rstrip("em") or 0) >= 1
            return [Token("gap")] * is_wide
        if not len(element):
            return self.read_leaf(element)
        if element.tag == "mtable":
            rows = ([cell for cell in row if not cell.get("class")] for row in element)
            cells = (tuple(self.read(cell, depth + 1) for cell in row) for row in rows)
            return [Token("table", parts=tuple([Token("row", parts=row)] for row in cells))]
        was_small, self.small = self.small, self.small or "mathsize" in element.attrib
        parts = [self.read(child, depth + 1) for child in element]
        tokens = self.read_branch(element, parts)
        self.small = was_small
        return tokens

    def read_leaf(self, element: Element) -> list[Token]:
        text = element.text or ""
        if not text.strip(" \xa0\u2009\u200a\u2005\u2061\u2063\u200b"):
            return []
        if element.tag == "mtext":
            return [Token("words", re.sub(r"\s+", " ", text))]
        if text == "1" and element.get("mathvariant") in ("bold", "double-struck"):
            return [Token("name", "bold_1")]  # An indicator, a vector of ones or a bold result.
        if element.tag == "mn" or text.isdigit():
            return [Token("number", text)]
        if text[0].isalpha() and text not in ACCENTS:
            return [
                Token(
                    "name", FONTS.get(element.get("mathvariant", ""), "") + _get_letter_name(text)
                )
            ]
        if text == "∣" and element.tag == "mo" and not element.attrib:
            return [Token("sign", "¦")]  # \mid, which is never half of an absolute value.
        return [
            Token(
                "sign", SAME_SIGN.get(text, text), relation_index=self.relation_indices.get(element)
            )
        ]

    def read_branch(self, element: Element, parts: list[list[Token]]) -> list[Token]:
        match element.tag:
            case "mfrac":
                is_binomial = element.get("linethickness") == "0px"
                return [Token("binomial" if is_binomial else "fraction", parts=tuple(parts))]
            case "msqrt":
                return [Token("root", parts=(_flatten(parts), [Token("number", "2")]))]
            case "mroot":
                return [Token("root", parts=tuple(parts))]
            case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
                return _attach_scripts(element, parts)
        return self.read_row(element, _flatten(parts))

    def read_row(self, element: Element, tokens: list[Token]) -> list[Token]:
        if not tokens:
            return tokens
        inside = [child for child in element if child.tag != "mtext"]
        has_words = len(inside) < len(element) and any(t.kind == "words" for t in tokens)
        # One \text{…} may have $…$ in it. Only a condition is read as mathematics.
        is_text = (has_words or self.small) and all(map(_is_math_in_text, inside))
        is_text = is_text or ("mathsize" in element.attrib and is_annotation(tokens))
        if is_text and (self.small or tokens[0].text.strip() not in ("for", "if", "when", "at")):
            return [Token("words", "".join(token.text for token in tokens))]
        if element.tag != "mrow":
            return tokens
        upright = (c.get("mathvariant") == "normal" and (c.text or "").isascii() for c in element)
        if all(upright) and all(token.kind == "name" for token in tokens):
            return [Token("name", "".join(token.text for token in tokens))]
        opened, closed = (element[end].get("fence") == "true" for end in (0, -1))
        if opened and closed and tokens[0].is_sign("|∥") and tokens[-1].is_sign("|∥"):
            return [Token("group", tokens[0].text * 2, (tokens[1:-1],))]
        if closed and not opened and tokens[-1].is_sign("|"):
            return [Token("group", "()", (tokens[:-1],)), tokens[-1]]
        if opened and len(tokens) == 2 and tokens[0].is_sign("{") and tokens[1].kind == "table":
            return [replace(tokens[1], kind="cases")]
        return tokens


def _is_math_in_text(element: Element) -> bool:
    is_textstyle = element.tag == "mstyle" and element.get("displaystyle") == "false"
    return is_textstyle and [child.tag for child in element] != ["mfrac"]  # That is \tfrac.


def _flatten(parts: list[list[Token]]) -> list[Token]:
    return [token for part in parts for token in part]


def _attach_scripts(element: Element, parts: list[list[Token]]) -> list[Token]:
    base, *scripts = parts
    mark = element[1].text or ""
    if mark in ("⏟", "⏞", "⎵", "⎴"):
        return [Token("brace", parts=(base, []))]
    if element.get("accentunder"):
        return base
    if not base:
        raise FormulaError("A subscript or superscript has nothing to stand on.")
    last = base[-1]
    if element.get("accent"):
        if mark not in ACCENTS or any(token.kind not in ("name", "words") for token in base):
            raise FormulaError("Only a hat, a bar or a tilde over one symbol is understood.")
        if ACCENTS[mark] == "bar" and (last.sup or len(base) > 1):
            raise FormulaError("A bar over a square or a product is not understood. Write the sum.")
        name = "".join(token.text for token in base)
        return [replace(last, kind="name", text=f"{ACCENTS[mark]}_{name}".rstrip("_"))]
    if last.kind == "brace" and element.tag in ("munder", "mover"):
        return [replace(last, parts=(last.parts[0], scripts[0]))]
    if last.is_sign(RELATIONS | CONNECTIVES):
        # An annotation of the sign, like "iid", is dropped. An arrow's "n → ∞" is kept.
        approach = next((run for run in scripts if any(t.is_sign("→") for t in run)), None)
        return [replace(last, sub=approach)]
    sub = scripts[0] if element.tag not in ("msup", "mover") else None
    sup = scripts[-1] if element.tag not in ("msub", "munder") else None
    if (sub and last.sub) or (sup and last.sup):
        return [Token("group", "()", (base,), sub, sup)]
    return [*base[:-1], replace(last, sub=sub or last.sub, sup=sup or last.sup)]
