"""Verification of one step: running its test at typical, special, wide and searched values."""

import itertools
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.errors import DivergenceError, DomainError, FormulaError
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.moments import is_piecewise
from gaussnotes.formulas.evaluator.sampling import Interval, Sampler, TrialSpec
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.results import Counterexample, Result, Unsupported, Verified
from gaussnotes.formulas.symbols import FromNoise, Integer, Real, Values
from gaussnotes.formulas.verifier import search
from gaussnotes.formulas.verifier.comparison import DoubtfulTieError, Outcome
from gaussnotes.formulas.verifier.conditions import Context, UnmetConditionError
from gaussnotes.formulas.verifier.formatting import format_location, format_trial_values
from gaussnotes.formulas.verifier.sides import UndefinedSideError, is_numerical

type Test = Callable[[Environment], Outcome]
#: Fewer conclusive trials than this never give a tick.
MIN_TRIAL_COUNT = 5
MAX_INCONCLUSIVE_COUNT = 24
MAX_REJECTED_COUNT = 400
#: How far above its lower bound a count goes, if it sizes an array or a numerical method.
MAX_ARRAY_COUNT = 12


@dataclass(frozen=True)
class Plan:
    """How many trials of each kind follow the typical ones."""

    special_count: int = 0
    #: The spread of each wide trial.
    spreads: tuple[float, ...] = ()
    search_count: int = 0
    #: The evaluation steps after which each kind of trial stops early.
    step_budget: int = 2000
    #: Whether degenerate arrays are tried even if `search_count` is 0.
    has_degenerate_trials: bool = False


# An analytic equation that holds for each combination of signs holds everywhere, so it needs few
# more trials. An inequality or a piecewise equation can fail in any small region.
EQUATION_PLAN, NUMERICAL_EQUATION_PLAN = Plan(5, (1.5, 3, 3), step_budget=800), Plan(2, (1,))
PIECEWISE_PLAN, NUMERICAL_PIECEWISE_PLAN = Plan(40, (1, 2, 4) * 8), Plan(8, (1, 1.5) * 3)
INEQUALITY_PLAN = Plan(80, (1, 1, 2, 3, 6) * 10, 160, 5000)
NUMERICAL_INEQUALITY_PLAN = Plan(16, (0.7, 1.3, 2) * 5, 30, 5000)


def _may_jump(node: ast.Node) -> bool:
    return is_piecewise(node) or node.contains(ast.Limit)


def choose_plan(node: ast.Node, *, is_inequality: bool = False) -> Plan:
    if is_inequality:
        return NUMERICAL_INEQUALITY_PLAN if is_numerical(node) else INEQUALITY_PLAN
    # A large constant may put the end of a branch, as of √(x + 1000)², far from typical values.
    if _may_jump(node) or node.largest_number > 12:
        return NUMERICAL_PIECEWISE_PLAN if is_numerical(node) else PIECEWISE_PLAN
    return NUMERICAL_EQUATION_PLAN if is_numerical(node) else EQUATION_PLAN


