"""Symbols for the docstrings of the multivariate models, computed with NumPy and SciPy."""

import numpy as np
from scipy import special, stats

from gaussnotes import (
    classifiers,
    mixtures,
    principal_components,
)
from gaussnotes.formulas.symbols import FromNoise, Index, Real, Values
from tests.docstrings.harness import LEFT, Case, Fixture, index_by

MU, SIGMA, POINT = r"\boldsymbol\mu", r"\boldsymbol\Sigma", r"\mathbf{x}"
DENSITY = rf"f({POINT} \mid {MU}, {SIGMA})"


def make_points(rng, dimension=3):
    """Points in rows, one more point, and a normal distribution for them."""
    n, root = 14, rng.normal(size=(dimension, dimension))
    points, point, mu = rng.normal(1, 1.5, (n, dimension)), *rng.normal(size=(2, dimension))
    covariance = root @ root.T + np.eye(dimension)
    return Fixture(
        {"x": points, "mu": mu, "covariance": covariance},
        {
            "n": n,
            "D": dimension,
            "i": Index("n"),
            "j": Index("D"),
            POINT: point,
            MU: mu,
            SIGMA: covariance,
            rf"{POINT}_i": index_by(points, "i"),
            "x_{ij}": index_by(points, "i", "j"),
            r"\bar{\mathbf{x}}": points.mean(axis=0),
            r"\hat{\boldsymbol\Sigma}": np.cov(points.T, ddof=0),
            DENSITY: lambda bold_x, bold_mu, bold_Sigma: stats.multivariate_normal.pdf(
                bold_x, bold_mu, bold_Sigma
            ),
        },
    )


def make_multivariate(rng):
    fixture = make_points(rng, 4)
    point, mu, covariance = (fixture.symbols[key] for key in (POINT, MU, SIGMA))
    sigma1, sigma2, rho, distance, level = rng.uniform(0.3, 0.9, 5)
    a, b, z, angle = [0, 2], [1, 3], rng.normal(size=4), 2 * np.pi / 7
    fixture.arguments |= {"sigma1": sigma1, "sigma2": sigma2, "rho": rho, "level": level}
    fixture.arguments |= {"distance": distance, "keep": a, "given": b, "values": point[b]}
    fixture.arguments |= {"normals": z[None], "points": 8}
    fixture.symbols |= {r"\sigma_1": sigma1, r"\sigma_2": sigma2, r"\rho": rho, "q": level}
    fixture.symbols |= {
        "k": Index("D"),
        r"\Sigma_{jk}": index_by(covariance, "j", "k"),
        r"\Delta": np.sqrt((point - mu) @ np.linalg.solve(covariance, point - mu)),
        rf"\ell({MU}, {SIGMA})": lambda bold_mu, bold_Sigma: np.sum(
            stats.multivariate_normal.logpdf(fixture.arguments["x"], bold_mu, bold_Sigma)
        ),
        "A": np.linalg.cholesky(covariance),
        r"\mathbf{z}": z,
        rf"{POINT}_b": point[b],
        rf"{MU}_a": mu[a],
        rf"{MU}_b": mu[b],
    }
    for row_name, rows in (("a", a), ("b", b)):
        for column_name, columns in (("a", a), ("b", b)):
            key = f"{SIGMA}_{{{row_name}{column_name}}}"
            fixture.symbols[key] = covariance[np.ix_(rows, columns)]
    plane, at_point = covariance[:2, :2], {"x": point}
    fixture.rewrites = {r"_{a \mid b}": "_c", r"\mathbf{X}_a": r"\mathbf{Y}"}
    fixture.cases = {
        "bivariate_covariance": SIGMA,
        "correlation": lambda matrix: {r"\rho_{jk}": index_by(matrix, "j", "k")},
        "mahalanobis": Case(r"\Delta", at_point),
        "pdf": Case(LEFT, at_point),
        "logpdf": Case(LEFT, at_point),
        "mle": (r"\hat{\boldsymbol\mu}", r"\hat{\boldsymbol\Sigma}"),
        "marginal": lambda normal: {
            "M": 2,
            r"\mathbf{Y}": FromNoise(
                lambda noise: normal.mu + noise @ np.linalg.cholesky(normal.covariance).T, "M"
            ),
        },
        "conditional": (f"{MU}_c", f"{SIGMA}_c"),
        "draws": lambda rows: {POINT: rows[0]},
        "ellipse": Case(
            lambda rows: {POINT: rows[1]},
            {"mu": mu[:2], "covariance": plane},
            {
                MU: mu[:2],
                SIGMA: plane,
                "A": np.linalg.cholesky(plane),
                r"\Delta": distance,
                "u": angle,
            },
        ),
        "ellipse_probability": Case(symbols={r"\Delta": distance}),
        "ellipse_distance": r"\Delta",
    }
    return fixture


