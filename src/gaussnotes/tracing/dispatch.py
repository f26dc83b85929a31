"""Calling a NumPy, SciPy or built-in function on tracers.

The real function runs on the concrete values, so it decides the errors, dtypes and aliasing. Its
handler builds the same result from primitives.
"""

import inspect
from collections.abc import Callable, Hashable
from copy import copy
from functools import cache
from typing import Any

import numpy as np

from gaussnotes.tracing import tracer
from gaussnotes.tracing.functions import elementwise, get_handlers, writes
from gaussnotes.tracing.functions.primitives import Array, Handler, cast
from gaussnotes.tracing.remedies import describe_unsupported, find_remedy
from gaussnotes.tracing.tape import ACTIVE_TAPE, MAX_VARIANTS, TracingError
from gaussnotes.tracing.tracer import Tracer, Value, get_concrete_value, lift_array, map_leaves

get_signature = cache(inspect.signature)
#: Functions whose `dtype` converts the intermediate values too, which a handler does not do.
COMPUTED_IN_DTYPE = frozenset(
    {"arange", "cumprod", "cumsum", "mean", "nanmean", "nansum", "prod", "sum", "trace"}
)
#: Functions whose handlers sum or multiply integers with no elementwise step that checks the range.
MAY_OVERFLOW = frozenset(
    {"convolve", "cumprod", "cumsum", "dot", "einsum", "inner", "matmul", "matrix_power", "nansum"}
    | {"prod", "sum", "tensordot", "trace", "vecdot"}
)


def has_handler(function: Any) -> bool:
    tables = (elementwise.PRIMITIVES, writes.HANDLERS, get_handlers())
    return isinstance(function, Hashable) and any(function in table for table in tables)


def call_function(function: Any, /, *arguments: Any, **options: Any) -> Value:
    """`function(*arguments, **options)`, where the arguments may contain tracers."""
    arguments = map_leaves(_lift_if_seen, arguments)
    tracers = tracer.find_tracers((arguments, tuple(options.values())))
    is_constant = not tracer.get_inputs(*tracers)
    if options.get("out") is not None:
        return writes.write_output(function, arguments, options)
    is_plain_call = not options and len(arguments) == getattr(function, "nin", len(arguments))
    if function in elementwise.PRIMITIVES and is_plain_call:
        return elementwise.apply_primitive(function, *arguments)
    if function in writes.HANDLERS:
        return writes.HANDLERS[function](*arguments, **options)
    handler = get_handlers().get(function)
    if handler is None:
        return call_untraced(function, *arguments, **options)
    concrete_options = {name: get_concrete_value(value) for name, value in options.items()}
    expected = _to_callable(function)(*get_concrete_value(arguments), **concrete_options)

    def trace(*arguments: Any) -> Value:
        if not is_constant or tracer.get_inputs(*arguments):
            return _call_handler(function, handler, arguments, options)
        return _trace_constant(function, handler, arguments, options, expected)

    base = arguments[0] if arguments else None
    if isinstance(base, Tracer) and isinstance(expected, np.ndarray) and expected is base.value:
        return base
    result = _match_result(function, trace(*arguments), expected)
    if isinstance(base, Tracer) and isinstance(base.value, np.ndarray):
        _link_views(result, base, lambda x: call_function(function, x, *arguments[1:], **options))
    return result


def call_untraced(function: Any, /, *arguments: Any, **options: Any) -> Value:
    """Call a function that has no handler, on copies of the values, and keep any writes to them.

    That needs constants, or inputs with so few values that each can have its own variant.
    """
    tape = ACTIVE_TAPE.get()
    if inputs := tracer.get_inputs(*tracer.find_tracers((arguments, tuple(options.values())))):
        if not tape or tape.count_values(inputs) > MAX_VARIANTS or find_remedy(function)[1]:
            raise TracingError(describe_unsupported(function))
        tape.fix_inputs(inputs)
    copies: list[tuple[Tracer, Any]] = []

    def copy_value(leaf: Any) -> Any:
        if not isinstance(leaf, Tracer):
            return leaf
        copies.append((leaf, copy(leaf.value)))
        return copies[-1][1]

    options = {name: map_leaves(copy_value, value) for name, value in options.items()}
    arguments = map_leaves(copy_value, arguments)
    token = ACTIVE_TAPE.set(None)
    try:
        result = _to_callable(function)(*arguments, **options)
    finally:
        ACTIVE_TAPE.reset(token)
    for original, value in copies:
        if not np.array_equal(value, original.value, equal_nan=True):
            original.assign(value)
    return result


