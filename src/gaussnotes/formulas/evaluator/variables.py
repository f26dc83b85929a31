"""The value of a variable at one trial."""

import numpy as np

from gaussnotes.formulas import symbols
from gaussnotes.formulas.errors import DomainError
from gaussnotes.formulas.evaluator import sampling, values
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.sampling import Interval
from gaussnotes.formulas.evaluator.values import Value
from gaussnotes.formulas.symbols import FromNoise, Index, Real, Variable


def _restrict_interval(name: str, interval: Interval, env: Environment) -> Interval:
    """Apply the statement's conditions. One beyond a bounded domain replaces that domain."""
    if (restriction := env.trial.sampler.restrictions.get(name)) is None:
        return interval
    restricted, entry = interval.intersect(restriction), env.get_entry(name)
    if (restricted.is_empty and isinstance(entry, Real) and entry.bounds) and (
        restriction.low >= interval.high
    ):
        return Interval(is_integer=interval.is_integer).intersect(restriction)
    return restricted


def sample_variable(name: str, entry: Variable, env: Environment) -> Value:
    trial = env.trial
    sizes = (entry.last,) if isinstance(entry, Index) else entry.shape
    shape = env.get_sizes(sizes) if sizes else ()
    if (key := (name, *shape)) in trial.samples:
        return trial.samples[key]
    origin = trial.origin = trial.origin or Environment(trial, is_sampling=True)
    if isinstance(entry, (Real, Index)):
        interval = (env if isinstance(entry, Index) else origin).get_interval(entry)
        interval = trial.intervals[name] = _restrict_interval(name, interval, env)
        if interval.is_empty:
            raise DomainError(f"No value of `{name}` in its domain meets the conditions.")
        value = np.float64(trial.sampler.sample_scalar(name, interval, trial.spec))
        trial.coordinates[name] = value
    else:
        scores = trial.coordinates[name] = sampling.sample_array(name, shape, trial.spec)
        value = transform_scores(entry, values.with_rank(scores[()], len(shape)), origin)
    trial.samples[key] = value
    return value


def transform_scores(entry: Variable, scores: Value, env: Environment) -> Value:
    match entry:
        case FromNoise():
            return env.transform_noise(entry, scores)
        case symbols.Values():
            array = sampling.map_to_interval(values.to_array(scores), env.get_interval(entry.each))
        case symbols.PositiveDefinite():
            array = sampling.map_to_positive_definite(scores.array)
        case _:
            array = sampling.map_to_simplex(scores.array)
    return values.with_rank(array, len(entry.shape))
