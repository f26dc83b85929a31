"""Mutation testing of the verifier, on the formulas that it verifies in the course.

Run this file to list the mutants that survive. Arguments are their number for each formula, and a
seed.
"""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from gaussnotes.formulas import api, ast
from gaussnotes.formulas.errors import FormulaError
from gaussnotes.formulas.evaluator import events, values
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.sampling import TrialSpec
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.results import Counterexample, Unsupported, Verified
from gaussnotes.formulas.verifier import relations
from gaussnotes.formulas.verifier.statements import make_contexts
from gaussnotes.markdown import katex
from tests.formulas.pages import check_text

ROOT = Path(__file__).parents[2]
GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
#: Words, and the arguments of layout commands.
NOT_MATHEMATICS = re.compile(rf"\\(?:text|tag|begin|end|phantom|hspace){GROUP}|\\\\\[\w+\]")
MUTATIONS = {
    "sign": (r"[-+]", lambda m: "-" if m[0] == "+" else "+"),
    "digit": (r"(?<![_^\d])(?<![_^]\{)\d|(?<=\d)\d", lambda m: str((int(m[0]) + 1) % 10)),
    "exponent": (r"(\^(?:\{-?)?)(\d)", lambda m: f"{m[1]}{int(m[2]) % 9 + 1}"),
    "μ for σ": (r"\\mu|\\sigma", lambda m: r"\mu" if m[0] == r"\sigma" else r"\sigma"),
    "inverted fraction": (rf"\\[dt]?frac{GROUP}{GROUP}", lambda m: rf"\frac{{{m[2]}}}{{{m[1]}}}"),
    "dropped factor": (
        rf"\\[dt]?frac{GROUP}{GROUP}(?=\s*(?:\\,)?\s*(?:\\sum|\\left|\\big|\\ln|\\exp|\(|e\^))"
        r"|(?<![\w^_.\\])(?<![\^_]\{)[2n](?=(?:\\,)?(?:\(|\\(?:sigma|pi|mu|bar|ln|rho|Phi|tau)))",
        lambda m: "",
    ),
    "dropped root": (rf"\\sqrt{GROUP}", lambda m: f"({m[1]})"),
}


@dataclass
class Mutant:
    chapter: str
    mutation: str
    description: str
    #: "caught" by a counterexample, "unsupported", "invalid" if it has a syntax error or an
    #: undeclared symbol and so no truth value, or else why it was verified.
    outcome: str


def generate_mutants(tex):
    text_spans = [match.span() for match in NOT_MATHEMATICS.finditer(tex)]
    for name, (pattern, mutate) in MUTATIONS.items():
        for match in re.finditer(pattern, tex):
            start, end = match.span()
            if not any(low <= start < high for low, high in text_spans):
                before, after = tex[max(0, start - 30) : start], tex[end : end + 20]
                description = " ".join(f"{before}«{match[0]} → {mutate(match)}»{after}".split())
                yield name, description, tex[:start] + mutate(match) + tex[end:]


@cache
def check_chapter(chapter):
    """Return the report and, for each tick, its TeX, a parser of variants, formula and scope."""
    parse, verify = api.parse_formula, api.verify_formula
    sources, verified = {}, {}

    def record_parse(tex, table, **options):
        formula = parse(tex, table, **options)
        sources[id(formula)] = tex, partial(parse, table=table, **options), formula
        return formula

    def record_verify(formula, scope):
        results = verify(formula, scope)
        if id(formula) in sources and all(isinstance(result, Verified) for result in results):
            verified[id(formula)] = (*sources[id(formula)], scope)
        return results

    with patch.multiple(api, parse_formula=record_parse, verify_formula=record_verify):
        report = check_text(chapter.read_text(encoding="utf-8"))
    return report, list(verified.values())


def cache_steps():
    """Verify each step once, since a mutant leaves most steps of its formula unchanged."""
    verify, results = relations.verify_relation, {}

    def verify_cached(relation, context, exact, head):
        key = (
            relation,
            exact,
            head,
            context.conditions,
            context.binds_estimates,
            *context.scope.given,
        )
        if key not in results:
            results[key] = verify(relation, context, exact, head)
        return results[key]

    return patch.object(relations, "verify_relation", verify_cached)


