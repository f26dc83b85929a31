r"""Student's t distribution with $\nu$ degrees of freedom.

The t statistic of a normal sample of size $n$ has $\nu = n - 1$. Any $\nu > 0$ is accepted,
except by `probability_between`, which needs at least 0.001.
"""

import numpy as np
from numpy.typing import ArrayLike

from gaussnotes import special
from gaussnotes.normal import _check_limits, _compute_area_between
from gaussnotes.numerics import ignore_float_errors
from gaussnotes.validation import (
    Array,
    Numbers,
    as_result,
    check_number,
    check_positive,
    check_probability,
    is_known_true,
    require,
)


def pdf(t: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The density at $t$. Its tails are heavier than the normal's.

    $$f(t) = f(0) \left(1 + \frac{t^2}{\nu}\right)^{-(\nu + 1)/2}$$

    $$f(0) = \frac{\Gamma((\nu + 1)/2)}{\sqrt{\nu\pi}\;\Gamma(\nu/2)}$$

    >>> round(pdf(0, nu=4), 4)
    0.375
    """
    return as_result(np.exp(logpdf(t, nu)))


@ignore_float_errors
def logpdf(t: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The natural logarithm of the density.

    $$\ln f(t) = \ln f(0) - \frac{\nu + 1}{2} \ln\left(1 + \frac{t^2}{\nu}\right)$$

    >>> round(logpdf(0, nu=4), 4)
    -0.9808
    """
    t, nu = check_number(t, "t"), check_positive(nu, "nu")
    log_base = np.log1p(t * (t / nu))
    if not is_known_true(is_in_range := log_base < np.inf):
        log_base = np.where(is_in_range, log_base, 2 * np.log(np.abs(t)) - np.log(nu))
    return as_result(_compute_log_peak(nu) - (nu + 1) / 2 * log_base)


def cdf(t: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The area to the left of $t$.

    $$P(T \le t) = \int_{-\infty}^{t} f(u)\,du$$

    >>> round(cdf(1.96, nu=4), 4)
    0.9392
    """
    t, nu = check_number(t, "t"), check_positive(nu, "nu")
    area = special.stdtr(nu, t)
    if is_known_true(is_in_range := abs(t) < 1e50 * np.sqrt(nu)):  # `stdtr` fails far beyond this.
        return as_result(area)
    with np.errstate(all="ignore"):
        tail = np.exp(_compute_log_tail_factor(nu) - nu * (np.log(abs(t)) - np.log(nu) / 2))
    return as_result(np.where(is_in_range, area, np.where(t < 0, tail, 1 - tail)))


def sf(t: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The area to the right of $t$. Prefer it to `1 - cdf(t, nu)`, which rounds to 0.

    $$P(T > t) = P(T \le -t)$$

    >>> round(sf(1.96, nu=4), 4)
    0.0608
    """
    return cdf(-check_number(t, "t"), nu)


@ignore_float_errors
def logcdf(t: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The natural logarithm of the area to the left, accurate even where the area rounds to 0.

    $$\ln P(T \le t)$$

    >>> round(logcdf(0, nu=4), 4)
    -0.6931
    """
    t, nu = check_number(t, "t"), check_positive(nu, "nu")
    tail = cdf(-np.abs(t), nu)
    result = np.where(t > 0, np.log1p(-tail), np.log(tail))
    if is_known_true(is_in_range := (result > -650) | (t == -np.inf)):
        return as_result(result)
    # The hypergeometric series of the tail. Here t² > 1000, and term k is below (2k − 1)!! / t²ᵏ.
    series: Numbers = 1.0
    for k in range(6, 0, -1):
        series = 1 - series * (2 * k - 1) / (1 + 2 * k / nu) / (t * t)
    log_ratio = np.log(-t) + np.log(1 / (t * t) + 1 / nu) + np.log(series)
    return as_result(np.where(is_in_range, result, logpdf(t, nu) + log_ratio))


@ignore_float_errors
def probability_between(lower: ArrayLike, upper: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The area between two values $a \le b$. Either may be infinite.

    $$P(a \le T \le b) = P(T \le b) - P(T \le a)$$

    >>> round(probability_between(-1.96, 1.96, nu=4), 4)
    0.8784
    """
    (a, b), nu = _check_limits(lower, upper), check_positive(nu, "nu")
    # For smaller nu, both tail areas are so near 1/2 that their difference loses its precision.
    require(nu >= 0.001, "nu must be at least 0.001 for the area between two values.", nu=nu)
    radius = np.hypot(np.sqrt(nu), a)
    scale = radius / (np.sqrt(nu + 1) + (nu + 1) * (np.abs(a) / radius))
    log_width = np.log(b - a)  # In a far tail the density underflows where the area does not.
    return _compute_area_between(
        a, b, b - a, scale, lambda t: cdf(t, nu), lambda t: np.exp(log_width + logpdf(t, nu))
    )


def quantile(area: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The value $t$ with the area $q$ to its left. It undoes `cdf`.

    $$P(T \le t) = q$$

    A quantile too large for a float raises a `ValueError`.

    >>> round(quantile(0.025, nu=9), 3)
    -2.262
    """
    area, nu = check_probability(area, "area"), check_positive(nu, "nu")
    t = special.stdtrit(nu, area)
    is_central = (abs(area - 0.5) < 1e-4) & (nu >= 1)
    if is_known_true((nu >= 1) & (area > 1e-8) & (abs(area - 0.5) >= 1e-4)):
        return as_result(t)
    # `stdtrit` loses its digits beside the median, where two terms of a series have them all.
    slope = (area - 0.5) * np.exp(-_compute_log_peak(nu))
    t = np.where(is_central, slope * (1 + (1 + 1 / nu) / 6 * slope**2), t)
    # `stdtrit` fails far out, where the tail is a power of t that can be inverted exactly.
    with np.errstate(all="ignore"):
        log_ratio = (_compute_log_tail_factor(nu) - np.log(np.minimum(area, 1 - area))) / nu
        t = np.where(log_ratio > 18, np.sign(area - 0.5) * np.exp(log_ratio + np.log(nu) / 2), t)
    require(np.isfinite(t), "The quantile is too extreme to compute.", area=area, nu=nu)
    return as_result(t)


def upper_quantile(area: ArrayLike, nu: ArrayLike) -> Numbers:
    r"""The value $t_{\alpha,\nu}$ with the area $\alpha$ to its right.

    $$P(T > t_{\alpha,\nu}) = \alpha$$

    >>> round(upper_quantile(0.025, nu=9), 3)
    2.262
    """
    return 0 - quantile(area, nu)  # A bare minus would print the median as -0.0.


def _compute_log_tail_factor(nu: Array) -> Numbers:
    """ln c, where the tail area tends to c (|t| / √ν)^(−ν)."""
    return as_result(_compute_log_peak(nu) - np.log(nu) / 2)


@ignore_float_errors
def _compute_log_peak(nu: Array) -> Numbers:
    """ln f(0). For large ν the log-gammas nearly cancel, so use Stirling's series."""
    exact = special.gammaln((nu + 1) / 2) - special.gammaln(nu / 2) - np.log(nu * np.pi) / 2
    r = 1 / nu
    series = -np.log(2 * np.pi) / 2 - r / 4 + r**3 / 24 - r**5 / 20
    return as_result(np.where(nu < 100, exact, series))
