"""Sweeping one variable across its domain, to find where a clause changes its truth."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation
from gaussnotes.formulas.evaluator import domains, events, values
from gaussnotes.formulas.evaluator.dispatch import evaluate_scalar
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.numerics import find_roots
from gaussnotes.formulas.evaluator.sampling import Interval
from gaussnotes.formulas.symbols import MAX_SCORE, FromNoise, Random, Real, Values


@dataclass(frozen=True)
class Sweep:
    """A scalar is set to each value in turn, and a sample is shifted by it."""

    start: Environment
    name: str
    #: A symbol that moves with the variable, as μ̂ does when it stands for the solution in μ.
    linked_symbol: str | None = None

    @cached_property
    def support(self) -> Interval:
        entry = self.start.get_entry(self.name)
        if isinstance(entry, Random) and not entry.shape:
            low, middle, high = (
                self.start.transform_noise(entry, np.float64(z))
                for z in (-MAX_SCORE, 0.1, MAX_SCORE)
            )
            is_integer = not (low % 1 or middle % 1 or high % 1)
            return Interval(low, high, is_integer=is_integer)
        return domains.get_support(ast.Symbol(self.name), self.start)

    def bind(self, x: Any) -> Environment:
        env = replace(self.start, axes=np.shape(x))
        if values.get_rank(sample := self.start.get_value(self.name)):
            x = replace(sample, array=np.add.outer(x, sample.array))
        env = env.with_binding(self.linked_symbol, x) if self.linked_symbol else env
        return env.with_binding(self.name, x)

    def evaluate_margin(self, comparison: Relation, x: Any) -> Any:
        """Left minus right: 0 if that is rounding error, and NaN if both underflow."""
        env = self.bind(x)
        left, right = (
            env.broadcast_value(evaluate_scalar(s, env))
            for s in (comparison.left, comparison.right)
        )
        size = np.maximum(np.abs(left), np.abs(right))
        margin = np.where(np.abs(left - right) <= 1e-14 * size, 0, left - right)
        return np.where((size > 0) & (size < 1e-250), np.nan, margin)

    def evaluate_signs(self, comparison: Relation, x: Any) -> Any:
        """The sign of the margin, or 0 where it is far smaller than on either side."""
        points = np.r_[x - _get_step(x), x, x + _get_step(x)]
        before, margin, after = self.evaluate_margin(comparison, points).reshape(3, -1)
        is_zero = np.abs(margin) <= 0.05 * np.fmax(np.abs(before), np.abs(after))
        return np.where(is_zero, 0, np.sign(margin))

    def find_boundaries(self, clause: Node) -> tuple[Any, Any]:
        """Find where a comparison of `clause` changes sign: at solutions, and at poles."""
        key = "boundaries", clause.key, self.name, self.linked_symbol
        return self.start.compute_once(key, partial(self._solve, clause))

    def _solve(self, clause: Node) -> tuple[Any, Any]:
        grid = domains.make_grid(self.support, self.start)
        exact = clause.rewrite(
            lambda n: replace(n, sign="=") if isinstance(n, Relation) and n.sign == "≈" else None
        )
        solutions, poles = [], []
        for comparison in events.get_comparisons(events.normalize_event(exact)):
            margins = self.evaluate_margin(comparison, grid)
            if (is_usable := np.isfinite(margins) & (margins != 0)).sum() > 1:
                function = partial(self.evaluate_margin, comparison)
                if len(roots := find_roots(function, grid[is_usable], margins[is_usable])):
                    is_solution = self.evaluate_signs(comparison, roots) == 0
                    solutions += list(roots[is_solution])
                    poles += list(roots[~is_solution])
        # Beyond a bounded domain, a pole may be one that the table excludes.
        entry = self.start.get_entry(self.name)
        low, high = (isinstance(entry, Real) and entry.bounds) or (-np.inf, np.inf)
        return np.array(solutions), np.array([x for x in poles if low < x < high])

    def evaluate_truth(self, clause: Node, x: Any) -> Any:
        return events.evaluate_truth(
            events.normalize_event(clause), lambda c: self.evaluate_signs(c, x)
        )

    def is_defined(self, clause: Node, x: Any) -> Any:
        comparisons = events.get_comparisons(events.normalize_event(clause))
        return np.all([np.isfinite(self.evaluate_margin(each, x)) for each in comparisons], axis=0)


def can_sweep(name: str, env: Environment) -> bool:
    """Whether a variable is a number, or an array that stays in its domain when it is shifted."""
    entry = env.get_entry(name)
    if isinstance(entry, Values):
        return bool(entry.each.bounds) or env.get_interval(entry.each) == Interval()
    return isinstance(entry, Real) or (
        isinstance(entry, FromNoise) and not (isinstance(entry, Random) and entry.shape)
    )


def _get_step(x: Any) -> Any:
    return 1e-5 * np.maximum(np.abs(x), 1e-3)


def get_neighbors(points: Any) -> Any:
    step = 50 * _get_step(points)
    return np.r_[points - step, points + step]
