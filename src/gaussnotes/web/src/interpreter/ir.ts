// Generated from tracing/ir.py by `python tests/tracing/test_ir.py`. Do not edit.
// biome-ignore-all format: generated
export type ElementwiseName = "add" | "subtract" | "multiply" | "divide" | "power" | "remainder" | "floor_divide" | "minimum" | "maximum" | "hypot" | "arctan2" | "negative" | "absolute" | "sqrt" | "square" | "exp" | "log" | "log1p" | "expm1" | "log10" | "sin" | "cos" | "tan" | "arctan" | "floor" | "ceil" | "trunc" | "rint" | "sign" | "less" | "less_equal" | "greater" | "greater_equal" | "equal" | "not_equal" | "logical_and" | "logical_or" | "logical_not" | "isfinite" | "isnan" | "where" | "int" | "ndtr" | "ndtri" | "erfc" | "gammaln" | "int64";
export type CoreName = ElementwiseName | "size" | "zeros" | "broadcast" | "transpose" | "expand" | "reshape" | "linspace" | "concatenate" | "slice" | "mask" | "take" | "sort" | "cumsum" | "sum" | "prod" | "mean" | "min" | "max" | "histogram" | "uniforms" | "matmul" | "cholesky" | "solve" | "slogdet";
export type SpecialName = "erf" | "erfcx" | "log_ndtr" | "stdtr" | "stdtrit" | "betainc" | "betaincc" | "betaincinv" | "betainccinv" | "gammainc" | "gammaincc" | "gammaincinv" | "gammainccinv";
export type ExtendedName = "sinh" | "cosh" | "tanh" | "arcsin" | "arccos" | "arcsinh" | "arccosh" | "arctanh" | "log2" | "cbrt" | "fmod" | "round" | "bitwise_and" | "bitwise_or" | "bitwise_xor" | "cumprod" | "cummax" | "argsort" | "searchsorted" | "put" | "eigh" | "qr" | "svd";
export type PrimitiveName = CoreName | SpecialName | ExtendedName;
export type ModuleName = "special" | "extended";
export type Scalar = number | string;
export type ConstantStep = ["constant", Array<Scalar>, Array<number>];
export type InputStep = ["input", string, Array<number>];
export type PrimitiveStep = [PrimitiveName, Array<number>, ...number[]];
export type Step = Scalar | ConstantStep | InputStep | PrimitiveStep;
export type Variant = { when: Record<string, string>; guards?: Array<[number, boolean]>; requirements: Array<[number, string]>; scene: unknown };
export type Program = { steps: Array<Step>; variants: Array<Variant>; modules: Array<ModuleName> };
