// The larger special functions, which only the figures that use them download.
import betainc from "@stdlib/math-base-special-betainc";
import erf from "@stdlib/math-base-special-erf";
import erfc from "@stdlib/math-base-special-erfc";
import gammainc from "@stdlib/math-base-special-gammainc";
import gammaln from "@stdlib/math-base-special-gammaln";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { ndtr, ndtri, type ScalarFunction, vectorizeAll } from "./elementary";
import type { SpecialName } from "./ir";
import { findQuantile, type LogConcave } from "./quantiles";

/** Above this many degrees of freedom, a series gives the t quantile exactly. */
const LARGE_NU = 1e7;
const STIRLING_MIN = 20;
const MAX_GAMMA_SHAPE = 1e12;
const ERFCX_FRACTION_MIN = 4;
const ERFCX_TERM_COUNT = 30;

/** exp(x²) erfc(x), by Laplace's continued fraction for large x. @stdlib's version is 8 kB. */
function erfcx(x: number): number {
  if (x < ERFCX_FRACTION_MIN) return Math.exp(x * x) * erfc(x);
  let denominator = x;
  for (let n = ERFCX_TERM_COUNT; n > 0; n--) denominator = x + n / 2 / denominator;
  return 1 / Math.sqrt(Math.PI) / denominator;
}

const integrateBeta = (isUpper: boolean) => (a: number, b: number, x: number) =>
  Number.isNaN(a + b) ? NaN : betainc(x, a, b, true, isUpper);

const expit = (u: number) => 1 / (1 + Math.exp(-u));

/** The logarithm of x / (1 - x), where x has a beta distribution. */
function createBetaLogit(a: number, b: number, start = Math.log(a / b)): LogConcave {
  const logBeta = gammaln(a) + gammaln(b) - gammaln(a + b);
  return {
    // The smaller of x and 1 - x keeps its digits.
    getArea: (u, isUpper) =>
      u < 0 ? betainc(expit(u), a, b, true, isUpper) : betainc(expit(-u), b, a, true, !isUpper),
    getLogDensity: (u) => -a * Math.log1p(Math.exp(-u)) - b * Math.log1p(Math.exp(u)) - logBeta,
    start,
  };
}

const invertBeta = (isUpper: boolean) => (a: number, b: number, p: number) =>
  a > 0 && b > 0 ? expit(findQuantile(createBetaLogit(a, b), p, isUpper)) : NaN;

function stdtrit(nu: number, p: number): number {
  const z = ndtri(p);
  const z2 = z * z;
  if (!(nu > 0)) return NaN;
  if (!z || !Number.isFinite(z)) return z;
  const series = z * (1 + (z2 + 1) / (4 * nu) + (5 * z2 * z2 + 16 * z2 + 3) / (96 * nu * nu));
  if (nu > LARGE_NU) return series;
  // t² / (nu + t²) has a beta distribution.
  const logit = createBetaLogit(0.5, nu / 2, Math.log((series * series) / nu));
  const u = findQuantile(logit, 2 * Math.min(p, 1 - p), true);
  return Math.sign(z) * Math.sqrt(nu) * Math.exp(u / 2);
}

/** The incomplete gamma function by its series or continued fraction, for a above STIRLING_MIN. */
function integrateLargeGamma(a: number, x: number, isUpper: boolean): number {
  const excess = (x - a) / a;
  const logRatio = excess > -0.5 ? Math.log1p(excess) : Math.log(x / a);
  const stirling = (1 / 12 - (1 / 360 - 1 / (1260 * a * a)) / (a * a)) / a;
  const factor = Math.sqrt(a / (2 * Math.PI)) * Math.exp(a * (logRatio - excess) - stirling);
  const termCount = Math.ceil(60 + 9 * Math.sqrt(a));
  let tail = 0;
  if (x < a + 1) for (let n = termCount; n >= 0; n--) tail = (1 + x * tail) / (a + n);
  else
    for (let n = termCount; n >= 0; n--)
      tail = 1 / (x - a + 2 * n + 1 + (n + 1) * (a - n - 1) * tail);
  return x < a + 1 === isUpper ? 1 - factor * tail : factor * tail;
}

/** For a large a and x near it, @stdlib's function has only two correct digits. */
const integrateGamma = (isUpper: boolean) => (a: number, x: number) => {
  if (x === Infinity && a > 0) return +!isUpper;
  if (a > MAX_GAMMA_SHAPE) return NaN;
  return a > STIRLING_MIN ? integrateLargeGamma(a, x, isUpper) : gammainc(x, a, true, isUpper);
};

const invertGamma = (isUpper: boolean) => (a: number, p: number) => {
  if (!(a > 0)) return NaN;
  const logGamma = gammaln(a);
  const logVariable: LogConcave = {
    getArea: (u, isUpperArea) => integrateGamma(isUpperArea)(a, Math.exp(u)),
    getLogDensity: (u) => a * u - Math.exp(u) - logGamma,
    start: Math.log(a),
  };
  return Math.exp(findQuantile(logVariable, p, isUpper));
};

/** SciPy's names and argument order. */
export const special: Record<SpecialName, ScalarFunction> = {
  erf,
  erfcx,
  log_ndtr: (z) =>
    z < -1 ? Math.log(erfcx(-z * Math.SQRT1_2) / 2) - (z * z) / 2 : Math.log1p(-ndtr(-z)),
  stdtr: (nu, t) => (nu > 1e22 ? ndtr(t) : tCdf(t, nu)),
  stdtrit,
  betainc: integrateBeta(false),
  betaincc: integrateBeta(true),
  betaincinv: invertBeta(false),
  betainccinv: invertBeta(true),
  gammainc: integrateGamma(false),
  gammaincc: integrateGamma(true),
  gammaincinv: invertGamma(false),
  gammainccinv: invertGamma(true),
};

export const primitives = vectorizeAll(special);
