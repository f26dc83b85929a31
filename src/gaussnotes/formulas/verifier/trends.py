"""Extrapolation of an inequality's margin beyond the values that can be tried.

The sum of 1/i first exceeds 20 after 272 million terms, but its margin falls from the start.
A constant such as 20 or 0.9999 can move a failure arbitrarily far, so an inequality that has one
must show that it is safe, and any other need only show no sign of failing.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.evaluator.sampling import TrialSpec
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.results import Result, Unsupported
from gaussnotes.formulas.symbols import Index
from gaussnotes.formulas.verifier.conditions import UnmetConditionError
from gaussnotes.formulas.verifier.search import OUTLIER_SCORES
from gaussnotes.formulas.verifier.sides import is_numerical
from gaussnotes.formulas.verifier.trials import MAX_ARRAY_COUNT, TrialRunner

DISTANCES, TERM_COUNTS = np.array([1e3, 1e6, 1e9]), np.array([106.0, 318, 954])
#: Smaller than `DISTANCES`, since a table's function may make an array of this size.
COUNTS = np.array([1e2, 1e4, 1e6])
#: Where a numerical method or an array makes large values inaccurate or slow.
NUMERICAL_DISTANCES, ARRAY_SIZES = np.array([1e1, 1e2, 1e3]), np.array([18.0, 54, 162])
#: The scores of a vector whose margin has a steady trend in its size.
VECTOR_PATTERNS = 0.0, OUTLIER_SCORES, np.cos(np.arange(len(OUTLIER_SCORES)))
SMALL_CONSTANTS, SIMPLE_CONSTANTS = {0, 0.5, 1, 2, math.inf}, {0.25, *range(3, 13)}
LOGS = "ln", "log"
TREND_ADVICE = "moves beyond the values tried. State a range for it."

#: Three values for each variable that moves.
type Approach = dict[str, Any]


def check_trends(relation: ast.Relation, runner: TrialRunner) -> Result | None:
    """The failure, if there is one or may be one beyond the values that `runner` has tried."""
    runner.sampler.max_count = np.inf
    margins = [(each.margins[1], trial) for trial, each in runner.passed if each.margins]
    untied = [pair for pair in margins if abs(pair[0]) > 1e-6] or margins
    name = _find_falling_trend(relation, runner, untied[0][1], requires_evidence=True)
    if not name and get_unshared_constants(relation):
        closest = min(untied, key=lambda pair: abs(pair[0]))[1]
        name = _find_falling_trend(relation, runner, closest, requires_evidence=False)
    if runner.failure or not name:
        return runner.failure
    tex = runner.context.scope.table.tex.get(name, name)
    return Unsupported(f"This may fail as {tex} {TREND_ADVICE}")


def get_unshared_constants(relation: ast.Relation) -> set[float | ast.Node]:
    """A constant that both sides have, as in t₀.₀₂₅ > z₀.₀₂₅, sets no scale for their gap."""
    return (_get_constants(relation.left) ^ _get_constants(relation.right)) - SMALL_CONSTANTS


def _find_falling_trend(
    relation: ast.Relation, runner: TrialRunner, start: Trial, *, requires_evidence: bool
) -> str | None:
    """The variable, if any, along which the margin may pass 0."""
    constants = get_unshared_constants(relation)
    is_thorough = bool(constants) or _has_scale_factor(relation, start)
    is_strict = not constants <= SIMPLE_CONSTANTS
    arrays = {name: ndim for name in start.free if (ndim := np.ndim(start.coordinates[name]))}
    for approach in _list_approaches(start, is_numerical(relation), is_thorough):
        if len(approach) > 1 and not constants:
            continue
        name = next(iter(approach))
        patterns: list[dict[str, Any]] = [{}]
        if arrays and start.intervals[name].is_integer:
            indices = {each: 1 for each in start.free if _is_index(each, start)}
            patterns = [
                indices | {each: scores if ndim == 1 else 0.0 for each, ndim in arrays.items()}
                for scores in VECTOR_PATTERNS[: None if 1 in arrays.values() else 1]
            ]
        trends = [_measure_margins(runner, start, approach, pattern) for pattern in patterns]
        conclusive = [trend for trend in trends if not np.isnan(trend).any()]
        if is_strict and requires_evidence and not conclusive:
            return name
        for absolute, relative in conclusive:
            if relative[1] * (1 + 1e-6) < relative[2] < 1:
                continue  # The ratio of the sides moves away from 1, even if both tend to 0.
            # A sample's margin is slow to reach its trend, so without a constant only ratios count.
            is_steady = bool(constants or not any(patterns))
            is_steady &= not is_numerical(relation) or _is_power_law(absolute)
            log_ratios = -np.log(np.maximum(1 - relative, 1e-15))
            is_closing = log_ratios[2] < (0.97 if constants else 0.75) * log_ratios[1]
            is_closing &= abs(absolute[2] - absolute[1]) > 0.01 * absolute[2]
            if (
                (is_steady and _may_turn_negative(absolute))
                or (is_thorough and is_closing and _may_turn_negative(log_ratios))
                or (is_strict and not _stays_positive(log_ratios))
            ):
                return name
    return None


def _get_constants(node: ast.Node) -> set[float | ast.Node]:
    """The numbers in `node`, except for an integer power of an expression."""
    match node:
        case ast.Number():
            return {float(node.value)}
        case ast.Power() | ast.Call() | ast.Apply() if _is_arbitrary_constant(node):
            return {node}
        case ast.Power(base, ast.Number(digits)) if digits.isdigit() and not base.is_literal:
            return _get_constants(base)
    return set().union(*map(_get_constants, node.children))


def _is_arbitrary_constant(node: ast.Node) -> bool:
    """Whether `node` is such as e⁻⁹ or Φ(4), whose size its numbers do not show."""
    return node.largest_number > 2 and set(node.get_symbol_names()) <= {"e", "pi"}


def _has_scale_factor(relation: ast.Relation, trial: Trial) -> bool:
    """Whether `relation` has π, or a power or a logarithm of counts alone."""
    counts = {name for name, interval in trial.intervals.items() if interval.is_integer}
    names = {"e", *(name for name in counts if not _is_index(name, trial))}
    return "pi" in relation.get_symbol_names() or any(
        names.issuperset(map(trial.scope.table.resolve, each.get_entry_names()))
        for each in relation.descendants
        if isinstance(each, ast.Power) or (isinstance(each, ast.Apply) and each.function in LOGS)
    )


def _is_index(name: str, trial: Trial) -> bool:
    return isinstance(trial.scope.table.get_entry(name), Index)


def _list_approaches(trial: Trial, is_numerical: bool, is_thorough: bool) -> Iterator[Approach]:
    """Yield values that approach each open end of a scalar's domain, and then all counts' ends.

    The slow ones, with a sample's size or with quadrature at a distance, need `is_thorough`.
    """
    has_sample = any(np.ndim(trial.coordinates[name]) for name in trial.free)
    counts = TERM_COUNTS if trial.has_arrays else COUNTS
    counts = ARRAY_SIZES if is_numerical or has_sample else counts
    all_counts: Approach = {}
    for name, interval in trial.intervals.items():
        # A variable that is not free is a parameter of a sample, which it can round to one value.
        is_inexact = is_numerical or name not in trial.free
        distances = NUMERICAL_DISTANCES if is_inexact else DISTANCES
        is_slow = has_sample if interval.is_integer else is_inexact
        if _is_index(name, trial) or (is_slow and not is_thorough):
            continue
        low, high = interval.low, interval.high
        for end, other, sign in ((low, high, -1), (high, low, 1)):
            if interval.is_integer and MAX_ARRAY_COUNT < sign * end <= counts[-1]:
                yield {name: np.full(3, end)}  # A condition's end can be tried itself.
            elif math.isinf(end) or (interval.is_integer and sign * end > counts[-1]):
                points = counts if interval.is_integer else distances
                points = sign * points * max(1, np.floor(sign * other / points[0]) + 1)
                yield {name: points}
                all_counts |= {name: points} if interval.is_integer else {}
            # Beside any other end, a table's functions may have lost their accuracy.
            elif end in (0, 1, -1) and end not in interval:
                yield {name: end - sign / distances}
    if len(all_counts) > 1 and is_thorough:
        yield all_counts


def _measure_margins(
    runner: TrialRunner, start: Trial, approach: Approach, pattern: dict[str, Any]
) -> Any:
    """Rows of absolute and of relative margins. They are NaN where a trial is inconclusive."""
    margins = np.full((2, 3), np.nan)
    for index in range(3):
        moved = {name: points[index] for name, points in approach.items()}
        spec = TrialSpec(start.spec.number, 1, start.coordinates | pattern | moved)
        if runner.failure:
            break
        if isinstance(error := runner.run_trial(spec), UnmetConditionError):
            margins[:, index] = np.inf  # Nothing is claimed here.
        elif error or runner.failure:
            break
        else:
            margins[:, index] = np.abs(runner.passed[-1][1].margins or np.nan)
    # A smaller relative margin may be rounding error, which is least at a moderate count.
    is_moderate = all(1 <= abs(points[-1]) <= TERM_COUNTS[-1] for points in approach.values())
    return np.where(margins[1] > (1e-9 if is_moderate else 1e-6), margins, np.nan)


def _is_power_law(margins: Any) -> bool:
    """Whether margins at geometric counts fall by similar ratios, as n⁻ᵖ does and e⁻ⁿ does not."""
    first_step, second_step = -np.diff(np.log(margins))
    return bool(second_step < 1.5 * first_step)


def _estimate_limit(margins: Any) -> tuple[float, float]:
    """Aitken's limit as a fraction of the last margin, and the ratio of the two steps."""
    first_step, second_step = -np.diff(margins)
    ratio = second_step / first_step
    return 1 - second_step * ratio / (1 - ratio) / margins[2], ratio


def _may_turn_negative(margins: Any) -> bool:
    if not np.inf > margins[0] > margins[1] > margins[2] * (1 + 1e-7):
        return False
    limit, ratio = _estimate_limit(margins)
    # A slow fall may be logarithmic, unless it is a power that tends to 0, as 1/√n does.
    return bool(limit < -0.2 or ratio > (0.6 if limit < 0.2 else 0.5))


def _stays_positive(margins: Any) -> bool:
    """Whether the margins have stopped falling, or converge to a limit that is clearly above 0."""
    if margins[2] >= margins[1] * (1 - 1e-5):
        return True
    limit, ratio = _estimate_limit(margins)
    return bool(0 < ratio < 0.5 and limit > 0.2)
