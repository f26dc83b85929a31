"""Python's built-in functions and `math`, and the parts of NumPy that are not plain functions."""

import math
import operator
from collections.abc import Callable, Hashable
from functools import partial, reduce
from typing import Any

from gaussnotes import special
from gaussnotes.tracing import tracer
from gaussnotes.tracing.functions.elementwise import make_binary, make_unary
from gaussnotes.tracing.functions.primitives import Handler, get_length, get_ndim, to_lengths
from gaussnotes.tracing.tape import TracingError
from gaussnotes.tracing.tracer import Tracer, Value, bind_primitive, get_concrete_value, to_array
from gaussnotes.tracing.untyped import np
from gaussnotes.validation import require

#: The factorials that a float64 holds exactly.
EXACT_FACTORIALS = tuple(float(math.factorial(n)) for n in range(23))
#: A binomial coefficient with more factors than this exceeds 2⁵³.
MAX_EXACT_FACTOR_COUNT = 28


def round_number(number: Value, ndigits: Value = None) -> Value:
    if ndigits is None:
        return np.rint(number * 1.0)
    if isinstance(get_concrete_value(number), np.generic):
        return np.round(number, ndigits)
    return bind_primitive("round", round, number, ndigits)


def _is_variable_array(value: Any) -> bool:
    return isinstance(value, Tracer) and bool(value.inputs) and value.ndim > 0


def _get_len(value: Any) -> Value:
    return get_length(value, 0) if _is_variable_array(value) else len(value)


def _compute_sum(iterable: Any, /, start: Any = 0) -> Value:
    return start + np.sum(iterable, 0) if _is_variable_array(iterable) else sum(iterable, start)


def _find_extremum(function: Any, /, *items: Any, **options: Any) -> Value:
    if not options and len(items) == 1 and _is_variable_array(items[0]):
        values = items[0]
        if tracer.get_kind(values) == "f":  # Python skips a NaN, unless it is the first item.
            values = np.where(np.isnan(values), values[0], values)
        return (np.max if function is max else np.min)(values, 0)
    candidates = list(items[0] if len(items) == 1 else items)
    if options or not any(isinstance(item, Tracer) for item in candidates):
        return function(candidates, **options)

    def select(best: Value, item: Value) -> Value:
        is_better = item > best if function is max else item < best
        value = function(get_concrete_value((best, item)))
        if tracer.get_kind(best) != tracer.get_kind(item):
            value = float(value)
        return bind_primitive("where", lambda *_: value, is_better, item, best)

    return reduce(select, candidates)


def _test_truth(function: Any, iterable: Any) -> Value:
    if _is_variable_array(iterable):
        return (np.all if function is all else np.any)(iterable)
    return function(iterable)


def _sort_items(iterable: Any, /, **options: Any) -> Value:
    items = iterable if isinstance(iterable, Tracer) else list(iterable)
    is_traced = isinstance(items, Tracer) or any(isinstance(item, Tracer) for item in items)
    if "key" in options or not is_traced or get_ndim(items) != 1:
        return sorted(items, **options)
    items = to_array(items)
    if tracer.get_kind(items) == "f":
        require(~np.isnan(items), "`sorted` has no defined order for NaN. Use np.sort.")
    return list(np.sort(items)[:: -1 if options.get("reverse") else 1])


def _is_instance(value: Any, classes: Any) -> bool:
    return isinstance(value, classes) or (
        isinstance(value, Tracer) and isinstance(value.value, classes)
    )


def _draw_normal(generator: Any, loc: Value = 0.0, scale: Value = 1.0, size: Value = None) -> Value:
    return loc + scale * generator.standard_normal(_get_draw_shape(size, loc, scale))


def _draw_uniform(generator: Any, low: Value = 0.0, high: Value = 1.0, size: Value = None) -> Value:
    return low + (high - low) * generator.random(_get_draw_shape(size, low, high))


def _get_draw_shape(size: Value, first: Value, second: Value) -> Any:
    shape = np.shape(first + second) if size is None else size
    return tuple(map(operator.index, to_lengths(shape))) or None


def _create_polynomial(coefficients: Value) -> Any:
    is_traced = tracer.get_inputs(*tracer.find_tracers(coefficients))
    if is_traced:
        return partial(np.polyval, to_array(coefficients))
    return np.poly1d(get_concrete_value(coefficients))


def _apply_along_axis(func1d: Any, axis: int, arr: Value, *arguments: Any) -> Value:
    if get_ndim(arr) != 2:
        raise TracingError("In a figure, np.apply_along_axis takes a two-dimensional array.")
    results = [func1d(lane, *arguments) for lane in np.moveaxis(arr, axis, 1)]
    return np.stack(results, axis=-1 if axis % 2 == 0 else 0)


