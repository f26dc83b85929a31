"""Symbols for the docstrings of the distributions. Random variables come from `scipy.stats`."""

import numpy as np
from scipy import special, stats

from gaussnotes import noncentral_t
from gaussnotes.formulas.symbols import FromNoise, Random, Real
from tests.docstrings.harness import Case, Fixture


def make_distribution(rng, reference, parameters, symbols, point="x", variable="X"):
    """`parameters` are the arguments that select the frozen distribution `reference`."""
    area = rng.uniform(0.55, 0.9)
    value = reference.ppf(rng.uniform(0.6, 0.9))
    density = (lambda x: reference.pdf(x)) if point == "x" else (lambda t: reference.pdf(t))
    return Fixture(
        {point: value, "area": area, **parameters},
        {
            point: value,
            "q": area,
            r"\alpha": area,
            "u": Real(),
            variable: Random(lambda q: reference.ppf(q)),
            f"f({point})": density,
            **symbols,
        },
        {"quantile": point, "upper_quantile": point},
    )


def make_normal(rng):
    mu, sigma = rng.uniform(0.5, 3, 2)
    a, b = mu - rng.uniform(0.2, 2), mu + rng.uniform(0.2, 2)
    symbols = {
        r"\mu": mu,
        r"\sigma": sigma,
        "a": a,
        "b": b,
        "z_a": (a - mu) / sigma,
        "z_b": (b - mu) / sigma,
        "z": lambda x, mu, sigma: (x - mu) / sigma,
        r"f(x \mid \mu, \sigma)": lambda x, mu, sigma: stats.norm.pdf(x, mu, sigma),
        r"\Phi(x)": lambda x: special.ndtr(x),
        r"\Phi^{-1}(q)": lambda q: special.ndtri(q),
    }
    parameters = {"mu": mu, "sigma": sigma, "lower": a, "upper": b}
    fixture = make_distribution(rng, stats.norm(mu, sigma), parameters, symbols)
    fixture.cases["z_score"] = "z"
    return fixture


def make_student(rng):
    nu, a, b = rng.uniform(4, 9), rng.uniform(-2, -0.2), rng.uniform(0.2, 2)
    parameters, symbols = {"nu": nu, "lower": a, "upper": b}, {r"\nu": nu, "a": a, "b": b}
    fixture = make_distribution(rng, stats.t(nu), parameters, symbols, "t", "T")
    fixture.cases["upper_quantile"] = r"t_{\alpha,\nu}"
    fixture.cases["pdf"] = [Case(only=(0,)), Case(arguments={"t": 0}, only=(1,))]
    return fixture


def make_beta(rng):
    a, b = rng.uniform(2, 6, 2)
    return make_distribution(rng, stats.beta(a, b), {"a": a, "b": b}, {"a": a, "b": b})


def make_chi_squared(rng):
    nu = rng.uniform(3, 9)
    return make_distribution(rng, stats.chi2(nu), {"nu": nu}, {r"\nu": nu})


def make_f_distribution(rng):
    nu1, nu2 = rng.uniform(5, 12, 2)
    symbols = {r"\nu_1": nu1, r"\nu_2": nu2, "y": lambda x: 1 / (1 + nu2 / (nu1 * x))}
    fixture = make_distribution(rng, stats.f(nu1, nu2), {"nu1": nu1, "nu2": nu2}, symbols)
    fixture.cases["pdf"] = [Case(only=(0,)), Case((), only=(1,))]
    return fixture


def make_noncentral_t(rng):
    nu, shift = rng.uniform(4, 9), rng.uniform(0.5, 2)
    scale = stats.chi(nu, scale=nu**-0.5)
    symbols = {
        r"\lambda": shift,
        "s": Real(0),
        "Z": FromNoise(lambda noise: noise),
        "S": Random(lambda q: scale.ppf(q)),
        "g(s)": lambda s: scale.pdf(s),
        r"\Phi(t)": lambda t: special.ndtr(t),
        r"\varphi(t)": lambda t: stats.norm.pdf(t),
    }
    parameters = {"nu": nu, "noncentrality": shift}
    fixture = make_distribution(rng, stats.nct(nu, shift), parameters, symbols, "t", "T")
    own_cdf = {"F(t)": lambda t: noncentral_t.cdf(t, nu, shift)}
    fixture.cases[""] = Case((), symbols=own_cdf)
    fixture.rewrites = {r"P(T \le t) = P\left": r"F(t) = P\left"}
    return fixture


def make_binomial(rng):
    n, k, theta, area = rng.integers(9, 14), rng.integers(3, 5), *rng.uniform(0.3, 0.45, 2)
    variable = Random(lambda q: np.maximum(stats.binom.ppf(q, n, theta), 0))
    return Fixture(
        {"k": k, "n": n, "theta": theta, "area": area},
        {"k": k, "n": n, r"\theta": theta, "q": area, "K": variable},
        {"quantile": "k"},
    )
