"""The normal distribution in D dimensions. A formula with σ₁, ρ or the like is tested at D = 2."""

import numpy as np

from gaussnotes import multivariate, normal
from gaussnotes.formulas.symbols import (
    Correlation,
    Count,
    Estimator,
    FromNoise,
    Index,
    Observed,
    Positive,
    PositiveDefinite,
    Real,
    Values,
    element,
)

BIVARIATE = {"D": 2}


def make_covariance(D, sigma1, sigma2, rho, any_covariance):
    """Any covariance matrix, which in two dimensions is the one that σ₁, σ₂ and ρ describe."""
    if D == 2:
        return multivariate.bivariate_covariance(sigma1, sigma2, rho)
    return any_covariance


def transform_noise(noise, bold_mu, bold_Sigma):
    return bold_mu + noise @ np.linalg.cholesky(bold_Sigma).T


def condition_second(x1, bold_mu, bold_Sigma):
    mean, variance = multivariate.conditional(bold_mu, bold_Sigma, given=0, values=x1)
    return mean[0], np.sqrt(variance[0, 0])


def transform_given(noise, value, index, bold_mu, bold_Sigma):
    """X, given that its element `index` is `value`."""
    outcome = transform_noise(noise, bold_mu, bold_Sigma)
    slopes = bold_Sigma[index] / bold_Sigma[index, index]
    return outcome - outcome[..., index, None] * slopes + np.multiply.outer(value, slopes)


def transform_given_first(noise, X1, bold_mu, bold_Sigma):
    return transform_given(noise, X1, 0, bold_mu, bold_Sigma)


def transform_given_second(noise, X2, bold_mu, bold_Sigma):
    return transform_given(noise, X2, 1, bold_mu, bold_Sigma)


def compute_z_score(bold_x, bold_mu, bold_Sigma, index):
    """The z-score of one element of x. It is defined at every D, which x₁, μ₁ and σ₁ are not."""
    sd = np.sqrt(bold_Sigma[..., index, index])
    return normal.z_score(bold_x[..., index], bold_mu[..., index], sd)


def compute_density(bold_x, bold_mu, bold_Sigma):
    return multivariate.pdf(bold_x, bold_mu, bold_Sigma)


def log_likelihood(data, bold_mu, bold_Sigma):
    return multivariate.log_likelihood(data, bold_mu, bold_Sigma)


def estimate_covariance(data):
    try:
        return multivariate.mle(data).covariance
    except ValueError:  # The matrix is singular, as it is for n ≤ D, but it still exists.
        deviations = data - np.mean(data, axis=-2, keepdims=True)
        return deviations.mT @ deviations / np.shape(data)[-2]


def stack_pair(first, second):
    return np.stack(np.broadcast_arrays(first, second), axis=-1)


