"""A linear model with D coefficients: a fixed design matrix X, and random responses y."""

import numpy as np

from gaussnotes import datasets, regression
from gaussnotes.formulas.symbols import (
    Count,
    Estimator,
    FromNoise,
    Index,
    Positive,
    Real,
    Values,
    element,
)


def fit_model(bold_X, bold_y):
    return regression.least_squares(bold_X, bold_y)


def fit_longley():
    """The intercept, the deflator's coefficient and the residual SD of NIST's regression."""
    y, *columns = datasets.longley()
    fit = fit_model(regression.design_matrix(np.column_stack(columns)), y)
    return np.append(fit.coefficients[:2], fit.sigma)


SYMBOLS = {
    "longley_results": fit_longley,
    "D": Count(2),
    "n": Count(lambda D: D + 2),
    "i": Index("n"),
    r"\sigma": Positive(),
    r"\mathbf{w}": Values(Real(), "D"),
    r"\mathbf{I}": lambda D: np.eye(D),
    r"\mathbf{X}": Values(Real(), "n", "D"),
    r"\mathbf{y}": FromNoise(
        lambda noise, bold_X, bold_w, sigma: bold_X @ bold_w + sigma * noise, "n"
    ),
    r"\mathbf{x}_i": lambda bold_X, i: element(bold_X, i, axis=0),
    "y_i": lambda bold_y, i: element(bold_y, i, axis=-1),
    r"Q(\mathbf{w})": lambda bold_X, bold_y, bold_w: regression.squared_error(
        bold_X, bold_y, bold_w
    ),
    r"\ell(\mathbf{w})": lambda bold_X, bold_y, bold_w, sigma: regression.log_likelihood(
        bold_X, bold_y, bold_w, sigma
    ),
    r"\hat{\mathbf{w}}": Estimator(
        "bold_w", lambda bold_X, bold_y: fit_model(bold_X, bold_y).coefficients
    ),
    r"\mathbf{e}": lambda bold_X, bold_y: fit_model(bold_X, bold_y).residuals,
    r"\hat y_i": lambda bold_X, bold_y, i: element(fit_model(bold_X, bold_y).fitted, i, axis=-1),
    "s": lambda bold_X, bold_y: fit_model(bold_X, bold_y).sigma,
    "h_i": lambda bold_X, i: element(regression.leverage(bold_X), i),
    # A new point, and the weight of each response in the prediction there.
    r"\mathbf{x}": Values(Real(), "D"),
    r"\hat y": lambda bold_X, bold_y, bold_x: regression.predict(
        fit_model(bold_X, bold_y), [bold_x]
    )[..., 0],
    r"\mathbf{a}": lambda bold_X, bold_x, n: fit_model(bold_X, np.eye(n)).coefficients @ bold_x,
    "h": lambda bold_a: bold_a @ bold_a,
}
