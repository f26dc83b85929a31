"""Verification of an inequality, and the doubts that remain when every trial has passed."""

from functools import partial

import numpy as np

from gaussnotes.formulas.ast import Relation
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.sampling import TrialSpec
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.results import Result, Unsupported, Verified
from gaussnotes.formulas.symbols import Integer
from gaussnotes.formulas.verifier import ties, trends
from gaussnotes.formulas.verifier.comparison import compare_order
from gaussnotes.formulas.verifier.conditions import Context
from gaussnotes.formulas.verifier.formatting import format_location
from gaussnotes.formulas.verifier.trials import TrialRunner, choose_plan, count_coordinates

STRICT_SIGNS = "<>≠≺≻"
TIE_ADVICE = "Allow equality, or state a condition that excludes it."
#: The evaluation steps after which the search for a tie stops, and starts from no further trial.
TIE_STEP_BUDGET, EXTRA_START_BUDGET = 60_000, 8000


def verify_inequality(relation: Relation, context: Context) -> Result:
    plan = choose_plan(relation, is_inequality=True)
    runner = TrialRunner(partial(compare_order, relation), relation, context, plan)
    result = runner.run()
    if not isinstance(result, Verified) or runner.is_closed:
        return result
    signs = {outcome.margins[0] > 0 for _, outcome in runner.passed if outcome.margins}
    if relation.sign == "≠" and len(signs) > 1:
        return Unsupported("Each side is sometimes the greater, so they may be equal in between.")
    if relation.sign in STRICT_SIGNS and (tie := _find_exact_tie(runner) or _find_thin_tie(runner)):
        return Unsupported(f"The sides may be equal near {format_location(tie)}. {TIE_ADVICE}")
    return trends.check_trends(relation, runner) or result


def _find_exact_tie(runner: TrialRunner) -> Trial | None:
    """Rounding explains a tie only if it is rare, and other trials have had tiny margins."""
    margins = [abs(m) for _, outcome in runner.passed for m in outcome.margins or ()]
    typical = [trial for trial in runner.doubtful_ties if trial.spec.is_typical]
    for trial in typical:
        # A discrete probability is exactly 0 or 1 at an end of a count's range, as P(K > n) is.
        for name, interval in trial.intervals.items():
            is_count = isinstance(trial.scope.table.get_entry(name), Integer)
            if is_count and trial.coordinates[name] in (interval.low, interval.high):
                return trial
    is_common = len(typical) > 2
    return next(iter(runner.doubtful_ties), None) if is_common or min(margins) > 1e-5 else None


def _find_thin_tie(runner: TrialRunner) -> Trial | None:
    """Search for a trial near which the margin is 0, though the conditions hold."""
    moderate = [each for each in runner.passed if not each[0].spec.spread] or runner.passed
    closest = min(moderate, key=lambda each: abs((each[1].margins or (0, 0))[1]))[0]
    first, second, *others = sorted((t for t, _ in runner.passed[:8]), key=count_coordinates)
    steps_before = runner.steps

    def get_margin(spec: TrialSpec) -> float:
        """Run one more trial. Its margin is NaN unless it passes."""
        has_budget = runner.steps - steps_before < TIE_STEP_BUDGET
        if not has_budget or runner.failure or runner.run_trial(spec) or runner.failure:
            return np.nan
        return abs((runner.passed[-1][1].margins or (np.nan,))[0])

    # Whether a tie exists may depend on the integers, which a descent holds constant.
    varied = {_get_integers(trial): trial for trial, _ in reversed(moderate)}.values()
    extras = sorted(varied, key=count_coordinates)
    for index, start in enumerate((first, second, closest, others[len(others) // 2], *extras)):
        if index > 3 and runner.steps - steps_before > EXTRA_START_BUDGET:
            break
        if (spec := ties.find_tie(start, get_margin)) and not np.isnan(get_margin(spec)):
            trial = runner.passed[-1][0]
            if not runner.context.is_near_exclusion(Environment(trial)):
                return trial
    return None


def _get_integers(trial: Trial) -> tuple[float, ...]:
    return tuple(trial.coordinates[n] for n, each in trial.intervals.items() if each.is_integer)
