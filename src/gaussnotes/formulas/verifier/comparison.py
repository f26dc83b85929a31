"""Tests of an equation or an inequality at one trial.

Each returns an `Outcome`, or raises `DomainError` if numerical error leaves it inconclusive.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.variables import transform_scores
from gaussnotes.formulas.symbols import PositiveDefinite, Simplex, Values
from gaussnotes.formulas.verifier.sides import UNDERFLOW_THRESHOLD, Sides

#: Relative tolerances: of algebra, of numerical methods, and of either at atypical values.
ALGEBRA_TOLERANCE, NUMERICAL_TOLERANCE, WIDE_TOLERANCE = 1e-10, 1e-7, 1e-6
#: Agreement within a larger error than this is no evidence.
MAX_ERROR = 1e-3
MATRIX_ORDERS = {"≻": ">", "⪰": "≥", "≺": "<", "⪯": "≤"}
INCONCLUSIVE_MESSAGE = "The numerical error is too large to compare the sides."


class DoubtfulTieError(DomainError):
    """The sides are equal, but a function may have rounded to 0 or 1."""


@dataclass(frozen=True)
class Outcome:
    #: Why the relation is false at this trial, or "" if it holds.
    mismatch: str = ""
    #: By how much an inequality holds, absolutely and relatively. The search minimizes these.
    margins: tuple[float, float] | None = None


def get_tolerance(sides: Sides) -> Any:
    if sides.is_numerical:
        size = np.maximum(sides.magnitude, 1e-2 * np.max(sides.magnitude))
        return size * (NUMERICAL_TOLERANCE if sides.env.trial.spec.is_typical else WIDE_TOLERANCE)
    return sides.magnitude * (
        ALGEBRA_TOLERANCE if sides.env.trial.spec.is_typical else WIDE_TOLERANCE
    )


def are_equal(sides: Sides) -> bool:
    gap, tolerance = np.abs(sides.difference), get_tolerance(sides)
    if (gap <= tolerance).all():
        if (sides.magnitude < UNDERFLOW_THRESHOLD).all():
            sides.require_no_underflow()
        return True
    if np.any(gap > tolerance + sides.error):
        sides.require_no_underflow()
        return False
    _require_small_error(sides)
    return True


def _require_small_error(sides: Sides) -> None:
    """The error must be small beside the sides, or small absolutely if they cancel to 0."""
    size, error = np.max(sides.magnitude), np.max(sides.error)
    if not error <= MAX_ERROR * (size if size > error else 0.1):
        raise DomainError(INCONCLUSIVE_MESSAGE)


def describe_shapes(sides: Sides) -> Outcome:
    left, right = map(values.describe_shape, (sides.left, sides.right))
    return Outcome(f"The left side is {left} and the right is {right}.")


def compare_equal(left: Node, right: Node, env: Environment) -> Outcome:
    sides = Sides.evaluate(left, right, env)
    if not sides.have_same_shape:
        return describe_shapes(sides)
    if are_equal(sides):
        if env.trial.spec.is_typical:
            _require_unsaturated(left, right, env)
        return Outcome()
    is_rounded = right.is_literal and np.all(np.abs(sides.difference) <= 0.05 * sides.magnitude)
    hint = " `=` is exact: write \\approx if a number is rounded."
    return Outcome(sides.describe() + hint * bool(is_rounded))


def _require_unsaturated(left: Node, right: Node, env: Environment) -> None:
    """Reject a tie such as Φ(10) = 1, which survives a larger argument but not a small one."""
    if max(left.largest_number, right.largest_number) < 4:
        return
    tree = ast.And((left, right))
    parts = [limit for integral in tree.find_all(ast.Integral) for limit in integral.limits]
    parts += tree.find_all(ast.Call, ast.Probability, ast.Apply)
    parts += (each.exponent for each in tree.find_all(ast.Power) if each.base == ast.Symbol("e"))
    numbers = (number for part in parts for number in part.find_all(ast.Number))
    large = {id(number): x for number in numbers if 4 <= (x := float(number.digits)) < np.inf}

    def is_tie(changes: Mapping[int, float]) -> bool:
        def replace_number(node: Node) -> Node | None:
            return ast.Number(str(changes[id(node)])) if id(node) in changes else None

        try:
            return are_equal(
                Sides.evaluate(left.rewrite(replace_number), right.rewrite(replace_number), env)
            )
        except FormulaError:
            return False

    is_insensitive = all(is_tie({key: x + 1}) for key, x in large.items())
    if large and is_insensitive and not is_tie(dict.fromkeys(large, 1)):
        raise FormulaError("The sides may differ by less than can be computed. Write \\approx.")


def compare_order(relation: Relation, env: Environment) -> Outcome:
    sides = Sides.evaluate(relation.left, relation.right, env)
    sign = MATRIX_ORDERS.get(relation.sign, relation.sign)
    if not sides.have_same_shape:
        return describe_shapes(sides)
    margin = sides.difference * (-1 if sign in "<≤" else 1)
    size = float(np.max(sides.magnitude))
    if relation.sign in MATRIX_ORDERS:
        matrix = values.with_rank(margin, np.ndim(margin))
        if np.ndim(margin) and np.any(margin) and not values.is_symmetric(matrix):
            raise FormulaError(f"{relation.sign} compares symmetric matrices.")
        margin = np.linalg.eigvalsh(values.require_square(matrix))
    elif sign == "≠":
        margin = margin if np.ndim(margin) == 0 else np.abs(margin).max()
    elif np.ndim(margin) and not relation.contains(ast.PlusMinus):
        raise FormulaError("Vectors and matrices have no order. For definiteness, write \\succ.")
    margin = float(np.min(margin))
    margins = margin, margin / size if size else 0
    if margin > 0 and env.trial.spec.spread:
        return Outcome(margins=margins)  # A wide trial only looks for a counterexample.
    order = compare_to_zero(abs(margin) if sign == "≠" else margin, sides, is_strict=sign in "<>≠")
    if order == 0 and env.trial.spec.is_typical:
        _require_unsaturated(relation.left, relation.right, env)
    if order < 0 and env.trial.spec.spread and abs(margins[1]) < WIDE_TOLERANCE:
        env.trial.caveat = f"At extreme values, it may fail by rounding. {sides.describe()}"
    holds = order > 0 or (order == 0 and sign in "≤≥")
    return Outcome("" if holds else sides.describe(), margins)


def compare_to_zero(margin: float, sides: Sides, *, is_strict: bool = True) -> int:
    """The sign of a margin between `sides`. If `is_strict`, a 0 is known to be a real tie."""
    size, is_wide = float(np.max(sides.magnitude)), bool(sides.env.trial.spec.spread)
    if margin > max(1e-4 * size, 1e-6) or margin == np.inf:
        return 1
    tolerance = size * (1e-9 if is_wide or sides.is_numerical else 1e-13)
    if abs(margin) > tolerance and abs(margin) > tolerance + np.sum(sides.error):
        if margin < 0:
            sides.require_no_underflow()
        return 1 if margin > 0 else -1
    if is_wide:
        raise DomainError(INCONCLUSIVE_MESSAGE)
    if abs(margin) > tolerance:
        _require_small_error(sides)
    if is_strict and (sides.has_underflow or _is_saturated_tie(sides)):
        raise DoubtfulTieError("The sides may differ by less than can be computed.")
    return 0


def _is_saturated_tie(sides: Sides) -> bool:
    """Φ(x) and 1 tie all around x = 9, where eˣ and 1 + x tie only at x = 0."""
    env = sides.env
    # A derivative of a saturated function is 0 within its error.
    is_derivative = ast.And(sides.nodes).contains(ast.Derivative) and np.any(sides.error)
    if not (env.trial.is_saturated or is_derivative):
        return False
    for index, (name, value) in enumerate(list(env.trial.free.items())):
        interval, entry = env.trial.intervals.get(name), env.get_entry(name)
        scores = env.trial.coordinates.get(name, 0.0)
        if interval and not interval.is_integer and name not in env.bindings:
            moved = (interval.clip(value + side * 0.03 / (1 + index)) for side in (1, -1))
            env = env.with_binding(name, np.float64(max(moved, key=lambda x: abs(x - value))))
        elif isinstance(entry, Values | Simplex | PositiveDefinite) and name not in env.bindings:
            scores = scores + 0.03 * np.random.default_rng(index).uniform(-1, 1, np.shape(scores))
            array = transform_scores(entry, values.with_rank(scores, np.ndim(scores)), env)
            env = env.with_binding(name, array)
    neighbor = Sides.evaluate(*sides.nodes, env)
    return bool(np.all(np.abs(neighbor.difference) <= 1e-9 * neighbor.magnitude + neighbor.error))
