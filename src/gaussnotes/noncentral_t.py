r"""The noncentral t distribution: that of the t statistic when $H_0$ is false.

$$P(T \le t) = P\left(\frac{Z + \lambda}{S} \le t\right)$$

$Z$ is standard normal, and $\nu S^2$ is an independent $\chi^2$ with $\nu$ degrees of freedom. The
density of $S$ is $g$. The `noncentrality` $\lambda$ is $\delta\sqrt{n}$ for one sample with effect
size $\delta$, and $\lambda = 0$ gives Student's t. The functions take $\nu \ge 0.5$ and
$|\lambda| \le 10^6$.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gaussnotes import special
from gaussnotes.numerics import (
    bisect_integers,
    compute_exp_remainder,
    compute_log_sum_exp,
    compute_stirling_remainder,
    expand_last_axis,
    ignore_float_errors,
)
from gaussnotes.validation import (
    Array,
    Numbers,
    as_array,
    as_result,
    check_finite,
    check_number,
    check_positive,
    check_probability,
    require,
)

_NODES = np.linspace(0, 1, 256)


def pdf(t: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The density at $t$.

    $$f(t) = \int_0^\infty s\,\varphi(ts - \lambda)\,g(s)\,ds$$

    >>> round(pdf(2, nu=9, noncentrality=2), 4)
    0.3515
    """
    return as_result(np.exp(logpdf(t, nu, noncentrality)))


def logpdf(t: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The natural logarithm of the density, accurate even where the density rounds to 0.

    $$\ln f(t)$$

    >>> round(logpdf(0, nu=4, noncentrality=40), 4)
    -800.9808
    """
    t, (nu, shift) = check_number(t, "t"), _check_parameters(nu, noncentrality)
    result = _integrate_log(lambda z, log_s: log_s - z * z / 2, t, nu, shift)
    return as_result(result - np.log(2 * np.pi) / 2)


def cdf(t: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The area to the left of $t$.

    $$P(T \le t) = \int_0^\infty \Phi(ts - \lambda)\,g(s)\,ds$$

    >>> round(cdf(2, nu=9, noncentrality=2), 4)
    0.479
    """
    return _compute_left_area(check_number(t, "t"), *_check_parameters(nu, noncentrality))


def sf(t: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The area to the right of $t$. Prefer it to `1 - cdf(...)`, which rounds to 0.

    $$P(T > t) = \int_0^\infty \Phi(\lambda - ts)\,g(s)\,ds$$

    >>> round(sf(2, nu=9, noncentrality=2), 4)
    0.521
    """
    t, (nu, shift) = check_number(t, "t"), _check_parameters(nu, noncentrality)
    return _compute_left_area(-t, nu, -shift)


def quantile(area: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The value $t$ with the area $q$ to its left. It undoes `cdf`, by bisection.

    $$P(T \le t) = q$$

    >>> round(quantile(0.5, nu=9, noncentrality=2), 3)
    2.06
    """
    area, (nu, shift) = check_probability(area, "area"), _check_parameters(nu, noncentrality)
    # Search the smaller tail, whose area has full precision, over a grid in arcsinh t.
    sign, tail = np.where(area > 0.5, -1.0, 1.0), np.minimum(area, 1 - area)
    limit, step = 2.0**52, 700 / 2.0**52

    def is_reached(index: Array) -> object:
        return _compute_left_area(np.sinh(index * step), nu, sign * shift) >= tail

    index = bisect_integers(is_reached, -limit, limit, 53)
    require(abs(index) < limit - 1, "The quantile is too extreme to compute.", area=area, nu=nu)
    return as_result(sign * np.sinh(index * step))


def upper_quantile(area: ArrayLike, nu: ArrayLike, noncentrality: ArrayLike) -> Numbers:
    r"""The value $t$ with the area $\alpha$ to its right. It undoes `sf`.

    $$P(T > t) = \alpha$$

    >>> round(upper_quantile(0.025, nu=9, noncentrality=0), 3)
    2.262
    """
    nu, shift = _check_parameters(nu, noncentrality)
    return 0 - quantile(area, nu, -shift)


def _check_parameters(nu: ArrayLike, noncentrality: ArrayLike) -> tuple[Array, Array]:
    nu, shift = check_positive(nu, "nu"), check_finite(noncentrality, "noncentrality")
    require(nu >= 0.5, "The number of degrees of freedom ν must be at least 0.5.", nu=nu)
    message = "The noncentrality must be from −1e6 to 1e6."
    require(abs(shift) <= 1e6, message, noncentrality=shift)
    # Beyond this ν the distribution is normal to double precision.
    return np.minimum(nu, 1e24), shift


def _compute_left_area(t: Array, nu: Array, shift: Array) -> Numbers:
    """P(T ≤ t), from the tail on the side of t away from λ."""
    sign = np.where(t < shift, 1.0, -1.0)
    tail = np.exp(_integrate_log(lambda z, _: special.log_ndtr(z), sign * t, nu, sign * shift))
    return as_result(np.where(t < shift, tail, 1 - tail))


@ignore_float_errors
def _integrate_log(
    log_factor: Callable[[Array, Array], Array], t: Array, nu: Array, shift: Array
) -> Array:
    """ln E[exp(log_factor(tS − λ, ln S))], which is −∞ for an infinite t.

    The trapezoid rule in v, where ln s = mode + width sinh v. `mode` and `width` are those of the
    density's integrand, which a tail's integrand resembles. Every term is positive, so a tiny
    area keeps its relative precision.
    """
    is_bounded = abs(t) < np.inf
    t, nu, shift = map(expand_last_axis, (np.where(is_bounded, t, 0.0)[()], nu, shift))
    radius, root = np.hypot(np.sqrt(nu), t), np.sqrt(nu + 1)
    angle = np.arcsinh(shift * (t / radius) / (2 * root))
    mode, width = angle + np.log(root / radius), 1 / (root * np.hypot(1, np.exp(angle)))
    first = -np.arcsinh((40 / nu + 9 / np.sqrt(nu)) / width)
    last = np.arcsinh(np.log1p(12 / np.sqrt(nu)) / width + 12)
    v = first + (last - first) * _NODES
    log_s = mode + width * np.sinh(v)
    # The density of ln S, times the weight of each node.
    log_weights = np.log(nu * width * np.cosh(v) * (last - first) * _NODES[1])
    log_weights = log_weights - compute_stirling_remainder(nu / 2)
    log_weights = log_weights - nu / 2 * compute_exp_remainder(2 * log_s)
    terms = log_weights + log_factor(t * np.exp(log_s) - shift, log_s)
    return as_array(np.where(is_bounded, compute_log_sum_exp(terms), -np.inf))
