"""Verification of an equation, or of several steps of a chain at the same trials."""

from functools import partial

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Relation
from gaussnotes.formulas.results import Result, Unsupported, Verified
from gaussnotes.formulas.verifier.comparison import compare_equal
from gaussnotes.formulas.verifier.conditions import Context
from gaussnotes.formulas.verifier.formatting import format_location
from gaussnotes.formulas.verifier.jumps import find_jump, find_unreached_count
from gaussnotes.formulas.verifier.sides import is_numerical
from gaussnotes.formulas.verifier.trends import TREND_ADVICE
from gaussnotes.formulas.verifier.trials import (
    Plan,
    choose_plan,
    count_coordinates,
    make_joint_runner,
)


def get_shared_plan(relation: Relation) -> Plan | None:
    """The plan of a plain equation. Neighbors with one plan evaluate their common side once."""
    is_plain = relation.sign == "=" and not relation.contains(ast.ArbitraryConstant, ast.Cases)
    return choose_plan(relation) if is_plain else None


def verify_equations(equations: list[Relation], context: Context) -> Result:
    """Verify that all of `equations` hold."""
    tests = [partial(compare_equal, each.left, each.right) for each in equations]
    runner = make_joint_runner(tests, ast.And(tuple(equations)), context, choose_plan(equations[0]))
    if not isinstance(result := runner.run(), Verified):
        return result
    starts = sorted((trial for trial, _ in runner.passed[:8]), key=count_coordinates)[:2]
    for equation in equations:
        if name := find_unreached_count(equation, starts[0]):
            return Unsupported(f"This may fail as {name} {TREND_ADVICE}")
        can_jump = not is_numerical(equation) or equation.contains(ast.Limit)
        if can_jump and (trial := find_jump(equation, context, starts)):
            return Unsupported(f"The sides jump apart at {format_location(trial)}.")
    return result
