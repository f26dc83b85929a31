"""Conditions and events, as comparisons joined by "and" and "or"."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation
from gaussnotes.formulas.errors import FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment

COMPARISONS = {"<": np.less, ">": np.greater, "≤": np.less_equal, "≥": np.greater_equal}
COMPARISONS |= {"=": np.equal, "≠": np.not_equal}
NEGATIONS = {"<": "≥", ">": "≤", "≤": ">", "≥": "<", "=": "≠", "≠": "="}
REVERSALS = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "=", "≠": "≠"}


def choose_sign(expression: Node, is_negative: bool) -> Node:
    """Replace each ± with one sign, except inside P(…), where it belongs to the event."""

    def choose(node: Node) -> Node | None:
        if isinstance(node, ast.PlusMinus):
            operand = choose_sign(node.operand, is_negative)
            return ast.Negate(operand) if is_negative else operand
        return node if isinstance(node, ast.Probability) else None

    return expression.rewrite(choose) if expression.contains(ast.PlusMinus) else expression


def expand_plus_minus(expression: Node) -> Node:
    """Rewrite a ± b as the pair (a − b, a + b)."""
    if not expression.contains(ast.PlusMinus):
        return expression
    lower, upper = choose_sign(expression, True), choose_sign(expression, False)
    return expression if lower is upper or lower == upper else ast.Vector((lower, upper))


def normalize_event(event: Node) -> Node:
    """Rewrite an event with no ∈, no ± and no symbol in place of a comparison."""
    match event:
        case ast.And() | ast.Or() | ast.Chain():
            parts = tuple(map(normalize_event, event.parts))
            return ast.Or(parts) if isinstance(event, ast.Or) else ast.And(parts)
        case Relation("∈" | "∉" as sign, value, container):
            container = expand_plus_minus(container)
            is_union = isinstance(container, ast.Vector) and container.brackets == "{}"
            relations = _expand_membership(value, container, event.index)
            if sign == "∉":
                relations = [replace(each, sign=NEGATIONS[each.sign]) for each in relations]
            return (ast.Or if is_union == (sign == "∈") else ast.And)(tuple(relations))
        case Relation("=") if event.contains(ast.PlusMinus):
            return ast.Or((choose_sign(event, True), choose_sign(event, False)))
        case Relation("<" | ">" | "≤" | "≥" as sign, ast.Apply("abs", (operand,))):
            # Each half is smooth, so a grid cannot miss a narrow interval.
            halves = tuple(replace(event, left=each) for each in (operand, ast.Negate(operand)))
            return ast.And(halves) if sign in "<≤" else ast.Or(halves)
        case Relation(sign) if sign in COMPARISONS:
            return event
        case ast.Symbol():
            return Relation(">", event, ast.Number("0.5"))
    raise FormulaError("Only equations and inequalities can be solved, or given a probability.")


def _expand_membership(value: Node, container: Node, index: int | None) -> list[Relation]:
    match container:
        case ast.Vector(members, "{}"):
            return [Relation("=", value, member, index) for member in members]
        case ast.Vector((low, high), brackets):
            sign = "<" if brackets == "()" else "≤"
        case _:
            sign, (low, high) = "≤", (ast.Element(container, (i,)) for i in (ast.ONE, ast.TWO))
    return [Relation(sign, low, value, index), Relation(sign, value, high, index)]


def get_comparisons(event: Node) -> list[Relation]:
    return list(dict.fromkeys(ast.get_relations(event)))


def evaluate_margin(comparison: Relation, env: Environment) -> Any:
    """The left side minus the right, or 0 if they differ only by rounding.

    For = or ≠ between arrays, it is the largest distance between their elements.
    """
    left, right = evaluate(comparison.left, env), evaluate(comparison.right, env)
    if comparison.sign in "=≠" and (values.get_rank(left) or values.get_rank(right)):
        is_zero = comparison.right == ast.ZERO
        pair = left if is_zero else values.add(left, values.multiply(-1.0, right)), left
        gap, size = (np.abs(values.to_matrix(each)).max(axis=(-2, -1)) for each in pair)
        return np.where(gap <= 1e-13 * size, 0, gap)[()]
    left, right = values.require_scalar(left), values.require_scalar(right)
    margin = left - right
    if env.perturber is not None and env.trial.spec.spread:
        return margin  # At extreme values a tie may be rounding, as of μ + σ to μ, so it must show.
    tolerance = 1e-13 * values.zero_nonfinite(np.abs(left)) + env.trial.tie_tolerance
    return np.where(np.abs(margin) <= tolerance, 0, margin)[()]


def evaluate_truth(event: Node, get_margin: Callable[[Relation], Any]) -> Any:
    """Evaluate a normalized event from the margins of its comparisons."""
    if isinstance(event, Relation):
        return COMPARISONS[event.sign](get_margin(event), 0)
    parts = [evaluate_truth(part, get_margin) for part in event.children]
    return reduce(np.logical_or if isinstance(event, ast.Or) else np.logical_and, parts or [True])


def evaluate_condition(condition: Node, env: Environment) -> Any:
    return evaluate_truth(normalize_event(condition), lambda each: evaluate_margin(each, env))
