"""The test of an equation exactly where a sign, an indicator, a case or a limit may jump."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.errors import DivergenceError, FormulaError
from gaussnotes.formulas.evaluator.dispatch import evaluate_scalar
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.moments import PIECEWISE_FUNCTIONS
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.symbol_table import SymbolTable, get_dependencies
from gaussnotes.formulas.symbols import Integer, Positive
from gaussnotes.formulas.verifier.conditions import Context
from gaussnotes.formulas.verifier.sides import Sides
from gaussnotes.formulas.verifier.ties import DIFFERENCE_STEP, MAX_STEP, Parameterization
from gaussnotes.formulas.verifier.trends import get_unshared_constants
from gaussnotes.formulas.verifier.trials import MAX_ARRAY_COUNT

MAX_SWITCH_COUNT, MAX_ITERATIONS = 4, 12
#: Within this distance of 0, the argument of a sign or the margin of a comparison counts as 0.
TIE_TOLERANCE = 1e-8


def find_jump(equation: ast.Relation, context: Context, starts: list[Trial]) -> Trial | None:
    """A trial on the boundary of a piece, at which the sides of `equation` differ."""
    for switch in _list_switches(equation, context.scope.table)[:MAX_SWITCH_COUNT]:
        for start in starts:
            with suppress(FormulaError):
                if trial := _test_boundary(equation, switch, context, Parameterization(start)):
                    return trial
    return None


def find_unreached_count(equation: ast.Relation, trial: Trial) -> str | None:
    """The TeX of a count that may have to be large before a piece of `equation` is reached.

    No value is over 3 SDs from the mean of a sample until there are 11 of them.
    """
    constants = get_unshared_constants(equation)
    applications = equation.find_all(ast.Apply)
    pieces: list[ast.Node] = [each for each in applications if each.function in PIECEWISE_FUNCTIONS]
    pieces += equation.find_all(ast.Indicator, ast.Cases)
    if {equation.left, equation.right} & {ast.ZERO, ast.ONE}:
        pieces += equation.find_all(ast.Probability)
    if any(each.value in constants for piece in pieces for each in piece.find_all(ast.Number)):
        for name, interval in trial.intervals.items():
            if (
                interval.is_integer
                and trial.has_arrays
                and interval.high - interval.low > MAX_ARRAY_COUNT
            ):
                return trial.scope.table.tex.get(name, name)
    return None


def _list_switches(equation: ast.Relation, table: SymbolTable) -> list[ast.Node]:
    """The expressions at whose zeros a side may jump."""
    switches = [a.arguments[0] for a in equation.find_all(ast.Apply) if a.function == "sign"]
    switches += (s for each in equation.find_all(ast.Limit) for s in _list_offsets(each, table))
    conditions = [each.condition for each in equation.find_all(ast.Indicator)]
    conditions += (c for each in equation.find_all(ast.Cases) for c in each.conditions)
    relations = ast.get_relations(ast.And(tuple(conditions)))
    return list(dict.fromkeys(switches + [ast.subtract(r.left, r.right) for r in relations]))


def _list_offsets(limit: ast.Limit, table: SymbolTable) -> Iterator[ast.Node]:
    """The sums in a limit, and each argument minus each location parameter of its function.

    As σ → 0, f(a) tends to 0 except where a − μ is 0.
    """
    offsets: list[ast.Node] = [
        ast.subtract(argument.value, ast.Symbol(name))
        for call in limit.body.find_all(ast.Call)
        if (entry := table.get_entry(call.name))
        for name in get_dependencies(entry)
        if name not in (each.slot for each in call.arguments)
        and not isinstance(table.get_entry(name), Positive | Integer)
        for argument in call.arguments
    ]
    varied_names = set(limit.variable.get_symbol_names())
    for offset in offsets + limit.body.find_all(ast.Add):
        if varied_names.isdisjoint(offset.get_symbol_names()):
            yield offset


def _test_boundary(
    equation: ast.Relation, switch: ast.Node, context: Context, parameterization: Parameterization
) -> Trial | None:
    def make_environment(point: Any, tolerance: float = 0) -> Environment:
        spec, sampler = parameterization.make_spec(point), parameterization.trial.sampler
        return context.apply(Environment(Trial(context.scope, spec, sampler, tolerance)))

    def evaluate_switch(point: Any) -> Any:
        return evaluate_scalar(switch, make_environment(point))

    solve = partial(_solve_by_newton, evaluate_switch, parameterization.get_origin())
    # A table's function may jump here too, and is right on one side of the boundary.
    for level in (TIE_TOLERANCE / 10, -TIE_TOLERANCE / 10):
        if (point := solve(level)) is None:
            return None
        env = make_environment(point, TIE_TOLERANCE)
        try:
            sides = Sides.evaluate(equation.left, equation.right, env)
        except DivergenceError:  # A limit that exists elsewhere does not evidently exist here.
            continue
        if np.all(np.abs(sides.difference) <= 1e-4 * (1 + sides.magnitude)):
            return None
    return env.trial


def _solve_by_newton(function: Callable[[Any], Any], point: Any, level: float) -> Any:
    """A point at which `function` is `level`, or None."""
    for _ in range(MAX_ITERATIONS):
        if abs(residual := function(point) - level) < abs(level) / 2:
            return point
        moved = np.array(list(map(function, point + DIFFERENCE_STEP * np.eye(len(point)))))
        gradient = (moved - level - residual) / DIFFERENCE_STEP
        if not 0 < (norm := np.linalg.norm(gradient)) < np.inf:
            break
        point = point - np.clip(residual / norm, -MAX_STEP, MAX_STEP) * gradient / norm
    return None
