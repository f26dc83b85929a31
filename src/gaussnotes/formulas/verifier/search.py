"""The trials that follow the typical ones: special values, and a search for a smaller margin."""

import itertools
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gaussnotes.formulas.evaluator.sampling import UNBOUNDED_SCALE, Interval, TrialSpec
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.symbols import FromNoise, Index, Integer

#: An override that is clipped to the end of its interval, which may depend on other variables.
END = 1e300
MAX_MAGNITUDE = 1e7
MAX_ARRAY_SCORE = 1e4
MAX_CORNERS = 32
OUTLIER_SCORES = np.r_[4, 1e-3 * np.cos(np.arange(400))]
#: The score that makes an unbounded element exactly 1.
UNIT_SCORE = 1 / UNBOUNDED_SCALE
SPARSE_SCORES = UNIT_SCORE * np.array([0, 0, 0, 0, 1, 1, -1])
SPARSE_TRIAL_COUNT = 16


def _get_ends(interval: Interval) -> list[float]:
    ends = ((-END, interval.low), (END, interval.high))
    return [override for override, end in ends if end in interval]


def make_special_specs(
    intervals: Mapping[str, Interval], constants: list[float], zeroed_arrays: list[str]
) -> Iterator[TrialSpec]:
    """Yield trials at the ends of domains, at 0 and ±1, and at a formula's own constants.

    The most revealing come first. Each of `zeroed_arrays` is also set to 0.
    """
    ends = {name: found for name, interval in intervals.items() if (found := _get_ends(interval))}
    points = {
        name: [x for x in dict.fromkeys([0, 1, -1, *constants, 2, 0.5, -2]) if x in interval]
        for name, interval in intervals.items()
    }
    specials = {name: found for name in intervals if (found := ends.get(name, []) + points[name])}
    corners = itertools.islice(itertools.product(*ends.values()), MAX_CORNERS)
    generator = random.Random(0)
    overrides: Iterator[dict[str, Any]] = itertools.chain(
        [{name: found[0] for name, found in specials.items()}],
        ({name: end} for name in ends for end in ends[name]),
        [{name: 1 for name in points if 1 in points[name]}],
        ({name: 0.0} for name in zeroed_arrays),
        ({name: found[i]} for i in range(12) for name, found in points.items() if i < len(found)),
        (dict(zip(ends, corner, strict=True)) for corner in corners),
        ({name: generator.choice(found) for name, found in specials.items()} for _ in range(60)),
    )
    seen = set()
    for number, override in enumerate(overrides):
        key = frozenset(override.items())
        if override and key not in seen:
            seen.add(key)
            yield TrialSpec(number % 8, overrides=override)


def make_extreme_specs(trial: Trial, *, has_scalars: bool) -> Iterator[TrialSpec]:
    """Yield the largest counts, samples with one outlier, and scalars far beyond any wide trial."""
    entries = {name: trial.scope.table.get_entry(name) for name in trial.free}
    counts = {name: END for name, entry in entries.items() if isinstance(entry, Integer)}
    indices = {name: 1 for name, entry in entries.items() if isinstance(entry, Index)}
    overrides: list[dict[str, Any]] = [{**counts}]
    for name in entries:
        interval = trial.intervals.get(name)
        if np.ndim(trial.coordinates[name]) == 1:
            overrides += ({**counts, **indices, name: sign * OUTLIER_SCORES} for sign in (1, -1))
        elif has_scalars and interval and not interval.is_integer:
            extremes = (1e-12, 1e-100, 1 - 1e-12) if interval.low >= 0 else (-1e12,)
            overrides += ({name: x} for x in (*extremes, 1e12) if x in interval)
    # With a spread, a tie is inconclusive, since it may be rounding.
    return (TrialSpec(number, 0.3, override) for number, override in enumerate(overrides))


