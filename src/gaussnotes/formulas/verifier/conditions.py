"""The conditions of a statement, as restrictions on what its trials sample."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation, Symbol
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import events
from gaussnotes.formulas.evaluator.assignment import assign
from gaussnotes.formulas.evaluator.dispatch import evaluate, evaluate_scalar
from gaussnotes.formulas.evaluator.domains import to_interval
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.sampling import Interval
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.scope import Scope
from gaussnotes.formulas.symbols import Function, Integer, Variable

EXCLUSION_DISTANCE = 0.02


class UnmetConditionError(DomainError):
    """The statement claims nothing at this trial."""


@dataclass(frozen=True)
class Context:
    """The scope and the conditions under which the steps of one statement are verified."""

    scope: Scope
    conditions: tuple[Node, ...] = ()
    #: Whether each parameter takes the value of its estimator.
    binds_estimates: bool = False
    #: Whether a sample may be degenerate, as one of equal values is, which has probability 0.
    allows_degenerate: bool = False

    @cached_property
    def restrictions(self) -> dict[str, Interval]:
        """The interval of each symbol that a condition bounds by a constant."""
        intervals: dict[str, Interval] = {}
        for condition in self.conditions:
            with suppress(FormulaError):
                event = events.normalize_event(condition)
                for relation in [] if event.contains(ast.Or) else ast.get_relations(event):
                    for name, bound in self._find_bounds(relation):
                        intervals[name] = intervals.get(name, Interval()).intersect(bound)
        return intervals

    def _find_bounds(self, relation: Relation) -> list[tuple[str, Interval]]:
        bounds = []
        sign, left, right = relation.sign, relation.left, relation.right
        for subject, order, other in ((left, sign, right), (right, events.REVERSALS[sign], left)):
            if isinstance(subject, ast.Negate):
                subject, order, other = subject.operand, events.REVERSALS[order], ast.Negate(other)
            if isinstance(subject, Symbol) and order not in "=≠":
                trial = Trial(self.scope)
                value = evaluate_scalar(other, Environment(trial))
                if not trial.free:
                    bounds.append(
                        (self.scope.table.resolve(subject.name), to_interval(order, float(value)))
                    )
        return bounds

    def apply(self, env: Environment) -> Environment:
        """Make the assignments among the conditions, and require the rest."""
        env = bind_estimates(env) if self.binds_estimates else env
        tests = []
        for condition in self.conditions:
            match condition:
                case Symbol(name) if name in env.table.assumptions:
                    env = env.with_assumption(name)
                case Relation("=", target, source):
                    env = _apply_equation(target, source, env)
                case _:
                    tests.append(condition)
        if not all(np.all(events.evaluate_condition(test, env)) for test in tests):
            raise UnmetConditionError("No values in the variables' domains meet the conditions.")
        return env

    def is_near_exclusion(self, env: Environment) -> bool:
        """Whether the sides of a strict condition, such as x ≠ μ, are almost equal."""
        env = self.apply(env)
        for condition in self.conditions:
            with suppress(FormulaError):
                for each in ast.get_relations(events.normalize_event(condition)):
                    if each.sign in "<>≠":
                        gap = np.abs(events.evaluate_margin(each, env))
                        if gap < EXCLUSION_DISTANCE:
                            return True
        return False


def _apply_equation(target: Node, source: Node, env: Environment) -> Environment:
    value = evaluate(source, env)
    if isinstance(target, Symbol):
        name, trial = env.table.resolve(target.name), env.trial
        if isinstance(entry := env.get_entry(name), Integer):
            # It may be the size of arrays, which must be sampled to fit.
            trial.scope, trial.origin = trial.scope.with_given({name: value}), None
        elif isinstance(entry, Function) and name not in env.table.assumptions:
            trial.caveat = (
                f"`{name}` is computed from others, which a condition on it does not set."
            )
    return assign(target, value, env)


def bind_estimates(env: Environment, preferred: Iterable[str] = ()) -> Environment:
    """Bind each free parameter to its first estimator in `preferred`, or else in the table."""
    table, result = env.table, env
    for name in (*map(table.resolve, preferred), *table.entries):
        parameter = table.get_estimated(name)
        if parameter and not result.is_fixed(parameter):
            entry = env.get_entry(parameter)
            # v = σ² follows from σ.
            if isinstance(entry, Variable) or parameter not in table.assumptions:
                result = result.with_binding(parameter, result.get_value(name))
    return result
