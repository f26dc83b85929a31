"""n Bernoulli trials with k successes: the likelihood, a beta prior and Fisher information."""

import numpy as np

from gaussnotes import beta, binomial, classifiers, information
from gaussnotes.formulas.symbols import (
    Count,
    Index,
    Positive,
    Probability,
    Random,
    Real,
    Values,
    element,
)


def make_sample(k, n):
    return (np.arange(n) < k).astype(float)


SYMBOLS = {
    "n": Count(),
    "k": Count(0, "n"),
    "i": Index("n"),
    r"\theta": Probability(),
    "x_i": lambda k, n, i: element(make_sample(k, n), i),
    r"\ell(\theta)": lambda k, n, theta: information.bernoulli_log_likelihood(
        make_sample(k, n), theta
    ),
    r"L(\theta)": lambda k, n, theta: np.exp(
        information.bernoulli_log_likelihood(make_sample(k, n), theta)
    ),
    r"\hat\theta": lambda k, n: information.bernoulli_mle(make_sample(k, n)),
    # The prior and the posterior.
    "a": Positive(),
    "b": Positive(),
    r"f(\theta)": lambda theta, a, b: beta.pdf(theta, a, b),
    r"f(\theta \mid k)": lambda theta, k, n, a, b: beta.pdf(
        theta, *information.bernoulli_posterior(make_sample(k, n), a, b)
    ),
    # Repeated samples: the count K, the score U, and any estimator T with the values t_k.
    "f_k": lambda k, n, theta: binomial.pmf(k, n, theta),
    "K": Random(lambda q, n, theta: np.searchsorted(binomial.cdf(np.arange(n), n, theta), q)),
    "u_k": lambda k, n, theta: information.bernoulli_score(make_sample(k, n), theta),
    "U": lambda K, n, theta: K / theta - (n - K) / (1 - theta),
    "estimates": Values(Real(), "n"),
    "first_estimate": Real(),
    "t_k": lambda k, first_estimate, estimates: np.r_[first_estimate, estimates][int(k)],
    "T": lambda K, first_estimate, estimates: np.r_[first_estimate, estimates][np.int64(K)],
    "m": lambda n, theta, first_estimate, estimates: (
        binomial.pmf(np.arange(n + 1), n, theta) @ np.r_[first_estimate, estimates]
    ),
    r"I(\theta)": lambda theta, n: information.bernoulli_information(theta, n),
    # The log-odds h.
    "h": lambda theta: np.log(theta / (1 - theta)),
    r"\mid h": {"theta": lambda h: classifiers.logistic(h)},
}
