"""A mixture of K normal components, n points, and any shares q of the points among them."""

import numpy as np

from gaussnotes import mixtures, normal
from gaussnotes.formulas.symbols import Count, Index, Positive, Real, Simplex, Values, element


def compute_log_joint(data, mixture):
    weights, means, variances = (np.ravel(part) for part in mixture)
    return np.log(weights) + normal.logpdf(data[:, None], means, np.sqrt(variances))


def compute_bound(data, shares, mixture):
    return np.sum(shares * (compute_log_joint(data, mixture) - np.log(shares)))


def compute_step_bound(data, start, step_count):
    """The bound that touches ℓ at `start`, evaluated after `step_count` EM steps."""
    mixture = mixtures.em(data, start, step_count=step_count)
    return compute_bound(data, mixtures.responsibilities(data, start), mixture)


def get_entry(matrix, i, k):
    return element(element(matrix, i, axis=0), k)


SYMBOLS = {
    "K": Count(2),
    "D": Count(1),
    "n": Count(lambda D: D + 2),
    "i": Index("n"),
    "k": Index("K"),
    "x": Real(),
    "data": Values(Real(), "n"),
    "weights": Simplex("K"),
    "means": Values(Real(), "K"),
    "sds": Values(Positive(), "K"),
    "mixture": lambda weights, means, sds: np.stack([weights, means, sds**2]),
    "x_i": lambda data, i: element(data, i),
    r"\pi_k": lambda weights, k: element(weights, k),
    r"\mu_k": lambda means, k: element(means, k),
    r"\sigma_k": lambda sds, k: element(sds, k),
    "f_k(x)": lambda x, means, sds, k: normal.pdf(x, element(means, k), element(sds, k)),
    "f(x)": lambda x, mixture: mixtures.pdf(np.ravel(x), mixture).reshape(np.shape(x)),
    r"\ell": lambda data, mixture: mixtures.log_likelihood(data, mixture),
    "responsibilities": lambda data, mixture: mixtures.responsibilities(data, mixture),
    "r_{ik}": lambda responsibilities, i, k: get_entry(responsibilities, i, k),
    # Any shares, the two functions that they define, and the M step.
    "raw_shares": Values(Positive(), "n", "K"),
    "shares": lambda raw_shares: raw_shares / raw_shares.sum(axis=-1, keepdims=True),
    "q_{ik}": lambda shares, i, k: get_entry(shares, i, k),
    "n_k": lambda shares, k: element(shares.sum(axis=0), k),
    "G": lambda data, shares, mixture: np.sum(shares * compute_log_joint(data, mixture)),
    "B": compute_bound,
    r"\hat\pi_k": lambda data, shares, k: element(mixtures.maximise(data, shares).weights, k),
    r"\hat\mu_k": lambda data, shares, k: element(mixtures.maximise(data, shares).means[:, 0], k),
    r"\hat\sigma_k": lambda data, shares, k: np.sqrt(
        element(mixtures.maximise(data, shares).covariances[:, 0, 0], k)
    ),
    # Before and after one EM step.
    r"\ell_{\text{old}}": lambda data, mixture: mixtures.log_likelihood(data, mixture),
    r"\ell_{\text{new}}": lambda data, mixture: mixtures.log_likelihood(
        data, mixtures.em(data, mixture, step_count=1)
    ),
    r"B_{\text{old}}": lambda data, mixture: compute_step_bound(data, mixture, 0),
    r"B_{\text{new}}": lambda data, mixture: compute_step_bound(data, mixture, 1),
    # The M step in D dimensions.
    "points": Values(Real(), "n", "D"),
    r"\mathbf{x}_i": lambda points, i: element(points, i, axis=0),
    r"\hat{\boldsymbol\mu}_k": lambda points, shares, k: element(
        mixtures.maximise(points, shares).means, k, axis=0
    ),
    r"\hat{\boldsymbol\Sigma}_k": lambda points, shares, k: element(
        mixtures.maximise(points, shares).covariances, k, axis=0
    ),
    r"\mathrm{BIC}": lambda data, mixture: mixtures.bic(data, mixture),
}
