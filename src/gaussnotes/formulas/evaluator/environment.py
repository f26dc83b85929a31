"""The values of symbols during the evaluation of an expression."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gaussnotes.formulas import symbols
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.sampling import Interval
from gaussnotes.formulas.evaluator.table_calls import call_cached, call_vectorized
from gaussnotes.formulas.evaluator.trial import Trial
from gaussnotes.formulas.evaluator.values import Matrix, Value
from gaussnotes.formulas.symbol_table import Entry, SymbolTable
from gaussnotes.formulas.symbols import FromNoise, Function, Index, Integer, Real, Variable

# That module evaluates the parameters of a variable, so it imports this one.
lazy from gaussnotes.formulas.evaluator import variables

MAX_SIZE = 5000
MAX_BATCH = 4_000_000
#: A larger integer is passed to Python as a float, so that it cannot size an array.
MAX_INT_ARGUMENT = 1000
#: The relative error of one algebraic operation, and of one call of a table's function.
ALGEBRA_ERROR, FUNCTION_ERROR = 2e-15, 2e-14
INTEGER_TYPES = Integer, Index


@dataclass(slots=True)
class Environment:
    """A method that changes an environment returns a new one."""

    trial: Trial
    #: The values bound by a sum, an integral, a call or a condition.
    bindings: Mapping[str, Value] = field(default_factory=dict)
    #: The random variables whose distribution a condition has changed.
    changes: Mapping[str, Entry] = field(default_factory=dict)
    #: The lengths of the batch axes, innermost first.
    axes: tuple[int, ...] = ()
    #: If set, each result is perturbed by its possible error, to estimate the total error.
    perturber: np.random.Generator | None = None
    #: Whether the parameters of a random variable are being evaluated in order to sample it.
    is_sampling: bool = False
    #: For each random variable that E or P has bound, the binding that `Observed` entries use.
    observed: Mapping[str, Value | None] = field(default_factory=dict)
    _cache: dict[Any, Value] = field(default_factory=dict, init=False)
    #: The environment that this one extends, and the one name that it binds differently.
    _parent: tuple[Environment, str] | None = field(default=None, init=False)

    @property
    def table(self) -> SymbolTable:
        return self.trial.scope.table

    def get_entry(self, name: str) -> Entry | None:
        table = self.trial.scope.table
        if name in table.aliases:
            name = table.resolve(name)
        if name in self.changes:
            return self.changes[name]
        return (self.is_sampling and table.replaced.get(name)) or table.entries.get(name)

    def is_fixed(self, name: str) -> bool:
        return name in self.bindings or name in self.trial.scope.given

    def with_binding(self, name: str, value: Value) -> Environment:
        name = self.table.resolve(name)
        entry = self.get_entry(name)
        if isinstance(entry, tuple):
            if values.get_shape(value) != (len(entry),):
                raise FormulaError(f"`{self.table.tex[name]}` stands for {len(entry)} numbers.")
            env = self
            for index, part in enumerate(entry):
                env = env.with_binding(part, value.array[..., index][()])
            return env
        # A size of 1 makes a scalar of a vector, and a vector of a matrix.
        shape = entry.shape if isinstance(entry, Variable) else ()
        if shape and (missing := len(shape) - values.get_rank(value)) > 0:
            value = Matrix(np.asarray(values.to_array(value))[..., *[None] * missing], len(shape))
        observed = self.observed
        if name in observed:
            observed = {other: each for other, each in observed.items() if other != name}
        bindings = {**self.bindings, name: value}
        env = Environment(
            self.trial, bindings, self.changes, self.axes, self.perturber, False, observed
        )
        if observed is self.observed and not self.is_sampling:
            env._parent = self, name
        return env

    def with_assumption(self, name: str) -> Environment:
        """Apply the changes that the table declares for assuming or setting this symbol."""
        env = self
        for changed, entry in self.table.assumptions.get(self.table.resolve(name), {}).items():
            if isinstance(entry, Function):
                env = env.with_binding(changed, self.call_function(entry))
            else:
                env = replace(env, changes={**env.changes, changed: entry})
        return env

    def add_batch_axis(self, array: Any) -> tuple[Environment, Any]:
        """Add a first batch axis, and reshape `array` so that its first axis is that one."""
        if len(array) * math.prod(self.axes) > MAX_BATCH:
            raise FormulaError("Too many integrals, derivatives or expectations are nested here.")
        reshaped = np.reshape(array, (len(array), *[1] * len(self.axes), *np.shape(array)[1:]))
        axes = len(array), *self.axes
        env = Environment(
            self.trial,
            self.bindings,
            self.changes,
            axes,
            self.perturber,
            self.is_sampling,
            self.observed,
        )
        return env, reshaped

    def broadcast_value(self, value: Value) -> Any:
        """Return the array of `value` with every batch axis, the first at its full length."""
        shape = values.get_batch_shape(value)
        if len(shape) == len(self.axes) and shape[0] == self.axes[0]:
            return values.to_array(value)
        shape = np.broadcast_shapes(shape, (self.axes[0], *[1] * len(self.axes[1:])))
        return np.broadcast_to(values.to_array(value), shape + values.get_shape(value))

    def add_error(self, array: Any, error: Any) -> Any:
        """Add a random absolute error of about this size, when estimating errors."""
        if self.perturber is None:
            return array
        return array + values.zero_nonfinite(error) * self.perturber.standard_normal(
            np.shape(array)
        )

    def perturb_value(self, value: Value, error: float, *, may_round_to_one: bool = False) -> Value:
        """Add a random relative error, when estimating errors. Small integers are exact."""
        if self.perturber is None or isinstance(value, values.ScaledIdentity):
            return value
        if isinstance(value, float):
            is_exact = value.is_integer() and abs(value) < 1e9
            if is_exact and not (may_round_to_one and abs(value) == 1):
                return value
            return value * (1 + error * self.perturber.standard_normal())
        array = values.to_array(value)
        is_exact = (array == np.rint(array)) & (np.abs(array) < 1e9)
        if may_round_to_one:
            is_exact &= np.abs(array) != 1
        if is_exact.all():
            return value
        noise = self.perturber.standard_normal(np.shape(array))
        if values.is_symmetric(value):
            noise = (noise + np.swapaxes(noise, -1, -2)) / 2
        return values.with_rank(array * (1 + error * noise * ~is_exact), values.get_rank(value))

    def get_value(self, name: str) -> Value:
        table = self.trial.scope.table
        if name in table.aliases:
            name = table.resolve(name)
        if name in self.bindings:
            return self.bindings[name]
        if (value := self._cache.get(name)) is None:
            owner = self._find_owner(name) if self._parent else self
            if (value := owner._cache.get(name)) is None:
                value = owner._cache[name] = owner._compute_value(name)
            self._cache[name] = value
        return value

    def get_value_at(self, name: str, arguments: Mapping[str, Value]) -> Value:
        """The value of `name` with `arguments` bound. A sum repeats these, so they are cached."""
        key, owner = None, self
        if all(isinstance(value, float) for value in arguments.values()):
            key, owner = (name, *arguments.items()), self._find_owner(name, arguments)
            if (value := owner._cache.get(key)) is not None:
                return value
        inner = owner
        if key and all(self.bindings.get(slot) is value for slot, value in arguments.items()):
            inner = self  # As in a sum over i of xᵢ, each slot has its argument already.
        else:
            for slot, argument in arguments.items():
                inner = inner.with_binding(slot, argument)
        value = inner.get_value(name)
        if key:
            owner._cache[key] = value
        return value

    def compute_once[T](self, key: tuple[object, ...], compute: Callable[[], T]) -> T:
        """Cache a result that the steps of a formula share. Perturbations stay independent."""
        if self.perturber is not None:
            return compute()
        if (result := self._cache.get(key)) is None:
            result = self._cache[key] = compute()
        return result

    def _find_owner(self, name: str, overridden: Container[str] = ()) -> Environment:
        """The outermost environment in which `name` has the value that it has in this one."""
        env, dependencies = self, self.trial.scope.table.get_value_dependencies(name)
        while env._parent:
            parent, bound = env._parent
            if bound in dependencies and bound not in overridden:
                break
            env = parent
        return env

    def _compute_value(self, name: str) -> Value:
        trial, entry = self.trial, self.get_entry(name)
        if name in trial.scope.given:
            value = trial.scope.given[name]
            if isinstance(entry, symbols.Constant) and entry.library:
                trial.library.setdefault(entry.library)
        elif isinstance(entry, Function):
            value = self._get_function_environment(name, entry).call_function(entry)
        elif isinstance(entry, tuple):
            value = values.stack_column([self.get_value(part) for part in entry])
        elif entry is None:
            raise self.table.make_unknown_symbol_error(name)
        else:
            value = variables.sample_variable(name, entry, self)
            if not self.is_sampling:
                trial.free.setdefault(name, value)
        if not self.is_sampling:
            trial.accessed.setdefault(name, value)
        return value

    def _get_function_environment(self, name: str, function: Function) -> Environment:
        if name in self.table.data_symbols:
            return replace(self, bindings={})
        if self.observed and isinstance(function, symbols.Observed):
            merged = {**self.bindings, **self.observed}
            bindings = {other: value for other, value in merged.items() if value is not None}
            return replace(self, bindings=bindings, observed={})
        return self

    def get_argument(self, name: str) -> Value:
        """Return a value as Python expects it, with an `Integer` or an `Index` as an int."""
        value = self.get_value(name)
        if isinstance(value, float) and isinstance(self.get_entry(name), INTEGER_TYPES):
            number = float(value)  # NumPy's scalars round slowly.
            if abs(number) <= MAX_INT_ARGUMENT and abs(number - round(number)) < 1e-11:
                return round(number)
            if self.trial.spec.is_typical and value.is_integer():
                return int(value)
        if isinstance(value, Matrix):
            self.trial.has_arrays = True
        return value if self.perturber is None else self.perturb_value(value, ALGEBRA_ERROR)

    def call_function(self, function: Function) -> Value:
        trial = self.trial
        if function.library and not self.is_sampling:
            trial.library.setdefault(function.library)
        arguments = [self.get_argument(parameter) for parameter in function.parameters]
        if int in map(type, arguments) and 2 in map(values.get_rank, arguments):
            for index, parameter in enumerate(function.parameters):
                if type(arguments[index]) is int:
                    arguments[index] = self._attach_size(parameter, arguments[index])
        value = call_cached(function, arguments, trial, is_repeated=self.perturber is None)
        trial.steps += 3
        if isinstance(value, Matrix):
            trial.has_arrays = True
        elif isinstance(value, float) and value and any(isinstance(a, float) for a in arguments):
            trial.record_saturation(value)
        if self.perturber is None:
            return value
        # A 1 in an array may be a label. An element that is taken from it is perturbed then.
        may_round = bool(arguments) and not isinstance(value, Matrix)
        return self.perturb_value(value, FUNCTION_ERROR, may_round_to_one=may_round)

    def _attach_size(self, name: str, argument: Value) -> Value:
        if isinstance(entry := self.get_entry(name), Index):
            argument = symbols.SizedIndex(argument)
            (argument.last,) = self.get_sizes((entry.last,))
        return argument

    def get_sizes(self, names: tuple[str, ...]) -> tuple[int, ...]:
        if not names:
            return ()
        if names in self._cache:
            return self._cache[names]  # type: ignore[no-any-return]
        if self._parent and len(names) == 1 and (owner := self._find_owner(*names)) is not self:
            return owner.get_sizes(names)
        sizes = [values.round_if_close(values.to_array(self.get_value(name))) for name in names]
        if not all(
            isinstance(n, (float, int)) and 1 <= n <= MAX_SIZE and n % 1 == 0 for n in sizes
        ):
            raise DomainError(f"The size of a sample must be an integer from 1 to {MAX_SIZE:,}.")
        self.trial.has_arrays = True
        self._cache[names] = shape = tuple(map(int, sizes))
        return shape

    def get_interval(self, entry: Real | Index) -> Interval:
        """The declared domain of a scalar variable."""
        if isinstance(entry, Index):
            return Interval(1, self.get_sizes((entry.last,))[0], is_integer=True)
        low, high = self._evaluate_bound(entry.low), self._evaluate_bound(entry.high)
        return Interval(low, high, entry.is_open, entry.is_open, isinstance(entry, Integer))

    def _evaluate_bound(self, bound: float | str | Function) -> float:
        value = self.call_function(bound) if isinstance(bound, Function) else bound
        value = self.get_value(value) if isinstance(value, str) else value
        if getattr(value, "ndim", 0):
            raise FormulaError("The bound of a variable's domain cannot be varied here.")
        return float(value)

    def transform_noise(self, source: FromNoise, noise: Value) -> Value:
        arguments = [self.get_argument(name) for name in source.function.parameters]
        if source.function.library and not self.is_sampling:
            self.trial.library.setdefault(source.function.library)
        return call_vectorized(source.make, [noise, *arguments], self.trial.vectorized_ranks)
