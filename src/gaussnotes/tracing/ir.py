"""The schema of a traced program. tests/tracing/test_ir.py generates interpreter/ir.ts from it."""

from typing import Literal, NotRequired, TypedDict

# fmt: off
type ElementwiseName = Literal[
    "add", "subtract", "multiply", "divide", "power", "remainder", "floor_divide", "minimum",
    "maximum", "hypot", "arctan2", "negative", "absolute", "sqrt", "square", "exp", "log", "log1p",
    "expm1", "log10", "sin", "cos", "tan", "arctan", "floor", "ceil", "trunc", "rint", "sign",
    "less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "logical_and",
    "logical_or", "logical_not", "isfinite", "isnan", "where", "int", "ndtr", "ndtri", "erfc",
    "gammaln", "int64",
]
type CoreName = ElementwiseName | Literal[
    "size", "zeros", "broadcast", "transpose", "expand", "reshape", "linspace", "concatenate",
    "slice", "mask", "take", "sort", "cumsum", "sum", "prod", "mean", "min", "max", "histogram",
    "uniforms", "matmul", "cholesky", "solve", "slogdet",
]
type SpecialName = Literal[
    "erf", "erfcx", "log_ndtr", "stdtr", "stdtrit", "betainc", "betaincc", "betaincinv",
    "betainccinv", "gammainc", "gammaincc", "gammaincinv", "gammainccinv",
]
type ExtendedName = Literal[
    "sinh", "cosh", "tanh", "arcsin", "arccos", "arcsinh", "arccosh", "arctanh", "log2", "cbrt",
    "fmod", "round", "bitwise_and", "bitwise_or", "bitwise_xor", "cumprod", "cummax", "argsort",
    "searchsorted", "put", "eigh", "qr", "svd",
]
# fmt: on
type PrimitiveName = CoreName | SpecialName | ExtendedName
# The parts of the interpreter that a page downloads on demand.
type ModuleName = Literal["special", "extended"]

# JSON has no infinities or NaN, so they are strings that JavaScript's Number() parses.
type Scalar = float | str
# The elements in row-major order, and the shape.
type ConstantStep = tuple[Literal["constant"], list[Scalar], list[int]]
# The input's name, and its shape after the first axis.
type InputStep = tuple[Literal["input"], str, list[int]]
# How many steps back each operand is, which compresses well in a loop; then static attributes.
type PrimitiveStep = tuple[PrimitiveName, list[int], *tuple[int, ...]]
type Step = Scalar | ConstantStep | InputStep | PrimitiveStep


class Variant(TypedDict):
    """One path through the traced function.

    It applies `when` those inputs (or "name.length") have those values and each of the `guards`
    steps has that truth value.
    Each of the `requirements` is a step that must be true, and the message if it is not.
    `scene` is the function's result: JSON in which `{"$": index}` refers to a step.
    """

    when: dict[str, str]
    guards: NotRequired[list[tuple[int, bool]]]
    requirements: list[tuple[int, str]]
    scene: object


class Program(TypedDict):
    steps: list[Step]
    variants: list[Variant]
    modules: list[ModuleName]
