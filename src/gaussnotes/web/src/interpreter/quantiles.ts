// Quantiles by Newton's method. @stdlib's are 12 kB more, and some lose digits.

/** exp(u) is a normal float within this bound. */
const MAX_LOG = 708;
const MAX_STEP_COUNT = 200;
/** The relative error of an area, at which one more step reaches full precision. */
const TOLERANCE = 1e-9;
/** The error that is accepted when `getArea`'s own rounding error exceeds TOLERANCE. */
const MAX_ERROR = 1e-5;

/** A variable u whose density is log-concave, such as the logarithm of a gamma variable. */
export interface LogConcave {
  getArea(u: number, isUpper: boolean): number;
  getLogDensity(u: number): number;
  start: number;
}

/** The u with the area `p` below it, or above it if `isUpper`. It is NaN if it can't be found.
 * The logarithm of either tail is concave, so the iteration converges from any start. */
export function findQuantile(distribution: LogConcave, p: number, isUpper: boolean): number {
  if (!(p >= 0 && p <= 1)) return NaN;
  if (p > 0.5) return findQuantile(distribution, 1 - p, !isUpper);
  const direction = isUpper ? 1 : -1;
  if (p === 0) return direction * Infinity;
  let u = distribution.start;
  let previous = u;
  let error = NaN;
  for (let count = 0; count < MAX_STEP_COUNT; count++) {
    const logArea = Math.log(distribution.getArea(u, isUpper));
    error = logArea - Math.log(p);
    if (!Number.isFinite(error)) {
      u = (u + previous) / 2; // The step was so long that the area underflowed.
      continue;
    }
    const next = u + direction * error * Math.exp(logArea - distribution.getLogDensity(u));
    if (Math.abs(error) < TOLERANCE) return next;
    if (Math.abs(u) === MAX_LOG && next / u > 1) return u * Infinity;
    [previous, u] = [u, Math.min(Math.max(next, -MAX_LOG), MAX_LOG)];
  }
  return Math.abs(error) < MAX_ERROR ? u : NaN;
}
