"""A straight line with normal noise: fixed predictors x, and random responses Y."""

import numpy as np

from gaussnotes import datasets, normal, regression, student
from gaussnotes.formulas.symbols import (
    Count,
    Estimator,
    FromNoise,
    Index,
    Observed,
    Positive,
    Probability,
    Real,
    Values,
    element,
)


def fit_line(xs, ys):
    return regression.least_squares(regression.design_matrix(xs), ys)


def stack_coefficients(w0, w1):
    return np.stack(np.broadcast_arrays(w0, w1), axis=-1)


def predict_at(xs, ys, x):
    return regression.predict(fit_line(xs, ys), [[1, x]])[..., 0]


def compute_leverage(xs, x):
    """The sum of the squared weights of the responses in the prediction at x."""
    return np.sum(predict_at(xs, np.eye(len(xs)), x) ** 2)


def choose_sons():
    """The heights of a father and one son from each family, as the chapter's example picks them."""
    table = datasets.galton_table()
    rows = np.random.default_rng(0).permutation(np.flatnonzero(table.sex == "male"))
    rows = rows[np.unique(table.family[rows], return_index=True)[1]]
    return table.father[rows], table.height[rows]


SYMBOLS = {
    "n": Count(3),
    "i": Index("n"),
    "w_0": Real(),
    "w_1": Real(),
    r"\sigma": Positive(),
    r"\alpha": Probability(),
    r"\nu": lambda n: n - 2,
    r"t_{\alpha,\nu}": lambda alpha, nu: student.upper_quantile(alpha, nu),
    r"\sim \mathcal{N}(m, v)": lambda q, m, v: normal.quantile(q, m, np.sqrt(v)),
    r"\sim t_\nu": lambda q, nu: student.quantile(q, nu),
    # The data.
    "fathers": lambda: choose_sons()[0],
    "sons": lambda: choose_sons()[1],
    "xs": Values(Real(), "n"),
    "ys": FromNoise(lambda noise, xs, w0, w1, sigma: w0 + w1 * xs + sigma * noise, "n"),
    "x_i": lambda xs, i: element(xs, i),
    r"\bar x": lambda xs: np.mean(xs, axis=-1),
    "d_i": lambda xs, i: element(xs - np.mean(xs, axis=-1, keepdims=True), i),
    "S_{xx}": lambda xs, n: n * np.var(xs, axis=-1),
    "s_x": lambda xs: np.std(xs, ddof=1),
    "Y_i": lambda ys, i: element(ys, i),
    r"\bar Y": lambda ys: np.mean(ys, axis=-1),
    "y_i": Observed(lambda ys, i: element(ys, i)),
    r"\bar y": Observed(lambda ys: np.mean(ys, axis=-1)),
    "s_y": Observed(lambda ys: np.std(ys, ddof=1)),
    "r": Observed(lambda xs, ys: np.corrcoef(xs, ys)[0, 1]),
    # The fit.
    "residuals": lambda xs, ys: fit_line(xs, ys).residuals,
    "slope_interval": lambda xs, ys, alpha: np.array(
        regression.coefficient_intervals(fit_line(xs, ys), level=1 - alpha)
    )[:, 1],
    "Q(w_0, w_1)": lambda xs, ys, w0, w1: regression.squared_error(
        regression.design_matrix(xs), ys, stack_coefficients(w0, w1)
    ),
    r"\ell(w_0, w_1, \sigma)": lambda xs, ys, w0, w1, sigma: regression.log_likelihood(
        regression.design_matrix(xs), ys, stack_coefficients(w0, w1), sigma
    ),
    r"\hat w_0": Estimator("w0", lambda xs, ys: fit_line(xs, ys).coefficients[..., 0]),
    r"\hat w_1": Estimator("w1", lambda xs, ys: fit_line(xs, ys).coefficients[..., 1]),
    r"\hat y_i": lambda xs, ys, i: element(fit_line(xs, ys).fitted, i),
    "e_i": lambda residuals, i: element(residuals, i),
    r"\hat Q": lambda xs, ys: np.sum(fit_line(xs, ys).residuals ** 2, axis=-1),
    "s": lambda xs, ys: fit_line(xs, ys).sigma,
    r"\widehat{\mathrm{SE}}": lambda xs, ys: fit_line(xs, ys).standard_errors[..., 1],
    "R": lambda xs, ys: np.sqrt(regression.r_squared(fit_line(xs, ys))),
    "h_i": lambda xs, i: element(regression.leverage(regression.design_matrix(xs)), i),
    # A new point.
    "x": Real(),
    "Y": FromNoise(lambda noise, x, w0, w1, sigma: w0 + w1 * x + sigma * noise),
    r"\hat y": predict_at,
    "h": compute_leverage,
    "mean_interval": lambda xs, ys, x, alpha: np.ravel(
        regression.mean_interval(fit_line(xs, ys), [[1, x]], level=1 - alpha)
    ),
    "prediction_interval": lambda xs, ys, x, alpha: np.ravel(
        regression.prediction_interval(fit_line(xs, ys), [[1, x]], level=1 - alpha)
    ),
}
