// The elementwise primitives, under their names in NumPy and SciPy.
import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";
import gammaln from "@stdlib/math-base-special-gammaln";
import { assert, broadcastShapes, broadcastTo, type Primitive, zeros } from "./arrays";
import type { ElementwiseName } from "./ir";

export type ScalarFunction = (...x: number[]) => number | boolean;

const { abs, sqrt, exp, log, log1p, expm1, log10, sin, cos, tan, floor, ceil, trunc } = Math;
export const ndtr = (z: number) => erfc(-z * Math.SQRT1_2) / 2;
export const ndtri = (p: number) => 0 - Math.SQRT2 * erfcinv(2 * p);
export const rint = (a: number) => (abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a));
const needsWrap = (a: number, b: number) => a % b && a < 0 !== b < 0;

export const elementary: Record<ElementwiseName, ScalarFunction> = {
  ...{ absolute: abs, sqrt, exp, log, log1p, expm1, log10, sin, cos, tan, floor, ceil, trunc },
  ...{ rint, erfc, gammaln, ndtr, ndtri },
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  // JavaScript's ** gives NaN for 1 ** NaN and for ±1 to an infinite power.
  power: (a, b) => (a === 1 || (a === -1 && abs(b) === Infinity) ? 1 : a ** b),
  remainder: (a, b) => (needsWrap(a, b) ? (a % b) + b : a % b === 0 ? 0 / b : a % b),
  floor_divide: (a, b) =>
    b ? Math.round((a - (a % b)) / b) - (needsWrap(a, b) ? 1 : 0) || (a - a) * (a / b) : a / b,
  minimum: (a, b) => Math.min(a, b),
  maximum: (a, b) => Math.max(a, b),
  hypot: (a, b) => Math.hypot(a, b),
  arctan: Math.atan,
  arctan2: Math.atan2,
  sign: (a) => Math.sign(a) + 0,
  negative: (a) => -a,
  square: (a) => a * a,
  // An int64 has no negative zero. NumPy's conversion of a float beyond its range is undefined.
  int: (a) => (abs(a) < 2 ** 63 ? a + 0 : NaN),
  // NumPy's arithmetic wraps around on overflow, which a float can't reproduce.
  int64(a) {
    assert(!(abs(a) >= 2 ** 63), "an integer overflows");
    return a + 0;
  },
  less: (a, b) => a < b,
  less_equal: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greater_equal: (a, b) => a >= b,
  equal: (a, b) => a === b,
  not_equal: (a, b) => a !== b,
  logical_and: (a, b) => a !== 0 && b !== 0,
  logical_or: (a, b) => a !== 0 || b !== 0,
  logical_not: (a) => a === 0,
  isfinite: Number.isFinite,
  isnan: Number.isNaN,
  where: (condition, a, b) => (condition !== 0 ? a : b),
};

const { add, subtract, multiply, divide, square, negative, minimum, greater } = elementary;

/** The primitive that applies `f` to each element, broadcasting its one to three operands. */
const vectorize =
  (f: ScalarFunction): Primitive =>
  (operands) => {
    let shape = operands[0].shape;
    for (let i = 1; i < operands.length; i++) shape = broadcastShapes(shape, operands[i].shape);
    const result = zeros(shape);
    const { data } = result;
    const size = data.length;
    const buffers = operands.map((x) => (x.data.length === 1 ? x : broadcastTo(x, shape)).data);
    const a = buffers[0];
    const b = buffers[1] ?? a;
    const c = buffers[2] ?? a;
    // A stride of 0 avoids materialising a broadcast scalar.
    const da = +(a.length > 1);
    const db = +(b.length > 1);
    const dc = +(c.length > 1);
    // The commonest operations have their own loops: a call through `f` costs several times more.
    if (f === add) for (let i = 0; i < size; i++) data[i] = a[i * da] + b[i * db];
    else if (f === subtract) for (let i = 0; i < size; i++) data[i] = a[i * da] - b[i * db];
    else if (f === multiply) for (let i = 0; i < size; i++) data[i] = a[i * da] * b[i * db];
    else if (f === divide) for (let i = 0; i < size; i++) data[i] = a[i * da] / b[i * db];
    else if (f === greater) for (let i = 0; i < size; i++) data[i] = a[i * da] > b[i * db] ? 1 : 0;
    else if (f === minimum) for (let i = 0; i < size; i++) data[i] = Math.min(a[i * da], b[i * db]);
    else if (f === square) for (let i = 0; i < size; i++) data[i] = a[i] * a[i];
    else if (f === negative) for (let i = 0; i < size; i++) data[i] = -a[i];
    else if (f === Number.isFinite)
      for (let i = 0; i < size; i++) data[i] = Number.isFinite(a[i]) ? 1 : 0;
    else if (f === abs) for (let i = 0; i < size; i++) data[i] = abs(a[i]);
    else if (f === sqrt) for (let i = 0; i < size; i++) data[i] = sqrt(a[i]);
    else if (f === exp) for (let i = 0; i < size; i++) data[i] = exp(a[i]);
    else if (f === log) for (let i = 0; i < size; i++) data[i] = log(a[i]);
    else if (f === sin) for (let i = 0; i < size; i++) data[i] = sin(a[i]);
    else for (let i = 0; i < size; i++) data[i] = +f(a[i * da], b[i * db], c[i * dc]);
    return result;
  };

export const vectorizeAll = <Name extends string>(functions: Record<Name, ScalarFunction>) =>
  Object.fromEntries(
    Object.entries<ScalarFunction>(functions).map(([name, f]) => [name, vectorize(f)]),
  ) as Record<Name, Primitive>;