@dataclass
class TrialRunner:
    test: Test
    node: ast.Node
    context: Context
    plan: Plan
    #: The conclusive trials at which the test held.
    passed: list[tuple[Trial, Outcome]] = field(default_factory=list)
    failure: Counterexample | Unsupported | None = None
    #: Why the last trial that met the conditions was inconclusive.
    last_error: FormulaError | None = None
    #: The first typical trial at which only one side was defined.
    undefined: Counterexample | None = None
    #: The trials at which the sides tied, possibly through rounding alone.
    doubtful_ties: list[Trial] = field(default_factory=list)
    is_closed: bool = False
    steps: int = 0

    def __post_init__(self) -> None:
        self.sampler = Sampler(self.context.restrictions)

    def run(self) -> Result:
        self._run_typical()
        if self.undefined and not self.failure:
            if not self.passed:
                return self.undefined
            return _require_exclusion(self.undefined)
        if not self.failure and len(self.passed) < (1 if self.is_closed else MIN_TRIAL_COUNT):
            return Unsupported(f"This could not be evaluated. {self.last_error}")
        if not (self.failure or self.is_closed):
            self._run_further()
        return self.failure or self._summarize()

    def _run_typical(self) -> None:
        inconclusive_count = 0
        for number in range(MAX_REJECTED_COUNT):
            # Typical values may never meet a condition such as z > 3.
            is_rare = number >= 40 and number % 2
            error = self.run_trial(TrialSpec(number, 1 + number % 3 if is_rare else 0))
            inconclusive_count += bool(error) and not isinstance(error, UnmetConditionError)
            # Eight trials give three variables every combination of signs.
            required = 8 if len(self.sampler.signed_names) > 2 or not is_numerical(self.node) else 6
            is_done = len(self.passed) >= required or inconclusive_count > MAX_INCONCLUSIVE_COUNT
            if is_done or self.failure or self.is_closed:
                return

    def _run_further(self) -> None:
        trials = [trial for trial, _ in self.passed]
        tree = ast.And((self.node, *self.context.conditions))
        numbers = {float(number.digits) for number in tree.find_all(ast.Number)} - {float("inf")}
        if is_numerical(self.node) or any(trial.has_arrays for trial in trials):
            # |xᵢ − x̄| ≤ 3s first fails at n = 11. `trends` tries larger counts, in fewer ways.
            is_cheap_search = self.plan.search_count and not is_numerical(self.node)
            self.sampler.max_count = 30 if is_cheap_search else MAX_ARRAY_COUNT
        intervals: dict[str, Interval] = {}
        for trial in trials:
            intervals |= {n: each for n, each in trial.intervals.items() if n in trial.free}
        sizes = [*sorted(numbers)[-4:], *(3 * number for number in numbers if number > 12)]
        constants = [sign * size for size in sizes for sign in (1, -1)]
        is_search = bool(self.plan.search_count)
        kinds = (Values, FromNoise) if self.context.allows_degenerate else Values
        table = self.context.scope.table
        arrays = [n for n in trials[0].free if is_search and isinstance(table.get_entry(n), kinds)]
        specs = search.make_special_specs(intervals, constants, arrays)
        self._run_specs(itertools.islice(specs, self.plan.special_count))
        has_cases = self.node.contains(ast.Indicator, ast.Cases)
        if is_search or has_cases:
            self._run_specs(search.make_extreme_specs(trials[0], has_scalars=is_search))
        # A rank is discontinuous, and a vector equation gains solutions, at a singular matrix.
        has_rank = any(each.function == "rank" for each in self.node.find_all(ast.Apply))
        if is_search or has_rank or has_cases or self.plan.has_degenerate_trials:
            # The smallest arrays are the likeliest to be singular, and the cheapest.
            trials_by_size = sorted(trials, key=count_coordinates)
            for trial in (trials_by_size[0], trials_by_size[len(trials) // 2]):
                self._run_specs(search.make_degenerate_specs(trial))
        if has_rank or _may_jump(self.node):
            self._run_noiseless(sorted(trials, key=count_coordinates)[:: len(trials) // 2])
        self._run_specs(itertools.starmap(TrialSpec, enumerate(self.plan.spreads)))
        for objective in range(2 * bool(self.plan.search_count)):
            self._minimize_margin(objective)

    def _run_noiseless(self, trials: list[Trial]) -> None:
        """Try the outcome at which each random variable is at its median, such as x̄ = μ."""
        table = self.context.scope.table
        names = [name for name in trials[0].free if isinstance(table.get_entry(name), FromNoise)]
        if names and not self.failure:
            # With every location at 0, the data also equal a hypothesis or a prior mean.
            zeros = [name for name, each in trials[0].intervals.items() if each.low < 0 < each.high]
            overrides = dict.fromkeys(names, 0.0), dict.fromkeys(names + zeros, 0.0)
            self._run_specs(t.spec.with_overrides(each) for t in trials for each in overrides)
            if isinstance(failure := self.failure, Counterexample):
                # The outcome may have probability 0, so the formula may hold almost surely.
                self.failure = _require_exclusion(failure)

    def _run_specs(self, specs: Iterable[TrialSpec]) -> None:
        limit = self.steps + self.plan.step_budget
        for spec in specs:
            if self.failure or self.steps > limit:
                return
            self.run_trial(spec)

    def _minimize_margin(self, objective: int) -> None:
        """Climb from the trial with the least absolute margin, or the least relative one."""

        def get_margin(result: tuple[Trial, Outcome]) -> float:
            return abs(margins[objective]) if (margins := result[1].margins) else float("inf")

        def generate_specs() -> Iterable[TrialSpec]:
            generator = random.Random(objective)
            # A tie is a minimum already, so it would hide any other.
            starts = [result for result in self.passed if get_margin(result) > 1e-9] or self.passed
            best = min(starts or self.passed, key=get_margin)
            spec = None
            for _ in range(self.plan.search_count // 2):
                count = len(self.passed)
                yield spec or search.mutate_trial(best[0], generator)
                was_secant, spec = spec is not None, None
                if len(self.passed) > count:
                    latest = self.passed[-1]
                    change = get_margin(best) - get_margin(latest)
                    # Follow the secant to just beyond a margin of 0, while that helps.
                    is_sloped = change > 0 or (change < 0 and not was_secant)
                    if is_sloped and abs(factor := 1.03 * get_margin(best) / change) < 30:
                        spec = search.extrapolate_trial(best[0], latest[0], factor)
                    best = latest if change >= 0 else best

        self._run_specs(generate_specs())

    def run_trial(self, spec: TrialSpec) -> FormulaError | None:
        """Run the test once and record the outcome. Return the error if it was inconclusive."""
        trial = Trial(self.context.scope, spec, self.sampler)
        try:
            outcome = self.test(self.context.apply(Environment(trial)))
        except FormulaError as error:
            self._record_error(error, trial)
            return error
        finally:
            self.steps += trial.steps
            self.is_closed = not trial.free and spec == TrialSpec()
        mismatch = (
            outcome.mismatch
            or "A brace's label differs from what it embraces." * trial.has_wrong_label
        )
        if not mismatch:
            self.passed.append((trial, outcome))
        elif trial.caveat:
            self.failure = Unsupported(trial.caveat)
        else:
            self.failure = Counterexample(mismatch, *format_trial_values(trial))
        return None

    def _record_error(self, error: FormulaError, trial: Trial) -> None:
        if not (isinstance(error, UnmetConditionError) and self.last_error):
            self.last_error = error
        if isinstance(error, DoubtfulTieError):
            self.doubtful_ties.append(trial)
        if isinstance(error, UndefinedSideError) and _has_smallest_count(trial):
            return
        if isinstance(error, UndefinedSideError):
            self.undefined = self.undefined or Counterexample(
                str(error), *format_trial_values(trial)
            )
        elif isinstance(error, DivergenceError):
            if trial.spec.is_typical or error.is_certain:
                where = format_location(trial)
                self.failure = Unsupported(f"{error} Tried at {where}." if where else str(error))
        elif trial.spec.is_typical and not isinstance(error, DomainError):
            self.failure = Unsupported(str(error))

    def _summarize(self) -> Verified:
        table = self.context.scope.table
        library = dict.fromkeys(name for trial, _ in self.passed[:8] for name in trial.library)
        bounds = {}
        for name in dict.fromkeys(name for trial, _ in self.passed for name in trial.free):
            entry = table.get_entry(name)
            entry = entry.each if isinstance(entry, Values) else entry
            if isinstance(entry, Real) and entry.bounds:
                bounds[table.tex.get(name, name)] = entry.bounds
        return Verified(library_functions=tuple(library), bounds=bounds)


def _require_exclusion(failure: Counterexample) -> Unsupported:
    where = ", ".join(map(" = ".join, failure.sampled.items()))
    return Unsupported(f"{failure.reason} State a condition that excludes {where}.")


def count_coordinates(trial: Trial) -> int:
    return sum(map(np.size, trial.coordinates.values()))


def _has_smallest_count(trial: Trial) -> bool:
    """Dividing by n − 1 implies that n is not 1, and dividing by n − k that k is not n."""
    for name, value in trial.free.items():
        if isinstance(entry := trial.scope.table.get_entry(name), Integer):
            interval = Environment(trial, is_sampling=True).get_interval(entry)
            if value == interval.low or (isinstance(entry.high, str) and value == interval.high):
                return True
    return False


def make_joint_runner(
    tests: Sequence[Test], node: ast.Node, context: Context, plan: Plan
) -> TrialRunner:
    """A runner for neighboring steps, which then evaluate what they share once in each trial."""

    def test_all(env: Environment) -> Outcome:
        errors = []
        for test in tests:
            try:
                if (outcome := test(env)).mismatch:
                    return outcome
            except DomainError as error:  # One inconclusive step does not excuse the others.
                errors.append(error)
        if errors:
            raise max(errors, key=lambda error: isinstance(error, UndefinedSideError))
        return Outcome()

    budget = plan.step_budget * (len(tests) + 1) // 2
    return TrialRunner(test_all, node, context, replace(plan, step_budget=budget))


def run_trials(test: Test, node: ast.Node, context: Context, plan: Plan | None = None) -> Result:
    return TrialRunner(test, node, context, plan or choose_plan(node)).run()
