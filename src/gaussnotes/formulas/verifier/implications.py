"""Verification of ⇔ and ⇒, by comparing the solutions of the clauses."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation, Symbol, get_relations
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import events
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.parser.statements import Statement
from gaussnotes.formulas.results import Counterexample, Result, Unsupported, Verified
from gaussnotes.formulas.verifier import comparison, systems
from gaussnotes.formulas.verifier.comparison import Outcome
from gaussnotes.formulas.verifier.conditions import Context, bind_estimates
from gaussnotes.formulas.verifier.formatting import format_sides
from gaussnotes.formulas.verifier.inequalities import STRICT_SIGNS, TIE_ADVICE
from gaussnotes.formulas.verifier.proportionality import find_base_variables
from gaussnotes.formulas.verifier.relations import (
    add_condition,
    combine_results,
    verify_chain,
    verify_relation,
)
from gaussnotes.formulas.verifier.sides import Sides, evaluate_side, is_numerical
from gaussnotes.formulas.verifier.sweep import Sweep, can_sweep, get_neighbors
from gaussnotes.formulas.verifier.trends import TREND_ADVICE, get_unshared_constants
from gaussnotes.formulas.verifier.trials import Plan, TrialRunner, choose_plan, make_joint_runner

PLAN = Plan(24, (1, 2, 3) * 4, has_degenerate_trials=True)
NUMERICAL_PLAN = Plan(5, (1,) * 2, has_degenerate_trials=True)


class NoBoundaryError(DomainError):
    """No variable changes the truth of the premise."""


def verify_implications(statement: Statement, context: Context) -> list[Result]:
    first, *others = statement.clauses
    if systems.is_equation(first):
        results = verify_chain(first, context)
        if all(isinstance(result, Verified) for result in results):
            # What follows from an identity must be an identity.
            return results + [
                result for clause in others for result in verify_chain(clause, context)
            ]
    clauses = tuple(_remove_identities(clause, context) for clause in statement.clauses)
    steps = []
    for link, pair in zip(statement.links, pairwise(clauses), strict=True):
        premise, conclusion = pair[::-1] if link.text == "⇐" else pair
        steps.append(_Implication(premise, conclusion, link.text == "⇔", clauses, context))
    results = []
    for plan, grouped in groupby(steps, attrgetter("plan")):
        group = list(grouped)
        if len(group) > 1 and not plan.search_count:
            tree = ast.And(tuple(step.tree for step in group))
            shared = make_joint_runner([step.test for step in group], tree, context, plan).run()
            if isinstance(shared, Verified):
                results += [shared] * len(group)
                continue
        results += (step.verify() for step in group)
    pairs = zip(results, statement.links, strict=True)
    return [replace(result, relation_index=link.relation_index) for result, link in pairs]


def _remove_identities(clause: Node, context: Context) -> Node:
    """In μ = Σx/n = x̄ only one relation is being solved. The others are verified and removed."""
    if not isinstance(clause, ast.Chain):
        return clause
    kept, exact = [], clause.parts[0].left
    for relation in clause.parts:
        if relation.sign not in "=≈" or not isinstance(
            verify_relation(relation, context, exact, exact), Verified
        ):
            kept.append(relation)
            exact = relation.right
    return ast.join_nodes(ast.Chain, kept or clause.parts[-1:])


@dataclass(frozen=True)
class _Implication:
    premise: Node
    conclusion: Node
    is_equivalence: bool
    #: Every clause of the statement, which claims nothing where one of them is undefined.
    clauses: tuple[Node, ...]
    context: Context

    @property
    def tree(self) -> Node:
        return ast.And((self.premise, self.conclusion))

    @property
    def is_conditional(self) -> bool:
        return not self.is_equivalence and not systems.is_equation(self.premise)

    @property
    def plan(self) -> Plan:
        if self.is_conditional:
            # The boundaries of the clauses differ, so a sweep can miss where they cross.
            return choose_plan(self.tree, is_inequality=True)
        return NUMERICAL_PLAN if is_numerical(self.tree) else PLAN

    def verify(self) -> Result:
        runner = TrialRunner(self.test, self.tree, self.context, self.plan)
        result = runner.run()
        if self.is_conditional and isinstance(result, Verified) and self.has_fragile_conclusion:
            # The conclusion may tie on a set too thin for a sweep, or fail beyond it.
            conditional = self.verify_conditionally()
            reason = conditional.reason if isinstance(conditional, Unsupported) else ""
            return conditional if reason.endswith((TIE_ADVICE, TREND_ADVICE)) else result
        if isinstance(result, Unsupported) and isinstance(runner.last_error, NoBoundaryError):
            # The premise is always true, or never, so each clause is verified as it stands.
            premise = combine_results(verify_chain(self.premise, self.context))
            if isinstance(premise, Verified):
                return combine_results([premise, *verify_chain(self.conclusion, self.context)])
            if isinstance(premise, Counterexample) and not premise.sampled:
                return premise
        return result

    @property
    def has_fragile_conclusion(self) -> bool:
        return not isinstance(self.conclusion, ast.Or) and any(
            each.sign in STRICT_SIGNS or get_unshared_constants(each)
            for each in get_relations(self.conclusion)
        )

    def verify_conditionally(self) -> Result:
        """Verify the conclusion, with the premise as its condition."""
        contexts = add_condition(self.context, self.premise)
        return combine_results([r for c in contexts for r in verify_chain(self.conclusion, c)])

    def test(self, env: Environment) -> Outcome:
        estimates = self.find_estimates(env)
        relations = [*get_relations(self.premise), *get_relations(self.conclusion)]
        is_pointwise = not estimates and all(relation.sign not in "≈∼∝" for relation in relations)
        if not env.trial.spec.is_typical:
            return self.check_point(env) if is_pointwise else Outcome()
        for relation in relations:  # This also samples the variables that the sweep chooses from.
            evaluate_side(relation.left, env)
            evaluate_side(relation.right, env)
        with suppress(DomainError):
            if is_pointwise and (outcome := self.check_point(env)).mismatch:
                return outcome
        if systems.is_system(self.premise, env) or systems.is_system(self.conclusion, env):
            return systems.compare_solutions(
                self.premise, self.conclusion, self.is_equivalence, env
            )
        return self.check_sweep(estimates, env)

    def check_point(self, env: Environment) -> Outcome:
        """Compare the truth of the clauses at the trial's own values."""
        first, first_margins = _evaluate_clause(self.premise, env)
        second, second_margins = _evaluate_clause(self.conclusion, env)
        if first == second or (second and not self.is_equivalence):
            absolute, relative = np.maximum(-first_margins, second_margins)
            return Outcome(margins=(absolute, relative))
        for clause in self.clauses:
            for relation in get_relations(clause):
                Sides.evaluate(relation.left, relation.right, env)
        return self.describe_mismatch(first, env)

    def describe_mismatch(self, is_premise_true: bool, env: Environment) -> Outcome:
        relation = get_relations(self.conclusion if is_premise_true else self.premise)[0]
        sides = (
            evaluate(events.expand_plus_minus(s), env) for s in (relation.left, relation.right)
        )
        true, false = ("first", "second") if is_premise_true else ("second", "first")
        return Outcome(f"The {true} statement holds, but not the {false}. {format_sides(*sides)}")

    def check_sweep(self, estimates: dict[str, str], env: Environment) -> Outcome:
        """Compare the clauses at and beside their boundaries, along the first usable variable."""
        is_rounded = any(relation.sign == "≈" for relation in get_relations(self.conclusion))
        for name in self.list_variables(estimates, env):
            start = bind_estimates(env, estimates.values()) if name in estimates else env
            sweep = Sweep(start, name, estimates.get(name))
            try:
                boundaries, poles = sweep.find_boundaries(self.premise)
            except FormulaError:  # It may be the limit of a sum. Another variable may serve.
                continue
            if not len(boundaries):
                continue
            if is_rounded:
                outcomes = [
                    systems.check_clause(self.conclusion, sweep.bind(x)) for x in boundaries
                ]
            elif len(points := self.list_points(sweep, boundaries, poles)):
                outcomes = [self.compare_points(sweep, points)]
            else:
                continue
            if name in estimates:
                outcomes.append(systems.check_clause(self.conclusion, start))
            return next((outcome for outcome in outcomes if outcome.mismatch), Outcome())
        raise NoBoundaryError("The first statement has no solution, or nothing but solutions.")

    def list_points(self, sweep: Sweep, boundaries: Any, poles: Any) -> Any:
        more_boundaries, more_poles = sweep.find_boundaries(self.conclusion)
        boundaries = np.r_[boundaries, more_boundaries]
        points = np.r_[boundaries, get_neighbors(np.r_[boundaries, poles, more_poles])]
        if sweep.support.is_integer and not systems.is_equation(self.premise):
            points = np.r_[np.floor(points), np.ceil(points)]
            points = points[[x in sweep.support for x in points]]
        if not len(points):
            return points
        tests = (c for c in self.context.conditions if not isinstance(c, Symbol))
        limits = ast.And(tuple(c for c in tests if not isinstance(c, Relation) or c.sign != "="))
        is_claimed = events.evaluate_condition(limits, sweep.bind(points))
        return points[is_claimed & sweep.is_defined(self.premise, points)]

    def compare_points(self, sweep: Sweep, points: Any) -> Outcome:
        first, second = (sweep.evaluate_truth(c, points) for c in (self.premise, self.conclusion))
        if not first.any():
            raise NoBoundaryError("The first statement has no solution.")
        is_wrong = (first != second) if self.is_equivalence else (first & ~second)
        if not is_wrong.any():
            return Outcome()
        index = int(np.argmax(is_wrong))
        # Where a margin is only rounding error, its sign changes at random.
        for x in get_neighbors(points[index] * (1 + 1e-4)):
            for clause in (self.premise, self.conclusion):
                _evaluate_clause(clause, sweep.bind(x))
        env = sweep.bind(points[index])
        env.trial.free[sweep.name] = env.get_value(sweep.name)
        return self.describe_mismatch(first[index], env)

    def find_estimates(self, env: Environment) -> dict[str, str]:
        """In ∂ℓ/∂μ = 0 ⇒ μ̂ = x̄, the estimator μ̂ is the solution for μ. Map each such μ to μ̂."""
        table = env.table
        first, second = (
            set(map(table.resolve, c.get_symbol_names())) for c in (self.premise, self.conclusion)
        )
        pairs = (
            pair for name in sorted(first ^ second) for pair in table.get_estimator_pairs(name)
        )
        return {p: name for p, name in pairs if p not in (first if name in first else second)}

    def list_variables(self, estimates: dict[str, str], env: Environment) -> list[str]:
        """The variables to sweep, starting with any that the conclusion is solved for."""
        sides = [
            side for each in get_relations(self.conclusion) for side in (each.left, each.right)
        ]
        bases = (side.base if isinstance(side, ast.Power) else side for side in sides)
        solved = [env.table.resolve(base.name) for base in bases if isinstance(base, Symbol)]
        parameters = {estimator: parameter for parameter, estimator in estimates.items()}
        solved = [parameters.get(name, name) for name in solved]
        solved.sort(key=lambda name: find_base_variables(name, env) != [name])
        names = solved + self.premise.get_entry_names() + self.conclusion.get_entry_names()
        variables = dict.fromkeys(v for name in names for v in find_base_variables(name, env))
        usable = (name for name in variables if can_sweep(name, env))
        return sorted(usable, key=env.is_fixed)


