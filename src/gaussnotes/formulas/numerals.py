"""The numbers in a page's text, parsed as a reader would read them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from gaussnotes.markdown.scanner import Directive, Math, Scan

SCALE_EXPONENTS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
SCALE_EXPONENTS |= {"k": 3, "M": 6, "bn": 9}
TO_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–‐‑‒﹣－", "0123456789-+-------")
SPACE = r"(?:[ \n\xa0\u2009\u202f~]|\\[,;:! ]|&nbsp;|&thinsp;)"
MINUS = r"(?:\\?[-−–‐‑‒﹣－]|&minus;|&ndash;|&\#8722;)"
SEPARATOR = r"(?:,|\{,\}|\\,|[\xa0\u2009\u202f]|&nbsp;|&thinsp;|[ ](?=0\d\d))"
DIGITS = rf"(?:[1-9]\d{{0,2}}(?:{SEPARATOR}\d{{3}})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+)"
EXPONENT = (
    rf"(?:\^(?:\{{\s*(?:{MINUS}|\+)?\s*\d+\s*\}}|\({MINUS}?\d+\)|(?:{MINUS}|\+)?\d+\^?)"
    rf"|[⁻⁺]?[⁰¹²³⁴-⁹]+|<sup>{MINUS}?\d+</sup>)"
)
NUMBER = re.compile(
    rf"""(?<![^\W_])(?<![_^.\\])(?<![_^]\{{)
    (?P<sign>(?<![%)\]}}]){MINUS}|(?<![\w%)\]}}][ ])(?:−|-(?=\\[,;!])){SPACE}
        |(?<!or[ ])(?<![\d%][ ])(?i:minus|negative)[ ])?
    (?:
        (?:(?P<whole>\d+)[ ]?)?
        (?:(?P<vulgar>[¼-¾⅐-⅞])
          | (?<=\d[ ])(?P<mixed>[1-9]/\d\d?)(?![\d.]\d|\d)
          | \\[dt]?frac(?P<frac>\d\d|\{{{DIGITS}\}}\{{{DIGITS}\}}))
      | √(?P<radicand>{DIGITS})
      | 10(?P<power_of_ten>{EXPONENT})
      | (?P<digits>{DIGITS})
        (?:
            {SPACE}*(?:\\times|\\cdot|&times;|[×x·⋅*]){SPACE}*10(?P<exponent>{EXPONENT})
          | [eE](?P<e>(?:{MINUS}|\+)?\d+)
          | [ ]?[/⁄][ ]?(?P<denominator>{DIGITS})
          | (?P<power>{EXPONENT})
          | (?:[ \n](?![kM]\b))?(?P<scale>{"|".join(SCALE_EXPONENTS)})\b
        )?
    )
    (?P<percent>{SPACE}*(?:\\?%|per[ ]?cent\b))?""",
    re.VERBOSE,
)
#: Emphasis, and markup whose digits the reader does not see as a number.
EMPHASIS = re.compile(r"(?<!\d)\*+(?! ?10)|\*+(?![\d ])|\*\*|(?<![\w\\}])_+(?=[-−–.\d])|\\mathbf")
HIDDEN = re.compile(
    r"\]\([^()\s]*\)|\[\^\w+\]|https?://\S+|</?(?!sup)[a-zA-Z][^<>\n]*>|&#(?!8722)\w+;"
    r"|\{\w+:[^{}\s]+\}"
)
CODE_NUMBER = re.compile(r"(-->)?`([-−]?[\d.]+(?:e-?\d+)?%?)`")
SUBSCRIPT = re.compile(r"_\{[^{}]*\}|\\\\\[\w+\]")
#: A minus after an operand. The first group matches what only looks like an operand.
SUBTRACTION = re.compile(
    r"(?:(\\(?:approx|[lg]eq?|neq?|to|pm|times|cdot|q?quad|text\{[^{}]*\})|\de)|[\w)\]}%])\s*[-−]"
)
TEX_FILLER = re.compile(r"\$|\\[()\[\]]|(?<=[-−]) +")
RELATION_GAP = re.compile(
    r"[ \xa0]*(?:(?:(?P<sign>[=≈<>≤≥])|(?P<word>as))(?:[ \xa0]*\n)?[ \xa0]*)?"
)
OPERATOR_BEFORE = re.compile(r"(?:[+×/√−] ?|\d)\Z")
OPERATOR_AFTER = re.compile(r" ?(?:[-+×/√−±^]|\* ?\d)|\0|[^\W\d]")
OPERATION = re.compile(
    rf"(?:{SPACE}*(?:[×÷·⋅+^]|\\times|\\cdot|\\div|&times;)|[ ][-−x*][ ]|\*|[ ]?/){SPACE}*"
    r"\(?[-−]?(?:\d[\d.]*(?<!\.)|π|√)|[ ]?(?:π|√\d*)"
)
PARAGRAPH_END = re.compile(r"\n[ \t\r>]*\n|\Z")
#: What may stand between a directive and the formula that it applies to.
FILLER = ' \t\r\n\0>*_("“'


@dataclass(frozen=True)
class Numeral:
    """A number as it is typed, from the offset `start` to `end` of its page."""

    text: str
    start: int
    end: int
    #: Such as "-1.96", "3e-5" or "87.8%". Empty for a fraction or a power, which is exact.
    literal: str
    value: float
    math: Math | None = None


def find_numerals(scan: Scan, start: int, end: int) -> list[Numeral]:
    """The numbers in the prose and the formulas between two offsets, excluding subscripts."""
    formulas = [math for math in scan.formulas if start <= math.start < end]
    characters = list(_mask(EMPHASIS, _mask(HIDDEN, scan.prose[start:end], "|"), "\0"))
    for span in CODE_NUMBER.finditer(scan.text, start, end):
        if scan.prose[span.start() - 1] != "\0" or span.start() == start or span[1]:
            characters[span.start(2) - start : span.end(2) - start] = span[2]
    for math in formulas:
        source = _mask(SUBSCRIPT, scan.text[math.start : math.end], "|")
        source = SUBTRACTION.sub(
            lambda match: match[0] if match[1] else match[0][:-1] + "|", source
        )
        source = _mask(TEX_FILLER, source, "\0")
        characters[math.start - start : math.end - start] = source
    offsets = [start + index for index, character in enumerate(characters) if character != "\0"]
    numerals = []
    for match in NUMBER.finditer("".join(characters).replace("\0", "")):
        first, last = offsets[match.start()], offsets[match.end() - 1]
        owner = next((math for math in formulas if math.start < last and first < math.end), None)
        numerals.append(Numeral(match[0], first, last + 1, *_parse_number(match), owner))
    return numerals


def parse_numerals(text: str) -> list[Numeral]:
    """The numbers in code or in a directive."""
    return [Numeral(m[0], *m.span(), *_parse_number(m)) for m in NUMBER.finditer(text)]


def get_value_span(scan: Scan, directive: Directive) -> tuple[int, int]:
    """The offsets of the text from a `value` directive to the end of its paragraph."""
    start = len(scan.prose) - len(scan.prose[directive.end :].lstrip())
    return start, next(PARAGRAPH_END.finditer(scan.prose, start)).start()


def find_operation_after(scan: Scan, numeral: Numeral) -> str:
    """The text, such as " × 3" or "π", that makes `numeral` part of another number."""
    match = OPERATION.match(re.sub(r"\$|\*\*", "", scan.text[numeral.end : numeral.end + 40]))
    return match[0] if match else ""


def find_value_numerals(scan: Scan, directive: Directive) -> list[Numeral]:
    """The numbers from a `value` directive to the end of its paragraph."""
    start, end = get_value_span(scan, directive)
    # A minus sign that is typed before the comment is still part of the number.
    has_sign = re.search(rf"(?<![\w%)\0]){MINUS}\Z", scan.prose[: directive.start][-9:])
    return find_numerals(scan, directive.start - len(has_sign[0]) if has_sign else start, end)


def join_split_relation(scan: Scan, math: Math) -> str:
    """The TeX of `math` with the rest of its relation, if that is typed outside its dollars."""
    gap = RELATION_GAP.match(scan.prose, math.end)
    if not gap or OPERATOR_BEFORE.search(scan.prose, max(0, math.start - 4), math.start):
        return math.tex
    end = gap.end()
    following = next((each for each in scan.formulas if each.start == end), None)
    if following and not following.display and not OPERATOR_AFTER.match(scan.prose, following.end):
        if gap["word"]:
            is_limit = all("\\to" in each.tex for each in (math, following))
            return rf"{math.tex} \text{{ as }} {following.tex}" if is_limit else math.tex
        if gap["sign"] or re.match(r"\s*(?:[=<>≈]|\\approx)", following.tex):
            return f"{math.tex} {gap['sign'] or ''} {following.tex}"
    number = NUMBER.match(scan.prose, gap.end()) if gap["sign"] else None
    if number and not OPERATOR_AFTER.match(scan.prose, number.end()):
        literal = re.sub(r"e(-?\d+)", r" \\times 10^{\1}", _parse_number(number)[0])
        if literal:
            return f"{math.tex} {gap['sign']} " + literal.replace("%", r"\%")
    return math.tex


def _mask(pattern: re.Pattern[str], text: str, character: str) -> str:
    return pattern.sub(lambda match: character * len(match[0]), text)


def _parse_number(match: re.Match[str]) -> tuple[str, float]:
    """The `literal` and the `value` of a match of `NUMBER`."""
    sign, divisor = -1 if match["sign"] else 1, 100 if match["percent"] else 1
    digits = re.sub(r"[^\d.]", "", match["digits"] or "1")
    try:
        if match["vulgar"]:
            exact = int(match["whole"] or 0) + unicodedata.numeric(match["vulgar"])
        elif match["radicand"]:
            exact = _parse_digits(match["radicand"]) ** 0.5
        elif frac := match["frac"] or match["mixed"]:
            parts = re.split(r"\}\{|/", frac) if len(frac) > 2 else list(frac)
            numerator, denominator = map(_parse_digits, parts)
            exact = int(match["whole"] or 0) + numerator / denominator
        elif match["denominator"]:
            exact = float(digits) / _parse_digits(match["denominator"])
        elif match["power"]:
            exact = float(digits) ** _parse_exponent(match["power"])
        else:
            if exponent := match["power_of_ten"] or match["exponent"] or match["e"]:
                digits += f"e{_parse_exponent(exponent)}"
            elif match["scale"]:
                digits += f"e{SCALE_EXPONENTS[match['scale']]}"
            literal = "-" * (sign < 0) + digits + "%" * (divisor > 1)
            return literal, sign * float(Decimal(digits) / divisor)
    except ArithmeticError:
        exact = float("nan")
    return "", sign * exact / divisor


def _parse_digits(text: str) -> float:
    return float(re.sub(r"[^\d.]", "", text))


def _parse_exponent(text: str) -> int:
    return int(re.sub(r"[^-\d]", "", re.sub(MINUS, "-", text).translate(TO_ASCII)))