def define_components(model):
    """The symbols of a mixture or a classifier."""
    weights, means, covariances = model
    return {
        "K": len(weights),
        "k": Index("K"),
        r"\pi_k": index_by(weights, "k"),
        f"{MU}_k": index_by(means, "k"),
        f"{SIGMA}_k": index_by(covariances, "k"),
    }


def compute_joint(model, point):
    return np.array(
        [w * stats.multivariate_normal.pdf(point, m, c) for w, m, c in zip(*model, strict=True)]
    )


def make_mixtures(rng):
    fixture = make_points(rng, 2)
    x, point, covariance = fixture.arguments["x"], fixture.symbols[POINT], fixture.symbols[SIGMA]
    covariances = covariance * rng.uniform(0.5, 2, (3, 1, 1))
    mixture = mixtures.Mixture(rng.dirichlet([9, 9, 9]), x[:3], covariances)
    joint = compute_joint(mixture, x).T
    shares = joint / joint.sum(axis=1, keepdims=True)
    fixture.arguments |= {"mixture": mixture, "responsibilities": shares, "means": x[:3]}
    fixture.symbols |= define_components(mixture) | {
        f"g({POINT})": lambda bold_x: compute_joint(mixture, bold_x).sum(),
        "r_{ik}": index_by(shares, "i", "k"),
        "n_k": index_by(shares.sum(axis=0), "k"),
        r"\ell": np.log(joint.sum(axis=1)).sum(),
        "m": 2 + 3 * 2 + 3 * 3,
    }
    fixture.rewrites = {f"f({POINT})": f"g({POINT})", f"f({POINT}_i)": f"g({POINT}_i)"}
    fixture.cases = {
        "pdf": Case(lambda result: {LEFT: result[0]}, {"x": point[None]}),
        "logpdf": Case(lambda result: {LEFT: result[0]}, {"x": point[None]}),
        "responsibilities": lambda result: {"r_{ik}": index_by(result, "i", "k")},
        "maximise": define_components,
        "initial_mixture": define_components,
        "bic": r"\mathrm{BIC}",
        "em": make_em_case(x[:6, 0]),
    }
    fixture.rewrites |= {r"\theta_{t+1}": r"\tilde\theta", r"r_{ik}(\theta_t)": "r_{ik}"}
    return fixture


def make_em_case(x):
    """One step for two components of one measurement. θ is unconstrained, through logarithms."""
    means = np.quantile(x, [[0.2], [0.8]])
    start = mixtures.Mixture(np.array([0.4, 0.6]), means, np.full((2, 1, 1), x.var()))
    joint = compute_joint(start, x).T

    def define_theta(result):
        weights, means, variances = map(np.ravel, result)
        return {r"\tilde\theta": np.r_[special.logit(weights[0]), means, np.log(variances)]}

    symbols = {
        "K": 2,
        "n": len(x),
        "size": 5,
        r"\theta": Values(Real(), "size"),
        rf"{POINT}_i": index_by(x, "i"),
        "r_{ik}": index_by(joint / joint.sum(axis=1, keepdims=True), "i", "k"),
        r"\pi_k": lambda theta, k: special.expit(theta[..., 0] * (3 - 2 * k)),
        f"{MU}_k": lambda theta, k: theta[..., k],
        f"{SIGMA}_k": lambda theta, k: np.exp(theta[..., k + 2]),
        DENSITY: lambda bold_x, bold_mu, bold_Sigma: (
            np.exp(-((bold_x - bold_mu) ** 2) / (2 * bold_Sigma)) / np.sqrt(2 * np.pi * bold_Sigma)
        ),
    }
    return Case(define_theta, {"x": x, "start": start, "step_count": 1}, symbols)


