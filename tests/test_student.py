import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from gaussnotes import student

rng = np.random.default_rng(2)
NU, T, AREAS = rng.uniform(0.5, 200, 200), rng.normal(0, 4, 200), rng.uniform(size=200)


def exact_tail(t, nu):
    nu = mpmath.mpf(nu)
    return mpmath.betainc(nu / 2, 0.5, 0, nu / (nu + mpmath.mpf(t) ** 2), regularized=True) / 2


@pytest.mark.parametrize(
    ("function", "reference", "x"),
    [
        (student.pdf, stats.t.pdf, T),
        (student.logpdf, stats.t.logpdf, T),
        (student.cdf, stats.t.cdf, T),
        (student.sf, stats.t.sf, T),
        (student.logcdf, stats.t.logcdf, T),
        (student.quantile, stats.t.ppf, AREAS),
        (student.upper_quantile, stats.t.isf, AREAS),
    ],
)
def test_agrees_with_scipy(function, reference, x):
    assert_allclose(function(x, NU), reference(x, NU), rtol=1e-11)


@pytest.mark.parametrize("nu", [0.5, 1, 9, 99.9, 100, 1e4, 1e9, 1e15])
@pytest.mark.parametrize("t", [0, 2, 30])
@mpmath.workdps(50)
def test_density_for_few_and_for_many_degrees_of_freedom(t, nu):
    nu = mpmath.mpf(nu)
    exact = (1 + t**2 / nu) ** (-(nu + 1) / 2) / (mpmath.sqrt(nu) * mpmath.beta(nu / 2, 0.5))
    assert_allclose(student.pdf(t, float(nu)), float(exact), rtol=1e-12)


@pytest.mark.parametrize(("t", "nu"), [(1e8, 1), (1e4, 4), (100, 9), (30, 99), (12, 5000)])
@mpmath.workdps(50)
def test_far_tails_keep_relative_precision(t, nu):
    tail = exact_tail(t, nu)
    assert_allclose([student.sf(t, nu), student.cdf(-t, nu)], float(tail), rtol=1e-11)
    assert_allclose(student.upper_quantile(float(tail), nu), t, rtol=1e-9)
    assert_allclose(student.logcdf(-t, nu), float(mpmath.log(tail)), rtol=1e-12)
    assert_allclose(student.logcdf(t, nu), float(mpmath.log1p(-tail)), rtol=1e-11)
    area = float(tail - exact_tail(2 * t, nu))
    assert_allclose(student.probability_between([t, -2 * t], [2 * t, -t], nu), area, rtol=1e-11)


def test_one_degree_of_freedom_is_the_cauchy_distribution():
    area = (np.arctan(3) + np.arctan(2)) / np.pi
    assert_allclose(student.probability_between(-2, 3, nu=1), area, rtol=1e-13)


@pytest.mark.parametrize("nu", [1, 4, 6, 30])
@pytest.mark.parametrize("offset", [-(2.0**-40), 2.0**-27, 2.0**-14])
@mpmath.workdps(50)
def test_quantile_beside_the_median_keeps_relative_precision(offset, nu):
    t = mpmath.mpf(float(student.quantile(0.5 + offset, nu)))
    area = mpmath.sign(t) * mpmath.betainc(0.5, nu / 2, 0, t**2 / (nu + t**2), regularized=True) / 2
    assert_allclose(float(area), offset, rtol=1e-12)