def run_mutants(chapter, limit=None, seed=0):
    """Yield up to `limit` mutants of each verified formula, chosen by `seed`."""
    for tex, parse, original, scope in check_chapter(chapter)[1]:
        mutants = list(generate_mutants(tex))
        random.Random(f"{seed} {tex}").shuffle(mutants)
        with cache_steps():
            for name, description, mutant_tex in mutants[:limit]:
                with suppress(katex.TexError):
                    outcome = get_outcome(original, parse(mutant_tex), scope)
                    yield Mutant(chapter.name, name, description, outcome)


def get_outcome(original, mutant, scope):
    if isinstance(mutant, Unsupported):
        return "invalid"
    kinds = set(map(type, api.verify_formula(mutant, scope)))
    if kinds == {Verified}:
        return explain_survivor(original, mutant, scope)
    if Counterexample in kinds:
        return "caught"
    before, after = (api.get_unknown_symbols(each, scope.table) for each in (original, mutant))
    return "invalid" if set(after) - set(before) else "unsupported"


def sample_values(side, context):
    """Evaluate `side` at trials that the verifier does not use."""
    samples = []
    for number in range(1000, 1012):
        try:
            with np.errstate(all="ignore"):
                env = context.apply(Environment(Trial(context.scope, TrialSpec(number))))
                samples.append(
                    np.ravel(values.to_array(evaluate(events.expand_plus_minus(side), env)))
                )
        except FormulaError:
            samples.append([np.nan])
    return np.concatenate(samples)


def explain_survivor(original, mutant, scope):
    """Say why a mutant was verified, from the values of what changed."""
    for before, after in zip(original.statements, mutant.statements, strict=True):
        if before.conditions != after.conditions:
            return "changes a condition"
        context = make_contexts(before, scope)[0]
        olds, news = (ast.get_relations(ast.And(each.clauses)) for each in (before, after))
        for old, new in zip(olds, news, strict=True):
            if old != new:
                sides = [
                    sample_values(side, context) for r in (old, new) for side in (r.left, r.right)
                ]
                if not (are_same(sides[0], sides[2]) and are_same(sides[1], sides[3])):
                    return explain_changed_value(before, olds[-1], new, sides)
    return "same value"


def are_same(old, new):
    if len(old) != len(new):
        return False
    is_finite = np.isfinite(old) & np.isfinite(new)
    return is_finite.any() and np.allclose(old[is_finite], new[is_finite], rtol=1e-7, atol=1e-9)


def explain_changed_value(statement, last, relation, sides):
    if statement.links and not np.any(np.nan_to_num(np.r_[sides[1], sides[3]])):
        sides = [sides[0], 0 * sides[0], sides[2], 0 * sides[2]]  # One 0 equals a whole vector.
    sides = sides if len(set(map(len, sides))) == 1 else np.empty((4, 0))
    a, b, c, d = (side[np.isfinite(sides).all(axis=0)] for side in sides)
    if not len(a):
        return "missed"
    if relation.sign in "<>≤≥≠" and not statement.links:
        holds = events.COMPARISONS[relation.sign](c, d).all()
        return "still true: a weaker inequality" if holds else "missed"
    if statement.links and not np.any(b) and not np.any(d) and np.ptp(np.sign(c / a)) == 0:
        return "still true: a factor in an equation with 0"
    if last.sign == "≈" and last.right.is_literal:
        digits = last.right.find_all(ast.Number)[0].digits
        unit = 10.0 ** Decimal(digits).as_tuple().exponent / float(digits)
        if np.allclose(c, a, rtol=unit, atol=0) and np.allclose(d, b, rtol=unit, atol=0):
            return "still true: moves the result by less than its last digit"
    return "missed"


def list_chapters():
    return sorted((ROOT / "docs").glob("*.md"))


def count_outcomes(mutants):
    """Count the outcomes of the mutants that change a value."""
    return Counter(mutant.outcome for mutant in mutants if mutant.outcome != "same value")


if __name__ == "__main__":
    mutants = []
    options = list(map(int, sys.argv[1:]))
    for mutant in (each for chapter in list_chapters() for each in run_mutants(chapter, *options)):
        mutants.append(mutant)
        if mutant.outcome != "caught":
            print(f"{mutant.chapter}: {mutant.outcome}: {mutant.description}")
    counts = count_outcomes(mutants)
    for outcome, count in counts.most_common():
        print(f"{count:6} {count / counts.total():7.2%} {outcome}")
    false_count = counts["caught"] + counts["unsupported"] + counts["missed"]
    print(f"{counts['caught'] / false_count:.2%} of the false mutants have a counterexample.")
    rejected_share = 1 - counts["missed"] / (false_count + counts["invalid"])
    print(f"{rejected_share:.2%} of the false or invalid mutants fail the build.")
