"""Symbols for the docstrings of the regression models, computed with NumPy and SciPy."""

from functools import partial

import numpy as np
from scipy import special, stats

from gaussnotes import (
    gaussian_process,
    regression,
    ridge,
)
from gaussnotes.formulas.symbols import Random, Real
from tests.docstrings.harness import LEFT, Case, Fixture, index_by
from tests.docstrings.models import MU, POINT, SIGMA, make_points


def make_linear_model(rng):
    fixture = make_points(rng)
    design, y, sigma = fixture.arguments["x"], rng.normal(2, 2, 14), rng.uniform(1.2, 2)
    design[:, 0] = 1
    fixture.arguments |= {"design": design, "y": y, "sigma": sigma}
    fixture.symbols |= {r"\mathbf{X}": design, r"\mathbf{y}": y, "y_i": index_by(y, "i")}
    fixture.symbols[r"\sigma"] = sigma
    return fixture


def make_regression(rng):
    fixture = make_linear_model(rng)
    design, y, point = fixture.arguments["design"], fixture.arguments["y"], fixture.symbols[POINT]
    w, alpha, inverse = rng.normal(size=3), rng.uniform(0.02, 0.2), np.linalg.inv(design.T @ design)
    fit, at_point = regression.least_squares(design, y), {"design": point[None]}

    def define_fit(result):
        return {
            r"\hat{\mathbf{w}}": result.coefficients,
            r"\hat w_j": index_by(result.coefficients, "j"),
            r"\widehat{\mathrm{SE}}_j": index_by(result.standard_errors, "j"),
            "s": result.sigma,
        }

    def define_rows(rows):
        return {r"\mathbf{r}_i": index_by(rows, "i"), "M": 4}

    fixture.arguments |= {"coefficients": w, "fit": fit, "level": 1 - alpha, "degree": 4}
    fixture.symbols |= define_fit(fit) | {
        r"\mathbf{w}": w,
        r"\alpha": alpha,
        r"\nu": 11,
        r"t_{\alpha,\nu}": lambda alpha, nu: stats.t.isf(alpha, nu),
        r"Q(\mathbf{w})": lambda bold_w: np.sum((y - design @ bold_w) ** 2),
        r"\ell(\mathbf{w}, \sigma)": lambda bold_w, sigma: np.sum(
            stats.norm.logpdf(y, design @ bold_w, sigma)
        ),
        r"\hat y_i": index_by(design @ inverse @ design.T @ y, "i"),
        r"\hat y": point @ inverse @ design.T @ y,
        r"\bar y": y.mean(),
        "h": point @ inverse @ point,
        r"\mathbf{e}_j": index_by(np.eye(3), "j"),
    }
    gram = r"(\mathbf{X}^\top\mathbf{X})^{-1}"
    fixture.rewrites = {
        f"[{gram}]_{{jj}}": rf"\mathbf{{e}}_j^\top {gram} \mathbf{{e}}_j",
        r"\mathbf{x}_i^\top = (": r"\mathbf{r}_i = (",
        r"x_{i2},\ \dots)": "x_{i2})",
        r"\dots,\ x_i^M": r"x_i^3,\ x_i^M",
    }
    predictors = {"x_{ij}": index_by(design[:, 1:], "i", "j")}
    fixture.rewrites[r"Y_i \sim"] = r"Y \sim"
    density = {
        "Y": Real(),
        "f(Y)": lambda Y, i: np.exp(
            regression.log_likelihood(design[[i - 1]], [Y], w, fixture.arguments["sigma"])
        ),
    }
    fixture.cases = {
        "": Case((), symbols=density),
        "design_matrix": Case(define_rows, {"x": design[:, 1:]}, predictors),
        "polynomial_features": Case(
            define_rows, {"x": design[:, 1]}, {"x_i": index_by(design[:, 1], "i")}
        ),
        "least_squares": define_fit,
        "r_squared": lambda result: {"R": np.sqrt(result)},
        "coefficient_tests": lambda result: {"t_j": index_by(result.statistic, "j")},
        "coefficient_intervals": lambda ends: {LEFT: index_by(np.transpose(ends), "j")},
        "predict": Case(lambda result: {r"\hat y": result[0]}, at_point),
        "mean_interval": Case(lambda ends: {LEFT: np.ravel(ends)}, at_point),
        "prediction_interval": Case(lambda ends: {LEFT: np.ravel(ends)}, at_point),
        "leverage": lambda result: {"h_i": index_by(result, "i")},
    }
    return fixture