def make_degenerate_specs(trial: Trial) -> Iterator[TrialSpec]:
    """Yield `trial` with arrays that sampling never gives: equal, constant, singular or sparse.

    Random arrays are only made equal to each other, since a constant sample has probability 0.
    """
    shapes = {n: shape for n in trial.free if (shape := np.shape(trial.coordinates[n]))}
    table = trial.scope.table
    fixed = [name for name in shapes if not isinstance(table.get_entry(name), FromNoise)]
    overrides: list[dict[str, Any]] = []
    if len(shapes) > 1:
        equal = {name: _get_shared_scores(len(shape)) for name, shape in shapes.items()}
        scalars = {name: 2 for name, interval in trial.intervals.items() if 2 in interval}
        overrides += [equal, equal | scalars]
    indices = {name: 1 for name in trial.free if isinstance(table.get_entry(name), Index)}
    for names in dict.fromkeys([tuple(fixed), *((name,) for name in fixed)]) if fixed else ():
        patterns = [_make_patterns(shapes[name]) for name in names]
        for arrays in zip(*patterns, strict=True):
            overrides.append(indices | dict(zip(names, arrays, strict=True)))
    for name in (name for name in fixed if len(shapes[name]) == 2):
        # A column that marks one row gives it leverage 1, and a zero column lowers the rank.
        for first_row, index in ((1, 1), (0, END)):
            scores = np.array(trial.coordinates[name])
            scores[first_row:, 0] = 0
            overrides.append({name: scores} | dict.fromkeys(indices, index))
    generator = np.random.default_rng(trial.spec.number)
    for number in range(SPARSE_TRIAL_COUNT if fixed else 0):
        sparse = {name: generator.choice(SPARSE_SCORES, shapes[name]) for name in fixed}
        overrides.append(sparse | dict.fromkeys(indices, END if number % 2 else 1))
    return (trial.spec.with_overrides(override) for override in overrides)


def _get_shared_scores(dimension_count: int) -> Any:
    """Generic scores, from which `sample_array` slices an array of any typical size."""
    return np.random.default_rng(0).standard_normal((16,) * dimension_count)


def _make_patterns(shape: tuple[int, ...]) -> list[Any]:
    """Scores for elements that are all 0, all 1, or 0 but for the first or the second.

    A matrix made from the third is a projection, and from the fourth is nilpotent.
    """
    size = int(np.prod(shape))
    patterns = np.zeros(size), np.ones(size), np.eye(1, size), np.eye(1, size, 1)
    return [UNIT_SCORE * pattern.reshape(shape) for pattern in patterns]


def extrapolate_trial(start: Trial, moved: Trial, factor: float) -> TrialSpec:
    """Return the spec at `factor` times the displacement from `start` to `moved`."""
    overrides = dict(moved.coordinates)
    for name, x in start.coordinates.items():
        if name in overrides and np.shape(x) == np.shape(overrides[name]):
            limit = MAX_MAGNITUDE if name in start.intervals else MAX_ARRAY_SCORE
            overrides[name] = np.clip(x + factor * (overrides[name] - x), -limit, limit)
    return replace(moved.spec, overrides=overrides)


def mutate_trial(trial: Trial, generator: random.Random) -> TrialSpec:
    """Return the spec of a neighbor of `trial`, at a random scale."""
    overrides = dict(trial.coordinates)
    names = [name for name in overrides if name in trial.free]
    scale = 10 ** generator.uniform(-1.7, 0.6)
    for name in generator.sample(names, min(len(names), generator.choice((1, 1, 2, 3)))):
        if interval := trial.intervals.get(name):
            overrides[name] = _mutate_scalar(float(overrides[name]), interval, scale, generator)
        else:
            overrides[name] = _mutate_array(overrides[name], scale, generator)
    return TrialSpec(trial.spec.number, trial.spec.spread or 1, overrides)


def _mutate_scalar(x: float, interval: Interval, scale: float, generator: random.Random) -> float:
    step = generator.gauss(0, scale)
    if generator.random() < 0.3:
        x += step * (3 if interval.is_integer else 1)
    else:
        # Scale the distance from an end, or from 0.
        anchors = [end for end in (interval.low, interval.high) if np.isfinite(end)] or [0]
        anchor = generator.choice(anchors) - 0.5 * interval.is_integer
        x = anchor + (x - anchor) * np.exp(step)
    if 0 < abs(x) < 1 / MAX_MAGNITUDE:
        x = np.sign(x) / MAX_MAGNITUDE
    return float(f"{np.clip(x, -MAX_MAGNITUDE, MAX_MAGNITUDE):.7g}")


def _mutate_array(scores: Any, scale: float, generator: random.Random) -> Any:
    scores, step = np.array(scores), generator.gauss(0, scale)
    index = generator.randrange(scores.size)
    match generator.randrange(5):
        case 0:
            scores *= np.exp(step)
        case 1:
            scores += step
        case 2:
            scores.flat[index] *= np.exp(step)
        case 3:
            scores.flat[index] += step
        case _:
            scores = scores.mean() + (scores - scores.mean()) * np.exp(step)
    return np.clip(scores, -MAX_ARRAY_SCORE, MAX_ARRAY_SCORE)
