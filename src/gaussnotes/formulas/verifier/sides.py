"""The two sides of a relation at one trial, with an estimate of their numerical error."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.events import expand_plus_minus
from gaussnotes.formulas.evaluator.values import Value
from gaussnotes.formulas.verifier.formatting import format_sides

PERTURBATION_COUNT = 3
UNDERFLOW_THRESHOLD = 1e-290


class UndefinedSideError(DomainError):
    """One side has a value and the other has none, as √−1 and 1/0 have none."""


@dataclass
class Sides:
    nodes: tuple[Node, Node]
    env: Environment
    left: Value
    right: Value

    @classmethod
    def evaluate(cls, left: Node, right: Node, env: Environment) -> Sides:
        """Evaluate both sides, with a ± b as a pair. Raise `DomainError` if one is undefined."""
        a, b = evaluate_side(left, env), evaluate_side(right, env)
        sides = cls((left, right), env, values.conform(a, b), values.conform(b, a))
        undefined = [n for n, value in ((left, a), (right, b)) if not _is_defined(n, value)]
        if undefined:
            is_evident = len(undefined) == 1 and not undefined[0].contains(*ast.NUMERICAL)
            is_evident = is_evident and env.trial.spec.is_typical and not sides.has_underflow
            message = f"A side is undefined or infinite. {sides.describe()}"
            raise UndefinedSideError(message) if is_evident else DomainError(message)
        return sides

    @property
    def arrays(self) -> tuple[Any, Any]:
        return values.to_array(self.left), values.to_array(self.right)

    @property
    def have_same_shape(self) -> bool:
        """A literal 0 has any shape, and one number may equal both ends of a ± b."""
        pairs = zip(self.nodes, (self.right, self.left), strict=True)
        # A vector of one element, such as a sample at n = 1, is a number.
        shapes = {() if s == (1,) else s for s in map(values.get_shape, (self.left, self.right))}
        return len(shapes) == 1 or any(
            node in (ast.ZERO, ast.ONES)
            or (node.contains(ast.PlusMinus) and not values.get_rank(other))
            for node, other in pairs
        )

    @property
    def is_numerical(self) -> bool:
        return any(map(is_numerical, self.nodes))

    @cached_property
    def difference(self) -> Any:
        a, b = self.arrays
        if isinstance(a, float) and isinstance(b, float):
            return np.float64(0 if a == b else a - b)
        return np.where(a == b, 0, a - b)[()]

    @cached_property
    def magnitude(self) -> Any:
        a, b = self.arrays
        return values.zero_nonfinite(np.maximum(np.abs(a), np.abs(b)))[()]

    @cached_property
    def error(self) -> Any:
        """A bound on the error of `difference`, from evaluations with each result perturbed.

        The search selects for error among the trials that are not typical, so their bound is wider.
        """
        (a, b), spread = self.arrays, 0.0
        perturber, factor = np.random.default_rng(0), 200 if self.env.trial.spec.spread else 20
        for _ in range(PERTURBATION_COUNT):
            try:
                c, d = Sides.evaluate(*self.nodes, replace(self.env, perturber=perturber)).arrays
                spread = np.maximum(spread, values.zero_nonfinite(np.abs(c - a) + np.abs(d - b)))
            except FormulaError:
                return np.inf
            if np.all(factor * spread >= np.abs(self.difference)):
                break  # Further evaluations could not change the comparison.
        return factor * spread

    @cached_property
    def has_underflow(self) -> bool:
        """Whether a result underflows or overflows. Quadrature reaches the far tails by design."""
        if ast.And(self.nodes).contains(
            ast.Integral, ast.Optimum, ast.Limit, ast.Moment, ast.Probability
        ):
            return False
        self.env.trial.bypasses_cache = True
        flags = []
        try:
            with (
                np.errstate(under="call", over="call", call=lambda *flag: flags.append(flag)),
                special.errstate(underflow="raise", overflow="raise"),
            ):
                for node in self.nodes:
                    evaluate(expand_plus_minus(node), replace(self.env))  # This has no cache.
        except FormulaError, special.SpecialFunctionError:
            return True
        return bool(flags)

    def require_no_underflow(self) -> None:
        if self.has_underflow:
            raise DomainError("A number here is too small or too large to be computed accurately.")

    def describe(self) -> str:
        return format_sides(self.left, self.right)


def evaluate_side(side: Node, env: Environment) -> Value:
    """Evaluate a side once for both the steps that have it."""
    return env.compute_once(("side", side.key), lambda: evaluate(expand_plus_minus(side), env))


def is_numerical(node: Node) -> bool:
    """Whether a numerical method evaluates any part of `node`."""
    if node.contains(ast.Density) and any(
        not isinstance(d.subject, ast.Distribution) for d in node.find_all(ast.Density)
    ):
        return True
    return node.contains(*ast.NUMERICAL)


def _is_defined(node: Node, value: Value) -> bool:
    array = values.to_array(value)
    if isinstance(array, float) and math.isfinite(array):
        return True
    may_be_infinite = node.contains(ast.Limit) or node.is_literal
    return bool((~np.isnan(array) if may_be_infinite else np.isfinite(array)).all())