def make_classifiers(rng):
    fixture = make_points(rng, 2)
    x, point = fixture.arguments["x"], fixture.symbols[POINT]
    labels = (np.arange(len(x)) >= 6).astype(int)
    model, shared = classifiers.qda(x, labels), classifiers.lda(x, labels)
    joint, log_odds = compute_joint(model, point), rng.normal()
    predictions = [
        np.argmax(compute_joint(classifiers.qda(np.delete(x, i, 0), np.delete(labels, i)), x[i]))
        for i in range(len(x))
    ]
    fixture.arguments |= {"labels": labels, "classifier": model, "log_odds": log_odds}
    fixture.arguments["method"] = classifiers.qda
    fixture.symbols |= define_components(model) | {
        "n_k": index_by(np.bincount(labels), "k"),
        "c_i": index_by(labels + 1, "i"),
        "h_i": index_by(np.add(predictions, 1), "i"),
        r"\mu_{kj}": index_by(model.means, "k", "j"),
        "p_k": index_by(joint / joint.sum(), "k"),
        "a": log_odds,
    }
    fixture.rewrites = {
        r"\sum_{i \in C_k}": r"\sum_{i=1}^n \mathbf{1}[c_i = k]\,",
        r"\sum_j": r"\sum_{j=1}^K",
        r"P(k \mid \mathbf{x})": "p_k",
        r"\hat k_{-i}(\mathbf{x}_i) = k_i": "h_i = c_i",
    }
    two_classes = {SIGMA: shared.covariances[0]}
    for label in (0, 1):
        two_classes |= {
            f"{MU}_{label}": shared.means[label],
            rf"\pi_{label}": shared.weights[label],
        }
    fixture.cases = {
        "qda": define_components,
        "lda": lambda result: {SIGMA: result.covariances[1]},
        "naive_bayes": lambda result: {
            r"\sigma_{kj}": index_by(np.sqrt(np.diagonal(result.covariances, 0, 1, 2)), "k", "j")
        },
        "log_joint": Case(
            lambda result: {LEFT: index_by(np.ravel(result), "k")}, {"x": point[None]}
        ),
        "posterior": Case(
            lambda result: {"p_k": index_by(np.ravel(result), "k")}, {"x": point[None]}
        ),
        "predict": Case(lambda result: {r"\hat k": np.ravel(result)[0] + 1}, {"x": point[None]}),
        "linear_log_odds": Case((r"\mathbf{w}", "b"), {"classifier": shared}, two_classes),
    }
    return fixture


def make_principal_components(rng):
    fixture = make_points(rng)
    x, direction = fixture.arguments["x"], rng.normal(size=3)
    components, direction = principal_components.fit(x), direction / np.linalg.norm(direction)
    point, directions = fixture.symbols[POINT], components.directions

    def define_eigenvectors(result):
        return {
            r"\mathbf{u}_j": index_by(result.directions, "j"),
            r"\lambda_j": index_by(result.variances, "j"),
        }

    fixture.arguments |= {"direction": direction, "components": components, "count": 2}
    reconstructed = x.mean(axis=0) + (x - x.mean(axis=0)) @ directions[:2].T @ directions[:2]
    fixture.symbols |= define_eigenvectors(components) | {
        "M": 2,
        r"\mathbf{u}": direction,
        r"\bar x_j": index_by(x.mean(axis=0), "j"),
        r"\hat\sigma_j": index_by(x.std(axis=0), "j"),
        "z_j": index_by(directions @ (point - x.mean(axis=0)), "j"),
        r"\tilde{\mathbf{x}}_i": index_by(reconstructed, "i"),
    }
    at_point = {"x": point[None], "count": 3}
    fixture.cases = {
        "standardise": lambda result: {"z_{ij}": index_by(result, "i", "j")},
        "fit": define_eigenvectors,
        "explained_shares": lambda result: {LEFT: index_by(result, "j")},
        "project": Case(lambda rows: {"z_j": index_by(rows[0], "j")}, at_point),
        "reconstruct": Case(lambda rows: {r"\tilde{\mathbf{x}}": rows[0]}, {"x": point[None]}),
        "whiten": Case(lambda rows: {LEFT: index_by(rows[0], "j")}, at_point),
    }
    return fixture
