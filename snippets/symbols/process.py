"""A Gaussian process with the squared exponential kernel, n noisy readings and one new input."""

from functools import partial

import numpy as np

from gaussnotes import gaussian_process as gp
from gaussnotes.formulas.symbols import Count, FromNoise, Index, Positive, Real, Values, element


def make_kernel(length, tau):
    return partial(gp.squared_exponential, length=length, amplitude=tau)


def transform_noise(noise, inputs, new_input, length, tau, sigma):
    """The n readings, followed by the curve's value at the new input."""
    points = np.append(inputs, new_input)
    noise_variances = np.append(np.full(len(inputs), sigma**2), 0)
    covariance = make_kernel(length, tau)(points, points) + np.diag(noise_variances)
    return noise @ np.linalg.cholesky(covariance).T


def predict(inputs, bold_y, new_input, length, tau, sigma):
    """The posterior mean and SD at the new input."""
    process = gp.posterior(make_kernel(length, tau), inputs, bold_y, [new_input], sigma=sigma)
    return np.append(process.mean, process.sd)


SYMBOLS = {
    "length": Positive(),
    "l": "length",
    r"\tau": Positive(),
    r"\sigma": Positive(),
    "x_1": Real(),
    "x_2": Real(),
    "k(x_1, x_2)": lambda x1, x2, length, tau: make_kernel(length, tau)([x1], [x2])[0, 0],
    # The data.
    "n": Count(),
    "i": Index("n"),
    "j": Index("n"),
    "inputs": Values(Real(), "n"),
    "x_i": lambda inputs, i: element(inputs, i),
    r"\mathbf{y}": Values(Real(), "n"),
    "y_i": lambda bold_y, i: element(bold_y, i),
    r"\mathbf{I}": lambda n: np.eye(n),
    r"\mathbf{K}": lambda inputs, length, tau: make_kernel(length, tau)(inputs, inputs),
    r"\mathbf{C}": lambda bold_K, bold_I, sigma: bold_K + sigma**2 * bold_I,
    "C_{ij}": lambda bold_C, i, j: element(element(bold_C, i, axis=0), j),
    r"f(\mathbf{y})": lambda inputs, bold_y, length, tau, sigma: np.exp(
        gp.log_marginal_likelihood(make_kernel(length, tau), inputs, bold_y, sigma=sigma)
    ),
    # The new input, and the posterior there.
    "new_input": Real(),
    "x_*": "new_input",
    "cross": lambda inputs, new_input, length, tau: make_kernel(length, tau)([new_input], inputs)[
        0
    ],
    r"\mathbf{k}_*": "cross",
    "posterior": predict,
    r"\mu_*": lambda posterior: posterior[0],
    r"\sigma_*": lambda posterior: posterior[1],
    # The same, as random variables, and the error of predicting with the weights w.
    "joint_size": lambda n: n + 1,
    "joint": FromNoise(transform_noise, "joint_size"),
    "Y_i": lambda joint, i: element(joint[..., :-1], i),
    "G_*": lambda joint: joint[..., -1],
    r"\mathbf{w}": Values(Real(), "n"),
    "w_i": lambda bold_w, i: element(bold_w, i),
    "R": lambda joint, bold_w: joint[..., -1] - joint[..., :-1] @ bold_w,
}
