// The primitives that every page with a figure downloads.
import {
  array,
  assert,
  assertShapesMatch,
  broadcastShapes,
  broadcastTo,
  copyRun,
  copyView,
  getSize,
  getStrides,
  mapLanes,
  type NDArray,
  type Primitive,
  packLanes,
  resizeAxis,
  scalar,
  splitShape,
  tabulate,
  transpose,
  zeros,
} from "./arrays";
import { elementary, vectorizeAll } from "./elementary";
import type { CoreName } from "./ir";
import { linalg } from "./linalg";

const toScalars = (operands: NDArray[]) => operands.map((operand) => operand.data[0]);

/** The primitive that reduces each lane, given as a range of `data`, to one number. */
const reduceLanes =
  (reduce: (data: Float64Array, start: number, end: number) => number): Primitive =>
  ([a], axis) => {
    const data = packLanes(a, axis);
    const length = a.shape[axis];
    return tabulate(resizeAxis(a.shape, axis), (i) => reduce(data, i * length, (i + 1) * length));
  };

/** Compensated, so that data with a large offset keep their digits, as they do in NumPy. */
function sum(data: Float64Array, start: number, end: number): number {
  let total = 0;
  let compensation = 0;
  for (let i = start; i < end; i++) {
    const x = data[i];
    const next = total + x;
    const added = next - total;
    compensation += total - (next - added) + (x - added);
    total = next;
  }
  return total + (compensation || 0);
}

const reduceToExtremum = (sign: number) =>
  reduceLanes((data, start, end) => {
    assert(start < end, "an array is empty");
    let maximum = -Infinity;
    for (let i = start; i < end; i++)
      if (!(sign * data[i] < maximum)) maximum = Math.max(maximum, sign * data[i]);
    return sign * maximum;
  });

const take: Primitive = ([a, indices], axis) => {
  const [outer, length, inner] = splitShape(a.shape, axis);
  const result = zeros(resizeAxis(a.shape, axis, ...indices.shape));
  for (let i = 0, target = 0; i < outer; i++)
    for (const index of indices.data) {
      assert(-length <= index && index < length, "an index is out of range");
      const start = (i * length + (index < 0 ? index + length : index)) * inner;
      if (inner === 1) result.data[target] = a.data[start];
      else copyRun(a.data, start, result.data, target, inner);
      target += inner;
    }
  return result;
};

/** The same hash as `gaussnotes.figures.random`. */
function mixBits(previous: number, counter: number): number {
  let state = (previous + counter + 0x9e3779b9) | 0;
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

const elementwise = vectorizeAll(elementary);

export const primitives: Record<CoreName, Primitive> = {
  ...elementwise,
  ...linalg,
  take,
  // Distances between points of one coordinate are sums of one term each.
  sum: ([a], axis) =>
    a.shape[axis] === 1
      ? elementwise.add([array(a.data, resizeAxis(a.shape, axis)), scalar(0)])
      : reduceLanes(sum)([a], axis),
  mean: reduceLanes((data, start, end) => sum(data, start, end) / (end - start)),
  prod: reduceLanes((data, start, end) => data.subarray(start, end).reduce((a, b) => a * b, 1)),
  min: reduceToExtremum(-1),
  max: reduceToExtremum(1),
  sort: mapLanes((lane) => lane.sort()),
  cumsum: mapLanes((lane) => {
    for (let i = 1; i < lane.length; i++) lane[i] += lane[i - 1];
  }),
  size: ([a], axis) => scalar(a.shape[axis]),
  zeros: (lengths) => zeros(toScalars(lengths)),
  broadcast: ([a, b]) => broadcastTo(a, broadcastShapes(a.shape, b.shape)),
  transpose: ([a], ...axes) => transpose(a, axes),
  expand: ([{ data, shape }], axis) =>
    array(data, [...shape.slice(0, axis), 1, ...shape.slice(axis)]),
  reshape([{ data }, ...operands]) {
    const lengths = toScalars(operands);
    const shape = lengths.map((n) => (n < 0 ? Math.floor(data.length / -getSize(lengths)) : n));
    assertShapesMatch(getSize(shape) === data.length);
    return array(data, shape);
  },
  linspace(operands) {
    const [start, stop, count] = toScalars(operands);
    const step = (stop - start) / (count - 1);
    return tabulate([count], (i) => (i === 0 ? start : i < count - 1 ? i * step + start : stop));
  },
  concatenate(parts, axis) {
    const length = parts.reduce((total, part) => total + part.shape[axis], 0);
    const result = zeros(resizeAxis(parts[0].shape, axis, length));
    const [outer, , inner] = splitShape(result.shape, axis);
    let offset = 0;
    for (const { data, shape } of parts) {
      assertShapesMatch(shape.every((n, each) => each === axis || n === result.shape[each]));
      const width = shape[axis] * inner;
      for (let i = 0; i < outer; i++)
        copyRun(data, i * width, result.data, offset + i * length * inner, width);
      offset += width;
    }
    return result;
  },
  slice([{ data, shape }, ...bounds], axis, step) {
    const length = shape[axis];
    const isReversed = +(step < 0);
    const [start, stop] = toScalars(bounds).map((bound) =>
      Math.min(Math.max(bound < 0 ? bound + length : bound, -isReversed), length - isReversed),
    );
    const count = Math.max(0, Math.ceil((stop - start) / step));
    const strides = getStrides(shape);
    const offset = start * strides[axis];
    strides[axis] *= step;
    return copyView(data, resizeAxis(shape, axis, count), strides, offset);
  },
  mask([a, { data: keep }], axis) {
    assertShapesMatch(keep.length === a.shape[axis]);
    return take([a, array(keep.map((_, i) => i).filter((i) => keep[i]))], axis);
  },
  histogram([{ data }, { data: edges }]) {
    const counts = zeros([edges.length - 1]);
    for (const x of data) {
      let low = 0;
      let high = edges.length - 1;
      if (!(edges[low] <= x && x <= edges[high])) continue;
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (x < edges[middle]) high = middle;
        else low = middle;
      }
      counts.data[low]++;
    }
    return counts;
  },
  uniforms(operands) {
    const [seed, stream, ...shape] = toScalars(operands);
    let states = scalar(mixBits(mixBits(0, seed), stream));
    for (const length of shape) {
      const { data } = states;
      states = tabulate([...states.shape, length], (i) =>
        mixBits(data[(i / length) | 0], i % length),
      );
    }
    return tabulate(shape, (i) => (states.data[i] + 0.5) / 2 ** 32);
  },
};
