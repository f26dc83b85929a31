"""The mutable record of one trial: what was sampled, accessed and computed."""

from dataclasses import dataclass, field
from typing import Any

from gaussnotes.formulas.errors import FormulaError
from gaussnotes.formulas.evaluator.sampling import Interval, Sampler, TrialSpec
from gaussnotes.formulas.evaluator.values import Value
from gaussnotes.formulas.scope import Scope

MAX_STEPS = 300_000
NUMBERS_PER_STEP = 1000


@dataclass(slots=True)
class Trial:
    scope: Scope
    spec: TrialSpec = field(default_factory=TrialSpec)
    sampler: Sampler = field(default_factory=Sampler)
    #: The absolute margin within which the sides of a comparison are equal.
    tie_tolerance: float = 0
    #: The variables that were accessed and have no given value.
    free: dict[str, Value] = field(default_factory=dict)
    #: Every symbol that was accessed, with its first value.
    accessed: dict[str, Value] = field(default_factory=dict)
    #: The qualified names of the gaussnotes functions that were called.
    library: dict[str, None] = field(default_factory=dict)
    #: Each sampled variable's value as `TrialSpec.overrides` holds it, and each scalar's interval.
    coordinates: dict[str, Any] = field(default_factory=dict)
    intervals: dict[str, Interval] = field(default_factory=dict)
    steps: int = 0
    #: Whether the cost of the evaluation grows with an integer, through an array or a loop.
    has_arrays: bool = False
    #: Whether a function came within rounding error of 0 or 1, as Φ(9) does.
    is_saturated: bool = False
    #: Whether a brace's label differed from the expression that it labels.
    has_wrong_label: bool = False
    #: Why a mismatch would be no evidence that the formula is false.
    caveat: str = ""
    samples: dict[tuple[Any, ...], Value] = field(default_factory=dict)
    #: The environment in which the parameters of variables are evaluated.
    origin: Any = None
    #: Whether each call of a table's function must run, so that its underflows are seen.
    bypasses_cache: bool = False
    vectorized_ranks: dict[Any, int] = field(default_factory=dict)

    def consume_step_budget(self, number_count: int) -> None:
        """Count one step, or the equivalent number for an operation on many numbers."""
        self.steps += 1 + number_count // NUMBERS_PER_STEP
        if self.steps > MAX_STEPS:
            raise FormulaError(f"This takes more than {MAX_STEPS:,} steps to evaluate.")

    def record_saturation(self, value: Value) -> None:
        if (
            isinstance(value, float)
            and not 1e-12 <= abs(value) <= 1 - 1e-12
            and abs(value) < 1 + 1e-12
        ):
            self.is_saturated = True