SYMBOLS = {
    "D": Count(2),
    "j": Index("D"),
    "k": Index("D"),
    "x_1": Real(where=BIVARIATE),
    "x_2": Real(where=BIVARIATE),
    r"\mu_1": Real(where=BIVARIATE),
    r"\mu_2": Real(where=BIVARIATE),
    r"\sigma_1": Positive(where=BIVARIATE),
    r"\sigma_2": Positive(where=BIVARIATE),
    r"\rho": Correlation(where=BIVARIATE),
    "any_covariance": PositiveDefinite("D"),
    "any_point": Values(Real(), "D"),
    "any_mean": Values(Real(), "D"),
    r"\mathbf{x}": lambda D, x1, x2, any_point: stack_pair(x1, x2) if D == 2 else any_point,
    r"\boldsymbol\mu": lambda D, mu1, mu2, any_mean: stack_pair(mu1, mu2) if D == 2 else any_mean,
    r"\boldsymbol\Sigma": make_covariance,
    r"\boldsymbol\Lambda": lambda bold_Sigma: np.linalg.inv(bold_Sigma),
    r"\mid \boldsymbol\Lambda": {"bold_Sigma": lambda bold_Lambda: np.linalg.inv(bold_Lambda)},
    r"\mathbf{I}": lambda D: np.eye(D),
    r"\mathbf{A}": Values(Real(), "D", "D"),
    r"\mathbf{a}": Values(Real(), "D"),
    "x_j": lambda bold_x, j: element(bold_x, j),
    r"\mu_j": lambda bold_mu, j: element(bold_mu, j),
    r"\sigma_j": lambda bold_Sigma, j: np.sqrt(element(np.diagonal(bold_Sigma), j)),
    r"\Sigma_{jk}": lambda bold_Sigma, j, k: element(element(bold_Sigma, k), j),
    r"\Delta": lambda bold_x, bold_mu, bold_Sigma: multivariate.mahalanobis(
        bold_x, bold_mu, bold_Sigma
    ),
    r"f(\mathbf{x} \mid \boldsymbol\mu, \boldsymbol\Sigma)": compute_density,
    r"\mathbf{X}": FromNoise(transform_noise, "D"),
    "X_j": lambda bold_X, j: element(bold_X, j),
    r"\sim \mathcal{N}(m, v)": lambda q, m, v: normal.quantile(q, m, np.sqrt(v)),
    # Two dimensions.
    "z_1": lambda bold_x, bold_mu, bold_Sigma: compute_z_score(bold_x, bold_mu, bold_Sigma, 0),
    "z_2": lambda bold_x, bold_mu, bold_Sigma: compute_z_score(bold_x, bold_mu, bold_Sigma, 1),
    "X_1": lambda bold_X: element(bold_X, 1),
    "X_2": lambda bold_X: element(bold_X, 2),
    r"\mid X_1": {"bold_X": FromNoise(transform_given_first, "D")},
    r"\mid X_2": {"bold_X": FromNoise(transform_given_second, "D")},
    "f(x_1, x_2)": lambda x1, x2, bold_mu, bold_Sigma: compute_density(
        stack_pair(x1, x2), bold_mu, bold_Sigma
    ),
    "f(x_1)": lambda x1, mu1, sigma1: normal.pdf(x1, mu1, sigma1),
    "f(x_2)": lambda x2, mu2, sigma2: normal.pdf(x2, mu2, sigma2),
    r"f(x_2 \mid x_1)": lambda x1, x2, bold_mu, bold_Sigma: normal.pdf(
        x2, *condition_second(x1, bold_mu, bold_Sigma)
    ),
    r"f(x_1 \mid x_2)": lambda x1, x2, bold_mu, bold_Sigma: normal.pdf(
        x1, *condition_second(x2, bold_mu[::-1], bold_Sigma[::-1, ::-1])
    ),
    # A sample, with one point in each row.
    "n": Count(),
    "i": Index("n"),
    "data": FromNoise(transform_noise, "n", "D"),
    r"\mathbf{x}_i": Observed(lambda data, i: element(data, i, axis=-2)),
    r"\bar{\mathbf{x}}": Observed(lambda data: np.mean(data, axis=-2)),
    r"\hat{\boldsymbol\mu}": Estimator("bold_mu", lambda data: multivariate.mle(data).mu),
    r"\hat{\boldsymbol\Sigma}": Estimator("bold_Sigma", estimate_covariance),
    r"\ell(\boldsymbol\mu, \boldsymbol\Sigma)": log_likelihood,
    r"L(\boldsymbol\mu, \boldsymbol\Sigma)": lambda data, bold_mu, bold_Sigma: np.exp(
        log_likelihood(data, bold_mu, bold_Sigma)
    ),
    # Other books' spellings.
    "x": "bold_x",
    r"\mu": "bold_mu",
    r"\Sigma": "bold_Sigma",
    "I": "bold_I",
    r"\mathbf{I}_D": "bold_I",
    "N": "n",
    "p": "f",
}