def make_ridge(rng):
    fixture = make_linear_model(rng)
    design, y, sigma = (fixture.arguments[name] for name in ("design", "y", "sigma"))
    tau0, point, folds = rng.uniform(0.5, 0.9), fixture.symbols[POINT], np.arange(14) % 5
    penalty = sigma**2 / tau0**2

    def solve_ridge(rows, responses):
        return np.linalg.solve(rows.T @ rows + penalty * np.eye(3), rows.T @ responses)

    hat, posterior = (
        design @ solve_ridge(design, np.eye(14)),
        ridge.posterior(design, y, sigma, tau0),
    )
    covariance = tau0**2 * design @ design.T + sigma**2 * np.eye(14)
    predictors = rng.normal(size=(14, 4))
    standardised = np.column_stack([np.ones(14), stats.zscore(predictors)])
    slopes, (squares,), *_ = np.linalg.lstsq(standardised, y)
    fixture.arguments |= {"penalty": penalty, "prior_sd": tau0, "posterior": posterior}
    fixture.symbols |= {
        r"\lambda": penalty,
        r"\tau_0": tau0,
        r"\mathbf{I}": np.eye(3),
        r"\mathbf{H}": hat,
        "h_i": index_by(np.diag(hat), "i"),
        r"\hat y_i": index_by(hat @ y, "i"),
        r"\mathbf{v}_i": index_by(
            [solve_ridge(design[folds != k], y[folds != k]) for k in folds], "i"
        ),
        r"\mathbf{m}_n": posterior.mu,
        f"{SIGMA}_n": posterior.covariance,
        r"\mathbf{C}": covariance,
        "f": stats.multivariate_normal(np.zeros(14), covariance).pdf(y),
    }
    fixture.rewrites = {"H_{ii}": "h_i", r"\hat{\mathbf{w}}_{-k(i)}": r"\mathbf{v}_i"}
    fixture.rewrites |= {r"f(\mathbf{y})": "f", r"Y \mid \mathbf{y}": "Y"}
    fixture.rewrites[r"\mathrm{tr}\,\mathbf{H}"] = r"\mathrm{tr}(\mathbf{H})"
    least_squares = {"M": 4, "s": np.sqrt(squares / 9), r"\hat w_j": index_by(slopes[1:], "j")}
    fixture.cases = {
        "coefficients": r"\hat{\mathbf{w}}",
        "gcv": r"\mathrm{GCV}",
        "hkb_penalty": Case(r"\lambda", {"x": predictors}, least_squares),
        "posterior": (r"\mathbf{m}_n", f"{SIGMA}_n"),
        "predictive": Case(
            lambda result: {
                "Y": Random(lambda q: result.mean[0] + result.sd[0] * special.ndtri(q))
            },
            {"design": point[None]},
        ),
        "log_evidence": [Case(only=(0,)), Case((), symbols={r"\mathbf{I}": np.eye(14)}, only=(1,))],
    }
    return fixture


def make_gaussian_process(rng):
    length, amplitude, shape, period, sigma = rng.uniform(1.2, 2.4, 5)
    x, x_new, y, z = (
        rng.normal(0, 2, 6),
        np.array([-2, 0.5, 3]),
        rng.normal(size=6),
        rng.normal(size=3),
    )
    a, b = rng.normal(size=(2, 1, 2))
    distance = np.linalg.norm(a - b)

    def compute_kernel(rows, columns):
        return amplitude**2 * np.exp(-0.5 * (np.subtract.outer(rows, columns) / length) ** 2)

    kernel = partial(gaussian_process.squared_exponential, length=length, amplitude=amplitude)
    covariance = compute_kernel(x, x) + sigma**2 * np.eye(6)
    process = gaussian_process.posterior(kernel, x, y, x_new, sigma=sigma)
    arguments = {"a": a, "b": b, "length": length, "amplitude": amplitude, "shape": shape}
    arguments |= {"period": period, "kernel": kernel, "x": x, "y": y, "x_new": x_new}
    arguments |= {"sigma": sigma, "process": process, "normals": z[None]}
    jitter = 1e-9 * amplitude**2 * np.eye(3)
    symbols = {r"\tau": amplitude, "l": length, "c": shape, "T": period, "r": distance, "n": 6}
    symbols |= {
        r"\sigma": sigma,
        r"\mathbf{a}": a[0],
        r"\mathbf{b}": b[0],
        r"\mathbf{y}": y,
        r"\mathbf{z}": z,
        r"\mathbf{I}": np.eye(6),
        r"\mathbf{C}": covariance,
        r"\mathbf{K}": compute_kernel(x, x),
        r"\mathbf{K}_s": compute_kernel(x, x_new),
        r"\mathbf{K}_t": compute_kernel(x_new, x_new),
        f"{MU}_s": process.mean,
        f"{SIGMA}_s": process.covariance + jitter,
        "A": np.linalg.cholesky(process.covariance + jitter),
        "f": stats.multivariate_normal(np.zeros(6), covariance).pdf(y),
    }

    def bind_kernel(matrix):
        return {"k": matrix[0, 0]}

    cases = dict.fromkeys(("squared_exponential", "rational_quadratic", "linear"), bind_kernel)
    cases |= dict.fromkeys(("prior", "posterior"), (f"{MU}_s", "d", f"{SIGMA}_s"))
    cases["periodic"] = Case(bind_kernel, {"a": [0.2], "b": [0.2 + distance]})
    cases["draws"] = lambda rows: {LEFT: rows[0]}
    cases["matern"] = [
        Case(
            bind_kernel, {"smoothness": nu}, {r"\nu": nu, "u": (2 * nu) ** 0.5 * distance / length}
        )
        for nu in (0.5, 1.5, 2.5)
    ]
    rewrites = {"_{**}": "_t", "_*": "_s", r"f(\mathbf{y})": "f", r"\approx": "="}
    return Fixture(arguments, symbols, cases, rewrites)
