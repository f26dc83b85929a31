"""K Gaussian classes in D dimensions, and their maximum likelihood fit to n labelled points."""

import numpy as np

from gaussnotes import classifiers, multivariate
from gaussnotes.formulas.symbols import (
    Count,
    Index,
    Positive,
    PositiveDefinite,
    Real,
    Simplex,
    Values,
    element,
)


def make_classifier(weights, means, base_covariance, scales):
    """Each class rescales the axes of `base_covariance` by its own row of `scales`."""
    covariances = base_covariance * scales[:, :, None] * scales[:, None, :]
    return classifiers.Classifier(weights, means, covariances)


def compute_posterior(k, bold_x, weights, means, base_covariance, scales):
    classifier = make_classifier(weights, means, base_covariance, scales)
    return element(classifiers.posterior(classifier, [bold_x])[0], k)


def compute_log_joint(k, bold_x, weights, means, base_covariance, scales):
    classifier = make_classifier(weights, means, base_covariance, scales)
    return element(classifiers.log_joint(classifier, [bold_x])[0], k)


def compute_log_likelihood(data, labels, weights, means, base_covariance, scales):
    classifier = make_classifier(weights, means, base_covariance, scales)
    return np.sum(classifiers.log_joint(classifier, data)[np.arange(len(labels)), np.int64(labels)])


SYMBOLS = {
    "D": Count(),
    "K": Count(2),
    "k": Index("K"),
    "c": Index("K"),
    "weights": Simplex("K"),
    "means": Values(Real(), "K", "D"),
    "base_covariance": PositiveDefinite("D"),
    "scales": Values(Positive(), "K", "D"),
    r"\pi_k": lambda weights, k: element(weights, k),
    r"\boldsymbol\mu_k": lambda means, k: element(means, k, axis=0),
    r"\boldsymbol\Sigma_k": lambda weights, means, base_covariance, scales, k: element(
        make_classifier(weights, means, base_covariance, scales).covariances, k, axis=0
    ),
    # A new point.
    r"\mathbf{x}": Values(Real(), "D"),
    r"f(\mathbf{x} \mid k)": lambda bold_x, k, bold_mu_k, bold_Sigma_k: multivariate.pdf(
        bold_x, bold_mu_k, bold_Sigma_k
    ),
    r"P(k \mid \mathbf{x})": compute_posterior,
    "s_k": compute_log_joint,
    r"\Delta_k": lambda bold_x, k, bold_mu_k, bold_Sigma_k: multivariate.mahalanobis(
        bold_x, bold_mu_k, bold_Sigma_k
    ),
    # Labelled data, with at least D + 2 points in each class.
    "n": Count(lambda K, D: K * (D + 2)),
    "i": Index("n"),
    "data": Values(Real(), "n", "D"),
    "any_labels": Values(Count(1, "K"), "n"),
    "labels": lambda any_labels, K, D: np.r_[
        np.repeat(np.arange(K), D + 2), any_labels[K * (D + 2) :] - 1
    ],
    r"\mathbf{x}_i": lambda data, i: element(data, i, axis=0),
    "r_{ik}": lambda labels, i, k: float(element(labels, i) == k - 1),
    "n_k": lambda labels, k: np.sum(labels == k - 1),
    r"\ell": compute_log_likelihood,
    r"\hat\pi_k": lambda data, labels, k: element(classifiers.qda(data, labels).weights, k),
    r"\hat{\boldsymbol\mu}_k": lambda data, labels, k: element(
        classifiers.qda(data, labels).means, k, axis=0
    ),
    r"\mathbf{d}_i": lambda data, labels, i: element(
        data - classifiers.qda(data, labels).means[np.int64(labels)], i, axis=0
    ),
    r"\hat{\boldsymbol\Sigma}_k": lambda data, labels, k: element(
        classifiers.qda(data, labels).covariances, k, axis=0
    ),
    r"\hat{\boldsymbol\Sigma}": lambda data, labels: classifiers.lda(data, labels).covariances[0],
}
