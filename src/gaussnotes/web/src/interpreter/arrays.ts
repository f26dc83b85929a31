// Immutable row-major arrays. Every dtype is stored as float64: true and false are 1 and 0.
import { InputError } from "../scene";

export interface NDArray {
  data: Float64Array;
  shape: number[];
}

/** A function of a step's operands and static attributes. */
export type Primitive = (operands: NDArray[], ...attributes: number[]) => NDArray;

const MAX_SIZE = 2 ** 25;
const POOL_SIZE = 2 ** 14;

/** Stop where NumPy would raise an exception, so that the reader sees no wrong number. */
export function assert(condition: boolean, cause: string) {
  if (!condition) throw new InputError(`These settings have no result: ${cause}.`);
}

export const assertShapesMatch = (condition: boolean) => assert(condition, "array sizes differ");

export function getSize(shape: number[]) {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis];
  return size;
}

export const array = (data: ArrayLike<number>, shape = [data.length]): NDArray => ({
  data: data instanceof Float64Array ? data : new Float64Array(data),
  shape,
});
export function scalar(value: number): NDArray {
  const data = new Float64Array(1);
  data[0] = value;
  return { data, shape: [] };
}

let pool = new Float64Array(0);
let poolOffset = 0;

/** Allocating a buffer costs more than filling it, so arrays of a moderate size share buffers. */
function allocate(size: number): Float64Array {
  if (size <= 8 || size > POOL_SIZE / 8) return new Float64Array(size);
  if (poolOffset + size > pool.length) [pool, poolOffset] = [new Float64Array(POOL_SIZE), 0];
  poolOffset += size;
  return new Float64Array(pool.buffer, 8 * (poolOffset - size), size);
}

export function zeros(shape: number[]): NDArray {
  const size = getSize(shape);
  assert(size <= MAX_SIZE && Math.min(...shape) >= 0, "an array size is out of range");
  return { data: allocate(size), shape };
}

/** An array whose element at each flat index is `getElement(index)`. */
export function tabulate(shape: number[], getElement: (index: number) => number): NDArray {
  const result = zeros(shape);
  const { data } = result;
  for (let i = 0, size = data.length; i < size; i++) data[i] = getElement(i);
  return result;
}

export const getStrides = (shape: number[]) =>
  shape.map((_, axis) => getSize(shape.slice(axis + 1)));

/** Copy `length` consecutive elements. A native copy repays its overhead only on long runs. */
export function copyRun(
  source: Float64Array,
  from: number,
  target: Float64Array,
  to: number,
  length: number,
) {
  if (length > 32) target.set(source.subarray(from, from + length), to);
  else for (let i = 0; i < length; i++) target[to + i] = source[from + i];
}

/** Copy a strided view of `source`, of one dimension or more. */
export function copyView(source: Float64Array, shape: number[], strides: number[], offset = 0) {
  const result = zeros(shape);
  const { data } = result;
  // The longest axis is the inner loop, whatever its position.
  const longest = shape.indexOf(Math.max(...shape));
  const targetStrides = getStrides(shape);
  const copyAxis = (next: number, from: number, to: number) => {
    const axis = next + +(next === longest);
    const isInner = axis === shape.length;
    const looped = isInner ? longest : axis;
    const length = shape[looped];
    const stride = strides[looped];
    const targetStride = targetStrides[looped];
    if (isInner && stride === 1 && targetStride === 1) copyRun(source, from, data, to, length);
    else if (isInner && !stride && targetStride === 1) data.fill(source[from], to, to + length);
    else if (isInner)
      for (let i = 0; i < length; i++) data[to + i * targetStride] = source[from + i * stride];
    else
      for (let i = 0; i < length; i++) copyAxis(axis + 1, from + i * stride, to + i * targetStride);
  };
  copyAxis(0, offset, 0);
  return result;
}

export function broadcastShapes(a: number[], b: number[]): number[] {
  if (a.length < b.length) return broadcastShapes(b, a);
  if (!b.length || a === b) return a;
  return a.map((length, axis) => {
    const other = b[axis - a.length + b.length] ?? 1;
    assertShapesMatch(length === other || length === 1 || other === 1);
    return length === 1 ? other : length;
  });
}

export function broadcastTo(a: NDArray, shape: number[]): NDArray {
  if (a.data.length === getSize(shape)) return { data: a.data, shape };
  const padded = shape.map((_, axis) => a.shape[axis - shape.length + a.shape.length] ?? 1);
  const strides = getStrides(padded).map((stride, axis) => (padded[axis] > 1 ? stride : 0));
  return copyView(a.data, shape, strides);
}

export function transpose({ data, shape }: NDArray, axes: number[]): NDArray {
  const permute = (values: number[]) => axes.map((axis) => values[axis]);
  return copyView(data, permute(shape), permute(getStrides(shape)));
}

/** The sizes before an axis, of it, and after it. */
export const splitShape = (shape: number[], axis: number) => [
  getSize(shape.slice(0, axis)),
  shape[axis],
  getSize(shape.slice(axis + 1)),
];

export const resizeAxis = (shape: number[], axis: number, ...lengths: number[]) => [
  ...shape.slice(0, axis),
  ...lengths,
  ...shape.slice(axis + 1),
];

/** The data as consecutive lanes, which are the 1-D slices along `axis`. */
export function packLanes({ data, shape }: NDArray, axis: number): Float64Array {
  const parts = splitShape(shape, axis);
  return parts[2] === 1 ? data : transpose({ data, shape: parts }, [0, 2, 1]).data;
}

/** The primitive that rewrites a copy of each lane in place. */
export const mapLanes =
  (rewrite: (lane: Float64Array) => unknown): Primitive =>
  ([a], axis) => {
    const [outer, length, inner] = splitShape(a.shape, axis);
    const data = packLanes(a, axis).slice();
    for (let i = 0; i < data.length; i += length) rewrite(data.subarray(i, i + length));
    return array(packLanes({ data, shape: [outer, inner, length] }, 1), a.shape);
  };
