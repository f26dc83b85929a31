"""Operators and elementwise functions. The interpreter has one dtype, so the steps depend on it."""

import operator
from typing import Any

from gaussnotes import special
from gaussnotes.tracing import tracer
from gaussnotes.tracing.functions.primitives import Array, Handler, is_plain
from gaussnotes.tracing.ir import PrimitiveName
from gaussnotes.tracing.tape import TracingError
from gaussnotes.tracing.tracer import Tracer, Value, bind_primitive, get_concrete_value, get_kind
from gaussnotes.tracing.untyped import np
from gaussnotes.validation import require

# fmt: off
UFUNC_NAMES: tuple[PrimitiveName, ...] = (
    "add", "subtract", "multiply", "divide", "power", "remainder", "floor_divide", "minimum",
    "maximum", "hypot", "arctan2", "negative", "absolute", "sqrt", "square", "exp", "log", "log1p",
    "expm1", "log10", "log2", "cbrt", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh",
    "cosh", "tanh", "arcsinh", "arccosh", "arctanh", "floor", "ceil", "trunc", "rint", "sign",
    "fmod", "less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "logical_and",
    "logical_or", "logical_not", "bitwise_and", "bitwise_or", "bitwise_xor", "isfinite", "isnan",
)
SPECIAL_NAMES: tuple[PrimitiveName, ...] = (
    "ndtr", "ndtri", "log_ndtr", "gammaln", "stdtr", "stdtrit", "betainc", "betaincc", "betaincinv",
    "betainccinv", "gammainc", "gammaincc", "gammaincinv", "gammainccinv",
)
PRIMITIVES: dict[Any, PrimitiveName] = {
    **{getattr(np, name): name for name in UFUNC_NAMES},
    **{getattr(special, name): name for name in SPECIAL_NAMES},
    np.fabs: "absolute", np.float_power: "power", abs: "absolute", operator.abs: "absolute",
    operator.add: "add", operator.sub: "subtract", operator.mul: "multiply",
    operator.truediv: "divide", operator.floordiv: "floor_divide", operator.mod: "remainder",
    operator.pow: "power", operator.neg: "negative", operator.lt: "less", operator.le: "less_equal",
    operator.gt: "greater", operator.ge: "greater_equal", operator.eq: "equal",
    operator.ne: "not_equal", operator.and_: "bitwise_and", operator.or_: "bitwise_or",
    operator.xor: "bitwise_xor",
}
BOOLEAN_PRIMITIVES: dict[PrimitiveName, PrimitiveName] = {
    "add": "logical_or", "multiply": "logical_and", "bitwise_and": "logical_and",
    "bitwise_or": "logical_or", "bitwise_xor": "not_equal",
}
# fmt: on
DIVISIONS = ("floor_divide", "remainder", "fmod")
# On floats these can give a negative zero, or a result that would overflow an int64.
INEXACT_ON_INTEGERS = (*DIVISIONS, "add", "subtract", "multiply", "negative", "power", "square")
# These turn a rounding error in an operand's last digits into a wrong result.
NEED_EXACT_INTEGERS = (*DIVISIONS, "bitwise_and", "bitwise_or", "bitwise_xor")


def apply_primitive(function: Any, *operands: Value) -> Value:
    """Call one of `PRIMITIVES`."""
    name = PRIMITIVES[function]
    result = function(*get_concrete_value(operands))
    if isinstance(result, list | tuple | str):  # `[0] * n` repeats a sequence.
        return function(*(operator.index(x) if isinstance(x, Tracer) else x for x in operands))
    if any(x is None or isinstance(x, str) for x in operands):
        return result
    operands = tuple(
        tracer.to_array(x) if isinstance(x, list | tuple | range) else x for x in operands
    )
    if not tracer.get_inputs(*operands) and not tracer.is_traceable(result):
        return result
    require_traceable(result)
    kind = get_kind(result)
    if kind == "b":
        _require_float64_comparison(get_concrete_value(operands))
    if kind == "i" and name in NEED_EXACT_INTEGERS:
        _require_exact_integers(operands)
    if name == "power" and is_plain(operands[1], 2):
        name, operands = "square", operands[:1]
    if kind == "b":
        name = BOOLEAN_PRIMITIVES.get(name, name)

    def bind(name: PrimitiveName, *operands: Value) -> Value:
        return bind_primitive(name, lambda *_: result, *operands)

    traced = bind(name, *operands)
    if kind != "i" or name not in INEXACT_ON_INTEGERS or not isinstance(traced, Tracer):
        return traced
    if isinstance(result, int):  # Python's integers don't overflow.
        return traced if name in ("add", "subtract") else bind("add", traced, 0)
    if name in DIVISIONS and (isinstance(operands[1], Tracer) or not np.all(operands[1])):
        traced = bind("where", operands[1], traced, 0)
    return bind("int64", traced)


def _require_float64_comparison(values: tuple[Any, ...]) -> None:
    """NumPy rounds a Python float to the dtype of a float32 array before it compares them."""
    if any(getattr(value, "dtype", None) in (np.float16, np.float32) for value in values):
        require_traceable(np.zeros((), np.result_type(*values)))


def _require_exact_integers(operands: tuple[Value, ...]) -> None:
    message = "An integer exceeds 2⁵³, so its last digits are not known in the browser."
    for operand in operands:
        if isinstance(operand, Tracer) and operand.inputs:
            require(np.logical_not(abs(operand) > 2.0**53), message)


