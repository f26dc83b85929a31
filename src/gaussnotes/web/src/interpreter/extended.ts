// The less common primitives, which only the figures that use them download.
import { array, assertShapesMatch, mapLanes, type Primitive, tabulate } from "./arrays";
import { eigh, qr, svd } from "./decompositions";
import { rint, type ScalarFunction, vectorizeAll } from "./elementary";
import type { ExtendedName } from "./ir";
import { mapMatrices } from "./linalg";

/** NumPy's sort order, in which NaN comes last. */
const isBefore = (a: number, b: number) => a < b || (Number.isNaN(b) && !Number.isNaN(a));

const applyToBits =
  (f: (a: bigint, b: bigint) => bigint): ScalarFunction =>
  (a, b) =>
    Number.isFinite(a + b) ? Number(f(BigInt(a), BigInt(b))) : NaN;

const accumulate = (f: (a: number, b: number) => number) =>
  mapLanes((lane) => {
    for (let i = 1; i < lane.length; i++) lane[i] = f(lane[i - 1], lane[i]);
  });

const { sinh, cosh, tanh, log2, cbrt } = Math;

export const primitives: Record<ExtendedName, Primitive> = {
  ...vectorizeAll({
    ...{ sinh, cosh, tanh, log2, cbrt },
    arcsin: Math.asin,
    arccos: Math.acos,
    arcsinh: Math.asinh,
    arccosh: Math.acosh,
    arctanh: Math.atanh,
    fmod: (a, b) => a % b,
    bitwise_and: applyToBits((a, b) => a & b),
    bitwise_or: applyToBits((a, b) => a | b),
    bitwise_xor: applyToBits((a, b) => a ^ b),
    // Python's `round`: correct in decimal, like toFixed, but with exact ties rounded to even.
    round: (a, digits) =>
      digits < 0
        ? rint(a / 10 ** -digits) * 10 ** -digits
        : Math.abs((a * 2 ** (digits + 1)) % 2) === 1
          ? rint(a * 10 ** digits) / 10 ** digits
          : +a.toFixed(digits),
  }),
  cumprod: accumulate((a, b) => a * b),
  cummax: accumulate(Math.max),
  argsort: mapLanes((lane) => {
    const indices = Array.from(lane.keys());
    lane.set(
      indices.sort(
        (i, j) => lane[i] - lane[j] || +isBefore(lane[j], lane[i]) - +isBefore(lane[i], lane[j]),
      ),
    );
  }),
  searchsorted: ([{ data }, values], isRight) =>
    tabulate(values.shape, (i) => {
      const x = values.data[i];
      let low = 0;
      for (let high = data.length; low < high;) {
        const middle = (low + high) >> 1;
        if (isRight ? !isBefore(x, data[middle]) : isBefore(data[middle], x)) low = middle + 1;
        else high = middle;
      }
      return low;
    }),
  /** A copy of `a` with `values` written, or added, at valid flat `indices`. */
  put([a, { data: indices }, { data: values }], isAddition) {
    assertShapesMatch(indices.length === values.length);
    const data = a.data.slice();
    for (let i = 0; i < indices.length; i++)
      data[indices[i]] = isAddition ? data[indices[i]] + values[i] : values[i];
    return array(data, a.shape);
  },
  eigh: mapMatrices(eigh),
  qr: mapMatrices(qr),
  svd: mapMatrices(svd),
};
