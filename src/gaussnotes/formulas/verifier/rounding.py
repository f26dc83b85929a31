"""The test of ≈: a number must be right to half a unit of its last digit."""

from decimal import Decimal
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.events import expand_plus_minus
from gaussnotes.formulas.evaluator.values import to_array
from gaussnotes.formulas.verifier import comparison
from gaussnotes.formulas.verifier.comparison import Outcome
from gaussnotes.formulas.verifier.sides import Sides

#: Converts the ends of a ± b to a and b, each of which is rounded separately.
ENDS_TO_CENTER = np.array([[0.5, 0.5], [-0.5, 0.5]])


def compare_rounded(exact: Node, rounded: Node, env: Environment) -> Outcome:
    """`rounded` may be off by what half a unit in the last digit of its numbers can cause."""
    sides = Sides.evaluate(exact, rounded, env)
    if not sides.have_same_shape:
        return comparison.describe_shapes(sides)
    (a, b), difference = sides.arrays, np.ravel(sides.difference)
    is_pair = rounded.contains(ast.PlusMinus) and np.shape(a) == (2,)
    transform = ENDS_TO_CENTER if is_pair else np.eye(np.size(b))
    allowance = _get_rounding_allowance(rounded, env, transform)
    gap = np.abs(transform @ difference if np.size(b) == len(difference) else difference)
    excess = np.max(gap - allowance - np.max(comparison.get_tolerance(sides)) / 100)
    if excess <= 0:
        return Outcome(
            margins=(-excess, -excess / np.max(allowance)) if np.any(allowance) else None
        )
    if not np.any(allowance):
        if comparison.are_equal(sides):
            return Outcome()
        raise FormulaError("≈ needs a rounded number on its right, whose digits set the tolerance.")
    if not excess > np.max(sides.error):
        raise DomainError(comparison.INCONCLUSIVE_MESSAGE)
    return Outcome(f"{sides.describe()} ≈ allows half a unit of the last digit printed.")


def _get_rounding_allowance(expression: Node, env: Environment, transform: Any) -> Any:
    """How far the rounding of an expression's numbers could have moved each of its values."""
    known = {float(value) for value in env.trial.accessed.values() if isinstance(value, float)}
    known |= {value - 1 for value in known}
    value = to_array(evaluate(expand_plus_minus(expression), env))
    allowance: Any = 0.0
    for number in _find_rounded_numbers(expression, known, expression.is_literal):
        half_unit = 10.0 ** int(Decimal(number.digits).as_tuple().exponent) / 2
        changed = _replace_node(
            expression, number, ast.Number(str(float(number.digits) + half_unit))
        )
        try:
            shift = np.ravel(to_array(evaluate(expand_plus_minus(changed), env)) - value)
        except FormulaError:  # It is a count, such as the limit of a sum.
            continue
        allowance = allowance + np.abs(transform @ shift)
    # The extra 5% is for curvature.
    return np.nan_to_num(allowance) * (1 if expression.is_literal else 1.05)


def _replace_node(expression: Node, old: Node, new: Node) -> Node:
    return expression.rewrite(lambda node: new if node is old else None)


def _find_rounded_numbers(node: Node, known: set[float], is_literal: bool) -> list[ast.Number]:
    """All the numbers of a result. In a calculation, those of several digits that are not given."""
    match node:
        case ast.Number(digits) if digits != "inf":
            is_short = len(digits.replace(".", "").lstrip("0")) < 2
            return [node] if is_literal or not (is_short or float(digits) in known) else []
        case ast.Power(ast.Number("10")):
            return []
        case ast.Power(base, exponent) if exponent.is_literal and base != ast.Symbol("e"):
            return _find_rounded_numbers(base, known, is_literal)
    return [n for child in node.children for n in _find_rounded_numbers(child, known, is_literal)]