def _to_callable(function: Any) -> Any:
    if inspect.isgetsetdescriptor(function):
        return lambda array: function.__get__(np.asarray(array))
    if (
        getattr(function, "__objclass__", None) is np.ndarray
    ):  # A NumPy scalar has the same methods.
        return lambda a, *rest, **options: getattr(_to_numpy(a), function.__name__)(
            *rest, **options
        )
    return function


def _to_numpy(value: Any) -> Any:
    return value if isinstance(value, np.ndarray) else np.asarray(value)[()]


def _lift_if_seen(leaf: Any) -> Any:
    tape = ACTIVE_TAPE.get()
    return lift_array(leaf) if tape and id(leaf) in tape.lifted else leaf


def _call_handler(function: Any, handler: Handler, arguments: Any, options: dict[str, Any]) -> Any:
    signature = get_signature(handler)
    is_narrowing = np.dtype(options.get("dtype")).kind in "iub"
    if is_narrowing and function.__name__ in COMPUTED_IN_DTYPE:
        operands = arguments if function is np.arange else arguments[:1]
        if any(tracer.get_kind(operand) == "f" for operand in operands):
            raise TracingError(
                f"`{function.__name__}` can't convert floats that follow a control by its dtype. "
                "Convert the operands or the result with .astype(int)."
            )
    # The real result already has the dtype.
    options = {name: value for name, value in options.items() if name != "dtype"}
    try:
        bound = signature.bind(*arguments, **options)
    except TypeError:
        parameters = ", ".join(signature.parameters)
        message = (
            f"`{function.__name__}` takes only ({parameters}) on values that follow a control."
        )
        raise TracingError(message) from None
    for name, value in bound.arguments.items():
        if signature.parameters[name].annotation is Array and value is not None:
            bound.arguments[name] = tracer.to_array(value)
    result = handler(*bound.args, **bound.kwargs)
    # Every other function truncates towards zero.
    return np.floor(result) if is_narrowing and function is np.linspace else result


def _trace_constant(
    function: Any, handler: Handler, arguments: Any, options: Any, expected: Any
) -> Any:
    """An expression for a constant result, if there is a correct one; else the result itself."""
    parts = expected if isinstance(expected, tuple | list) else [expected]
    if not ACTIVE_TAPE.get() or not any(_is_large_array(part) for part in parts):
        return expected
    try:
        result = _call_handler(function, handler, arguments, options)
        actual = get_concrete_value(list(result) if parts is expected else [result])
        for part, expected_part in zip(actual, parts, strict=True):
            if np.shape(part) != np.shape(expected_part):
                return expected
            if not np.allclose(part, expected_part, rtol=1e-12, atol=0, equal_nan=True):
                return expected
    except TracingError, TypeError, ValueError:
        return expected
    return result


def _is_large_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.size > 8 and tracer.is_traceable(value)


def _match_result(function: Any, result: Any, expected: Any) -> Any:
    """New tracers with the nodes of `result`, and the values and container types of `expected`."""
    if result is expected and not isinstance(result, tuple):
        return lift_array(result)
    if isinstance(expected, tuple | list):
        result = list(result)
        parts = [_match_result(function, *pair) for pair in zip(result, expected, strict=True)]
        return tracer.rebuild_sequence(expected, parts)
    if not isinstance(result, Tracer) or not (result.inputs or _is_large_array(expected)):
        return Tracer(None, expected) if _can_lift(expected) else expected
    elementwise.require_traceable(expected)
    if np.shape(result.value) != np.shape(expected):
        raise TracingError(describe_unsupported(function))
    if type(expected) is int and tracer.get_kind(result) == "f":
        # Python's integers don't overflow as an int64 does. Adding 0 removes a negative zero.
        return Tracer(tracer.get_node(np.trunc(result) + 0), expected)
    if (
        getattr(function, "__name__", "") in MAY_OVERFLOW
        and type(expected) is not int
        and tracer.get_kind(expected) == "i"
    ):
        result = tracer.bind_primitive("int64", lambda x: x, result)
    return Tracer(tracer.get_node(cast(result, tracer.get_kind(expected))), expected)


def _can_lift(value: Any) -> bool:
    return type(value) is np.ndarray and tracer.is_traceable(value) and bool(ACTIVE_TAPE.get())


def _link_views(result: Any, base: Tracer, project: Callable[[Value], Any]) -> None:
    if isinstance(result, tuple | list):
        for index, part in enumerate(result):
            if isinstance(part, Tracer):
                _link_views(part, base, lambda x, index=index: project(x)[index])  # type: ignore[misc]
    elif isinstance(result, Tracer) and np.may_share_memory(result.value, base.value):
        result.set_base(base, project)
