"""Verification of each step of a chain such as a = b ≈ c < d."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, Relation
from gaussnotes.formulas.evaluator import events
from gaussnotes.formulas.results import Counterexample, Result, Unsupported, Verified
from gaussnotes.formulas.verifier import trends
from gaussnotes.formulas.verifier.conditions import Context
from gaussnotes.formulas.verifier.distribution import compare_distribution
from gaussnotes.formulas.verifier.equations import get_shared_plan, verify_equations
from gaussnotes.formulas.verifier.inequalities import verify_inequality
from gaussnotes.formulas.verifier.proportionality import compare_up_to_constant
from gaussnotes.formulas.verifier.rounding import compare_rounded
from gaussnotes.formulas.verifier.trials import (
    NUMERICAL_EQUATION_PLAN,
    Plan,
    TrialRunner,
    choose_plan,
    run_trials,
)


def verify_chain(clause: Node, context: Context) -> list[Result]:
    if isinstance(clause, ast.And):
        return [result for part in clause.parts for result in verify_chain(part, context)]
    relations = ast.get_relations(clause)
    if isinstance(clause, ast.Or) or not relations:
        return [Unsupported("'or' is understood only in a condition, an event or a solution.")]
    results = []
    exact = head = relations[0].left
    for plan, steps in groupby(relations, get_shared_plan):
        group = list(steps)
        shared = verify_equations(group, context) if plan and len(group) > 1 else None
        for relation in group:
            # Only a step on its own can say whether it is the one that fails.
            result = (
                shared
                if isinstance(shared, Verified)
                else verify_relation(relation, context, exact, head)
            )
            results.append(replace(result, relation_index=relation.index))
            if relation.sign not in "=≈":
                exact = relation.right
    return results


def verify_relation(relation: Relation, context: Context, exact: Node, head: Node) -> Result:
    """Verify one step. A number after ≈ must round `exact`, and `head` starts the chain."""
    right = relation.right
    match relation.sign:
        case "=" | "∝" if relation.sign == "∝" or relation.contains(ast.ArbitraryConstant):
            return run_trials(
                partial(compare_up_to_constant, relation, head), relation, context, Plan()
            )
        case "=" if isinstance(right, ast.Cases) and ast.And(()) not in right.conditions:
            # With no "otherwise", each case is a claim under its own condition.
            return combine_results([
                verify_relation(replace(relation, right=value), case_context, exact, head)
                for condition, value in zip(right.conditions, right.values, strict=True)
                for case_context in add_condition(context, condition)
            ])  # fmt: skip
        case "=":
            return verify_equations([relation], context)
        case "≈":
            pair = (right, exact) if exact.is_literal and not right.is_literal else (exact, right)
            return _verify_rounding(Relation("≈", *pair), context)
        case "∼":
            test = partial(compare_distribution, relation)
            return run_trials(test, ast.Probability(relation), context, NUMERICAL_EQUATION_PLAN)
        case "∈" if not (event := events.normalize_event(relation)).contains(ast.Or):
            return combine_results(verify_chain(event, context))
        case "∈" | "∉":
            return Unsupported(
                f"This {relation.sign} is understood only in an event, a condition or a solution."
            )
        case "→":
            return Unsupported("Say what tends where, as in `\\to 0 \\text{ as } n \\to \\infty`.")
    return verify_inequality(relation, context)


def _verify_rounding(relation: Relation, context: Context) -> Result:
    test = partial(compare_rounded, relation.left, relation.right)
    runner = TrialRunner(test, relation, context, choose_plan(relation))
    result = runner.run()
    margins = [outcome.margins[1] for _, outcome in runner.passed if outcome.margins]
    if isinstance(result, Verified) and margins and max(margins) - min(margins) > 1e-3:
        # The gap depends on a variable, so this is an inequality.
        runner = TrialRunner(test, relation, context, choose_plan(relation, is_inequality=True))
        result = runner.run()
        return (isinstance(result, Verified) and trends.check_trends(relation, runner)) or result
    return result


def add_condition(context: Context, condition: Node) -> list[Context]:
    """One context for each alternative of `condition`, such as each member of x ∈ {0, 1}."""
    match condition:
        case Relation("∈", _, ast.Vector(_, "{}")) if not condition.contains(ast.Series):
            return add_condition(context, events.normalize_event(condition))
        case Relation(
            "∈", subject, ast.Vector((*_, ast.Series(first=last_first, last=last)) as items, "{}")
        ):
            low = items[0] if len(items) > 1 else last_first
            condition = ast.And((Relation("≤", low, subject), Relation("≤", subject, last)))
        case ast.Or(parts):
            return [each for part in parts for each in add_condition(context, part)]
        case ast.And(parts):
            contexts = [context]
            for part in parts:
                contexts = [each for outer in contexts for each in add_condition(outer, part)]
            return contexts
    return [replace(context, conditions=(*context.conditions, condition))]


def combine_results(results: list[Result]) -> Result:
    """The first counterexample, or else the first unsupported result, or else all the evidence."""
    for kind in (Counterexample, Unsupported):
        if failure := next((result for result in results if isinstance(result, kind)), None):
            return failure
    verified = [result for result in results if isinstance(result, Verified)]
    return Verified(
        relation_index=verified[0].relation_index,
        library_functions=tuple(
            dict.fromkeys(n for each in verified for n in each.library_functions)
        ),
        bounds={tex: ends for each in verified for tex, ends in each.bounds.items()},
    )