def require_traceable(value: Any) -> None:
    if not tracer.is_traceable(value):
        raise TracingError(
            f"A value that follows a control has the dtype {np.asarray(value).dtype}, but must be "
            "bool, int64 or float64. Convert the operands with .astype(float)."
        )


def where(condition: Array, x: Array = None, y: Array = None) -> Value:
    if x is None:
        return np.nonzero(condition)
    return bind_primitive("where", np.where, condition, x, y)


def invert(x: Array) -> Value:
    is_boolean = get_kind(x) == "b" and not isinstance(get_concrete_value(x), bool)
    return np.logical_not(x) if is_boolean else -1 - x  # Python inverts its own bool as an int.


def clip(a: Array, a_min: Array = None, a_max: Array = None, **bounds: Value) -> Value:
    low, high = bounds.get("min", a_min), bounds.get("max", a_max)
    a = a if low is None else np.maximum(a, low)
    return a if high is None else np.minimum(a, high)


def round_array(a: Array, decimals: int = 0) -> Value:
    decimals = operator.index(decimals)
    if decimals < 0:
        return np.rint(a / 10.0**-decimals) * 10.0**-decimals
    return np.rint(a * 10.0**decimals) / 10.0**decimals if decimals else np.rint(a * 1.0)


def logaddexp(a: Array, b: Array) -> Value:
    a, b = a * 1.0, b * 1.0
    return np.maximum(a, b) + np.log1p(np.exp(-np.where(a == b, 0, np.abs(a - b))))


def isclose(a: Array, b: Array, rtol: Value = 1e-5, atol: Value = 1e-8) -> Value:
    return (np.abs(a - 1.0 * b) <= atol + rtol * np.abs(b)) & np.isfinite(b) | (a == b)


def nan_to_num(x: Array, *, nan: Value = 0.0, posinf: Value = None, neginf: Value = None) -> Value:
    largest = np.finfo(float).max
    high, low = largest if posinf is None else posinf, -largest if neginf is None else neginf
    return np.where(np.isnan(x), nan, np.where(x == np.inf, high, np.where(x == -np.inf, low, x)))


def select(condlist: Value, choicelist: Value, default: Array = 0) -> Value:
    for condition, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        default = where(condition, choice, default)
    return default


def signbit(x: Array) -> Value:
    return (x < 0) | (np.divide(1, x) < 0)


def make_outer(ufunc: Any) -> Handler:
    def outer(a: Array, b: Array) -> Value:
        return ufunc(a[(..., *(None,) * np.ndim(b))], b)

    return outer


def make_unary(function: Handler) -> Handler:
    def handler(x: Array) -> Value:
        return function(x)

    return handler


def make_binary(function: Handler) -> Handler:
    def handler(x1: Array, x2: Array) -> Value:
        return function(x1, x2)

    return handler


_UNARY: dict[tuple[Any, ...], Handler] = {
    (np.positive, operator.pos, np.real, np.conjugate, np.ndarray.real): lambda x: x,
    (np.isinf,): lambda x: np.abs(x) == np.inf,
    (np.isposinf,): lambda x: x == np.inf,
    (np.isneginf,): lambda x: x == -np.inf,
    (np.exp2,): lambda x: np.power(2.0, x),
    (np.reciprocal,): lambda x: np.divide(1, x),
    (np.radians, np.deg2rad): lambda x: x * (np.pi / 180),
    (np.degrees, np.rad2deg): lambda x: x * (180 / np.pi),
    (np.sinc,): lambda x: np.where(x == 0, 1, np.sin(np.pi * x) / (np.pi * x)),
}
_BINARY: dict[tuple[Any, ...], Handler] = {
    (np.logical_xor,): lambda a, b: np.logical_not(a) != np.logical_not(b),
    (np.fmax,): lambda a, b: np.where(np.isnan(a) | (b > a), b, a),
    (np.fmin,): lambda a, b: np.where(np.isnan(a) | (b < a), b, a),
    (np.copysign,): lambda a, b: np.where(signbit(b), -1.0, 1.0) * np.abs(a),
    (np.heaviside,): lambda a, b: np.where(a == 0, b, np.maximum(np.sign(a * 1.0), 0)),
    (np.left_shift, operator.lshift): lambda a, b: a * 2**b,
    (np.right_shift, operator.rshift): lambda a, b: a // 2**b,
    (np.divmod, divmod): lambda a, b: (a // b, a % b),
}
HANDLERS: dict[Any, Handler] = {
    **{key: make_unary(function) for keys, function in _UNARY.items() for key in keys},
    **{key: make_binary(function) for keys, function in _BINARY.items() for key in keys},
    **{f.outer: make_outer(f) for f in PRIMITIVES if isinstance(f, np.ufunc) and f.nin == 2},
    **dict.fromkeys([np.invert, operator.invert], invert),
    **dict.fromkeys([np.clip, np.ndarray.clip], clip),
    **dict.fromkeys([np.round, np.around, np.ndarray.round], round_array),
    np.where: where,
    np.logaddexp: logaddexp,
    np.isclose: isclose,
    np.allclose: lambda a, b, **tolerances: np.all(np.isclose(a, b, **tolerances)),
    np.nan_to_num: nan_to_num,
    np.select: select,
    np.signbit: signbit,
}