def _evaluate_clause(clause: Node, env: Environment) -> tuple[bool, Any]:
    """The truth of a clause, and the absolute and relative margins by which it holds.

    Raise `DomainError` if numerical error could change the truth.
    """
    signs, margins = {}, {}
    event = events.normalize_event(clause)
    for relation in events.get_comparisons(event):
        sides = Sides.evaluate(relation.left, relation.right, env)
        if not sides.have_same_shape or (np.ndim(sides.difference) and relation.sign not in "=≠"):
            raise FormulaError("Only numbers have an order, and only arrays of one size are equal.")
        difference = float(
            np.abs(sides.difference).max() if np.ndim(sides.difference) else sides.difference
        )
        signs[relation] = np.sign(difference) * comparison.compare_to_zero(abs(difference), sides)
        size = abs(difference) * (
            1 if events.COMPARISONS[relation.sign](signs[relation], 0) else -1
        )
        margins[relation] = size / np.array([1, np.max(sides.magnitude) or 1])

    def get_margins(node: Node) -> Any:
        if isinstance(node, Relation):
            return margins[node]
        return (np.max if isinstance(node, ast.Or) else np.min)(
            list(map(get_margins, node.children)), axis=0
        )

    return bool(events.evaluate_truth(event, signs.__getitem__)), get_margins(event)