def concatenate_items(joiner: Any, key: Any) -> Value:
    """`np.c_[...]` or `np.r_[...]`."""
    items = key if isinstance(key, tuple) else (key,)
    if not tracer.get_inputs(*tracer.find_tracers(items)):
        return tracer.lift_array(joiner[get_concrete_value(key)])
    return (np.column_stack if joiner is np.c_ else np.hstack)([to_array(x) for x in items])


def find_replacement(function: Any) -> Callable[..., Any] | None:
    """What instrumented code calls in place of a function whose arguments may be any objects."""
    owner: Any = getattr(function, "__self__", None)
    if isinstance(owner, np.random.Generator | np.random.RandomState):
        draws: dict[Any, Handler] = {owner.normal: _draw_normal, owner.uniform: _draw_uniform}
        if draw := draws.get(function):
            return lambda *a, **k: draw(owner, *map(to_array, a[:2]), *a[2:], **k)
    return REPLACEMENTS.get(function) if isinstance(function, Hashable) else None


def compute_log_binomial(n: Value, k: Value) -> Value:
    return special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)


def compute_gamma(x: Value) -> Value:
    sign = np.where((x < 0) & (np.floor(x) % 2 == 1), -1, 1)
    is_tabulated = (x == np.floor(x)) & (x > 0) & (x <= len(EXACT_FACTORIALS))
    exact = to_array(EXACT_FACTORIALS)[np.where(is_tabulated, x - 1, 0).astype(int)]
    return np.where(is_tabulated, exact, sign * np.exp(special.gammaln(x)))


def compute_binomial(n: Value, k: Value) -> Value:
    """Exact up to 2⁵³, which the exponential of a logarithm is not."""
    n, k = n * 1.0, k * 1.0
    factor_count, exact = np.minimum(k, n - k), 1.0
    for index in range(1, MAX_EXACT_FACTOR_COUNT + 1):
        factor = np.where(index <= factor_count, n - (index - 1), index)
        # This is exact * factor / index, with no intermediate value above the result.
        exact = exact // index * factor + exact % index * factor / index
    is_exact = (n == np.floor(n)) & (k == np.floor(k)) & (factor_count <= MAX_EXACT_FACTOR_COUNT)
    result = np.where(is_exact, exact, np.exp(compute_log_binomial(n, k)))
    return np.where((k >= 0) & (k <= n), result, 0)


def bind_scalar(name: Any, function: Any) -> Handler:
    return lambda x: bind_primitive(name, function, x)


REPLACEMENTS: dict[Any, Callable[..., Any]] = {
    len: _get_len,
    sum: _compute_sum,
    max: partial(_find_extremum, max),
    min: partial(_find_extremum, min),
    all: partial(_test_truth, all),
    any: partial(_test_truth, any),
    sorted: _sort_items,
    isinstance: _is_instance,
    np.poly1d: _create_polynomial,
    np.apply_along_axis: _apply_along_axis,
}
# fmt: off
_MATH_UFUNCS: dict[Any, Handler] = {
    math.sqrt: np.sqrt, math.exp: np.exp, math.expm1: np.expm1, math.log10: np.log10,
    math.log2: np.log2, math.log1p: np.log1p, math.sin: np.sin, math.cos: np.cos, math.tan: np.tan,
    math.asin: np.arcsin, math.acos: np.arccos, math.atan: np.arctan, math.sinh: np.sinh,
    math.cosh: np.cosh, math.tanh: np.tanh, math.atanh: np.arctanh, math.floor: np.floor,
    math.ceil: np.ceil, math.trunc: np.trunc, math.fabs: np.abs, math.radians: np.radians,
    math.degrees: np.degrees, math.isnan: np.isnan, math.isinf: np.isinf,
    math.isfinite: np.isfinite, math.lgamma: special.gammaln, math.gamma: compute_gamma,
    math.factorial: lambda n: compute_gamma(n + 1),
}
_MATH_BINARY: dict[Any, Handler] = {
    math.atan2: np.arctan2, math.hypot: np.hypot, math.pow: np.float_power,
    math.comb: compute_binomial,
}
# fmt: on
HANDLERS: dict[Any, Handler] = {
    **{key: make_unary(function) for key, function in _MATH_UFUNCS.items()},
    **{key: make_binary(function) for key, function in _MATH_BINARY.items()},
    # The dispatcher casts the result to the real one's type.
    **dict.fromkeys([int, float, bool, np.float64, np.int64, np.intp], lambda x: x),
    np.ndarray.item: lambda a: np.reshape(a, ()) if get_ndim(a) else a,
    np.ndarray.tolist: lambda a: a,
    round: round_number,
    math.erf: bind_scalar("erf", math.erf),
    math.erfc: bind_scalar("erfc", math.erfc),
    math.log: lambda x, base=None: np.log(x * 1.0) if base is None else np.log(x) / np.log(base),
}
