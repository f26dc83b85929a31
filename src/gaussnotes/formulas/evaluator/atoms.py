"""The outcomes of a discrete distribution, recovered from its quantile function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from gaussnotes.formulas.errors import DomainError
from gaussnotes.formulas.symbols import MAX_SCORE

MAX_ATOMS = 1000
GRID = np.linspace(-MAX_SCORE, MAX_SCORE, 66)
#: Each step cuts an interval with a jump into eight, until it is as narrow as a float allows.
SECTION_FRACTIONS, SECTION_STEP_COUNT = np.arange(1, 8) / 8, 16
#: The absolute error of a probability that is computed from a quantile function.
MASS_ERROR = 3e-15


@dataclass(frozen=True)
class Atoms:
    #: A standard normal score that gives each outcome.
    scores: Any
    masses: Any


def find_atoms(transform: Callable[[Any], Any]) -> Atoms | None:
    """Locate the jumps of a function of normal scores, or return None if it is continuous."""
    samples = transform(GRID)
    central = samples[np.abs(GRID) < 4]
    if len(np.unique(central)) > len(central) / 2 and np.any(central % 1):
        return None
    points, samples = GRID[None], samples[None]
    for remaining in range(SECTION_STEP_COUNT, -1, -1):
        has_jump = samples[:, :-1] != samples[:, 1:]
        low, high = points[:, :-1][has_jump], points[:, 1:][has_jump]
        at_low, at_high = samples[:, :-1][has_jump], samples[:, 1:][has_jump]
        if len(low) > MAX_ATOMS:
            if np.any(at_low % 1):
                return None
            raise DomainError(f"A discrete variable may have at most {MAX_ATOMS:,} likely values.")
        if not (remaining and len(low)):
            break
        inner = low[:, None] + (high - low)[:, None] * SECTION_FRACTIONS
        points = np.column_stack([low, inner, high])
        samples = np.column_stack([at_low, transform(inner.ravel()).reshape(inner.shape), at_high])
    edges = np.r_[-np.inf, np.sort(high), np.inf]
    ends = np.clip(edges, -MAX_SCORE, MAX_SCORE)
    return Atoms((ends[:-1] + ends[1:]) / 2, compute_normal_mass(edges[:-1], edges[1:]))


def compute_normal_mass(low: Any, high: Any) -> Any:
    """The standard normal probability of each interval, from the nearer tail."""
    upper_tail = special.ndtr(-low) - special.ndtr(-high)
    return np.where(low > 0, upper_tail, special.ndtr(high) - special.ndtr(low))
