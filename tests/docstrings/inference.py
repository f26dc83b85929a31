"""Symbols for the docstrings of estimation and testing, computed with NumPy and SciPy alone."""

import numpy as np
from scipy import special, stats

from gaussnotes.formulas.symbols import Index, Random, Real, Values
from tests.docstrings.harness import LEFT, Case, Fixture, index_by

#: The symbol `c` numbers the side of a test: left, right or both.
SIDES = {
    r"\text{left or right}": "c < 3",
    r"\text{left}": "c = 1",
    r"\text{right}": "c = 2",
    r"\text{both}": r"\text{otherwise}",
}


def make_sample(rng, cases, arguments=None, symbols=None, rewrites=None):
    """A normal sample and its statistics, which most modules share."""
    n = int(rng.integers(6, 9))
    x, (mu, sigma), alpha = rng.normal(3, 2, n), rng.uniform(1.2, 2.7, 2), rng.uniform(0.02, 0.2)
    s = x.std(ddof=1)
    shared_arguments = {"x": x, "n": n, "mean": x.mean(), "s": s, "mu": mu, "mu0": mu}
    shared_arguments |= {"sigma": sigma, "alpha": alpha, "level": 1 - alpha, "side": "right"}
    shared_symbols = {
        "n": n,
        "i": Index("n"),
        "x_i": index_by(x, "i"),
        "data": x,
        "x": Real(),
        "q": Real(0, 1),
        r"\bar x": x.mean(),
        "s": s,
        r"\mu": mu,
        r"\mu_0": mu,
        r"\sigma": sigma,
        r"\alpha": alpha,
        r"\nu": n - 1,
        r"\mathrm{SE}": sigma / n**0.5,
        r"z_\alpha": lambda alpha: stats.norm.isf(alpha),
        r"t_{\alpha,\nu}": lambda alpha, nu: stats.t.isf(alpha, nu),
        r"\Phi(x)": lambda x: special.ndtr(x),
        r"\Phi^{-1}(q)": lambda q: special.ndtri(q),
        r"f(x \mid \mu, \sigma)": lambda x, mu, sigma: stats.norm.pdf(x, mu, sigma),
        r"L(\mu, \sigma)": lambda mu, sigma: np.prod(stats.norm.pdf(x, mu, sigma)),
        r"\ell(\mu, \sigma)": lambda mu, sigma: np.sum(stats.norm.logpdf(x, mu, sigma)),
        r"Q(\mu)": lambda mu: np.sum((x - mu) ** 2),
        "Z": Random(lambda q: special.ndtri(q)),
        "T": Random(lambda q: stats.t.ppf(q, n - 1)),
    }
    return Fixture(
        shared_arguments | (arguments or {}),
        shared_symbols | (symbols or {}),
        cases,
        rewrites or {},
    )


def bind_fields(*names):
    """One case for each field of a result, which is the left side of the formula at its index."""
    return [
        Case(lambda result, name=name: {LEFT: getattr(result, name)}, only=(index,))
        for index, name in enumerate(names)
    ]


def make_estimators(rng):
    divisor = rng.uniform(4, 9)
    fixture = make_sample(rng, {}, {"divisor": divisor}, {"d": divisor})
    n, sigma = fixture.arguments["n"], fixture.arguments["sigma"]
    squares = stats.chi2(n - 1, scale=sigma**2)
    fixture.symbols |= {
        "V": Random(lambda q: squares.ppf(q) / divisor),
        "S": Random(lambda q: np.sqrt(squares.ppf(q) / (n - 1))),
        r"\mathrm{Bias}(V)": lambda: squares.mean() / divisor - sigma**2,
        r"\mathrm{MSE}(V)": lambda: squares.expect(lambda v: (v / divisor - sigma**2) ** 2),
    }
    fixture.cases |= {
        "variance": "V",
        "estimated_standard_error": r"\widehat{\mathrm{SE}}",
        "lag1_correlation": "r_1",
        "normal_scores": lambda z: {"z_i": index_by(z, "i")},
    }
    return fixture


def make_likelihood(rng):
    cases = {
        "score": bind_fields("mu", "sigma"),
        "hessian": bind_fields("mu_mu", "mu_sigma", "sigma_sigma"),
        "mle": (r"\hat\mu", r"\hat\sigma"),
    }
    return make_sample(rng, cases)


def make_intervals(rng):
    margin = rng.uniform(0.2, 0.4)
    return make_sample(rng, {"sample_size_for_margin": "n"}, {"margin": margin}, {"m": margin})


def bind_sides(bind):
    sides = enumerate(("left", "right", "both"), 1)
    return [Case(bind, {"side": side}, {"c": code}) for code, side in sides]


def make_hypothesis(rng):
    z = rng.uniform(-2, -0.5)
    cases = {"z_statistic": "z", "t_statistic": "t", "z_test": ("z",), "t_test": ("t",)}
    cases |= {"z_p_value": bind_sides("p"), "t_p_value": bind_sides("p")}
    fixture = make_sample(rng, cases, {"z": z, "t": z}, {"z": z, "t": z}, SIDES)
    fixture.arguments["nu"] = fixture.symbols[r"\nu"]
    return fixture


def make_power(rng):
    effect, beta, mu1, error = rng.uniform(0.2, 0.4, 4)
    cases = {
        "critical_z": bind_sides(LEFT),
        "critical_value": "c",
        "effect_size": r"\delta",
        "beta": [Case(r"\beta", only=(0,)), Case(r"\beta", {"side": "both"}, only=(1,))],
        "power": lambda power: {r"\beta": 1 - power},
        "unrounded_sample_size": "n",
        "sample_size": "n",
    }
    arguments = {"effect": effect, "power": 1 - beta, "mu1": mu1, "standard_error": error}
    symbols = {r"\delta": effect, r"\beta": beta, r"\mu_1": mu1, r"\mathrm{SE}": error}
    return make_sample(rng, cases, arguments, symbols, SIDES)


def make_t_power(rng):
    effect, beta, n1, n2 = rng.uniform(0.6, 0.9), rng.uniform(0.1, 0.3), 7, 12
    arguments = {"effect": effect, "power": 1 - beta, "n1": n1, "n2": n2}
    fixture = make_sample(rng, {}, arguments, {r"\delta": effect, r"\beta": beta})
    n, sigma = fixture.arguments["n"], fixture.arguments["sigma"]
    fixture.symbols |= {"n_1": n1, "n_2": n2, r"\mu_1": 1 + effect * sigma, r"\mu_2": 1}

    def define_statistic(nu, size):
        shift = effect * size**0.5
        return {r"\nu": nu, r"\lambda": shift, "T": Random(lambda q: stats.nct.ppf(q, nu, shift))}

    fixture.cases |= {
        "one_sample": lambda power: {r"\beta": 1 - power} | define_statistic(n - 1, n),
        "two_sample": lambda power: (
            {r"\beta": 1 - power} | define_statistic(n1 + n2 - 2, n1 * n2 / (n1 + n2))
        ),
        "sample_size": lambda size: {"n": size} | define_statistic(size - 1, size),
        "group_size": lambda size: {"n": size} | define_statistic(2 * size - 2, size / 2),
    }
    return fixture


def make_two_sample(rng):
    fixture = make_sample(rng, {"pooled_sd": "s_p"})
    x = fixture.arguments["x"]
    y, paired = rng.normal(1, 3, 11), rng.normal(1, 3, len(x))
    fixture.arguments["y"] = y
    squares = np.sum((x - x.mean()) ** 2) + np.sum((y - y.mean()) ** 2)
    fixture.symbols |= {
        "n_1": len(x),
        "n_2": len(y),
        "s_1": x.std(ddof=1),
        "s_2": y.std(ddof=1),
        "s_p": np.sqrt(squares / (len(x) + len(y) - 2)),
        r"\bar y": y.mean(),
        r"\nu": stats.ttest_ind(x, y, equal_var=False).df,
        "y_i": index_by(paired, "i"),
        "d_i": index_by(x - paired, "i"),
        r"\bar d": np.mean(x - paired),
        "s_d": np.std(x - paired, ddof=1),
    }
    test = ("t", "p", r"\nu")
    fixture.cases |= {"pooled_test": test, "welch_test": test}
    fixture.cases["paired_test"] = Case(test, {"y": paired})
    fixture.cases["paired_interval"] = Case(LEFT, {"y": paired})
    return fixture


def make_bayes(rng):
    m0, tau0 = rng.uniform(1.2, 2.7, 2)
    fixture = make_sample(rng, {}, {"prior_mean": m0, "prior_sd": tau0})
    x, n, sigma = (fixture.arguments[name] for name in ("x", "n", "sigma"))
    weight = n * tau0**2 / (n * tau0**2 + sigma**2)
    mean, sd = m0 + weight * (x.mean() - m0), tau0 * np.sqrt(1 - weight)
    evidence = stats.multivariate_normal(np.full(n, m0), sigma**2 * np.eye(n) + tau0**2).pdf(x)
    fixture.symbols |= {
        "m_0": m0,
        r"\tau_0": tau0,
        "w": weight,
        "m_n": mean,
        r"\tau_n": sd,
        r"\tau": np.hypot(tau0, sigma / n**0.5),
        r"\theta": Real(),
        r"g(\theta)": lambda theta: stats.norm.pdf(theta, m0, tau0),
        r"h(\theta)": lambda theta: np.prod(stats.norm.pdf(x, theta, sigma)),
        r"r(\theta)": lambda theta: stats.norm.pdf(theta, mean, sd),
        "e_0": evidence,
    }
    fixture.rewrites = {
        r"f(\theta \mid \mathbf{x})": r"r(\theta)",
        r"f(\mathbf{x} \mid \theta)": r"h(\theta)",
        r"f(\theta)": r"g(\theta)",
        r"f(\mathbf{x})": "e_0",
    }
    fixture.cases |= {
        "data_weight": "w",
        "posterior": ("m_n", r"\tau_n"),
        "posterior_from_summary": ("m_n", r"\tau_n"),
        "map_estimate": r"\hat\theta_{\text{MAP}}",
        "log_evidence": lambda logarithm: {LEFT: np.exp(logarithm)},
    }
    return fixture


def make_information(rng):
    n, k, theta = 11, 4, rng.uniform(0.1, 0.3)
    a, b, mu1, mu2, sigma1, sigma2 = rng.uniform(1.2, 3, 6)
    f, g = rng.dirichlet(np.full(4, 3), 2)
    shared = {"n": n, "a": a, "b": b}
    arguments = {"x": np.arange(n) < k, "theta": theta, "f": f, "g": g, "sigma": sigma1}
    arguments |= {"mu1": mu1, "mu2": mu2, "sigma1": sigma1, "sigma2": sigma2}
    symbols = {r"\theta": theta, r"\sigma": sigma1, r"\mu_1": mu1, r"\mu_2": mu2}
    symbols |= {r"\sigma_1": sigma1, r"\sigma_2": sigma2}
    symbols |= {"k": k, "J": 4, "j": Index("J"), "f_j": index_by(f, "j"), "g_j": index_by(g, "j")}
    symbols[r"\ell(\theta)"] = lambda theta: np.sum(stats.bernoulli.logpmf(arguments["x"], theta))
    cases = {
        "bernoulli_mle": r"\hat\theta",
        "bernoulli_posterior": lambda shapes: {
            r"\Theta": Random(lambda q: stats.beta.ppf(q, *shapes))
        },
        "bernoulli_information": "I_0",
        "normal_information": ("I_1", "I_2"),
    } | dict.fromkeys(("entropy", "cross_entropy", "kl_divergence", "normal_entropy"), "H")
    rewrites = {r"I(\theta)": "I_0", r"I(\mu)": "I_1", r"I(\sigma)": "I_2"}
    rewrites |= dict.fromkeys(("H(f)", "H(f, g)", r"\mathrm{KL}(f \parallel g)"), "H")
    rewrites[r"\theta \mid \mathbf{x}"] = r"\Theta"
    return Fixture(shared | arguments, shared | symbols, cases, rewrites)


def make_resampling(rng):
    fixture = make_sample(rng, {})
    x, n = fixture.arguments["x"], fixture.arguments["n"]
    y, uniforms, pooled_uniforms = rng.normal(size=5), rng.random(n), rng.random(n + 5)
    shuffled, estimates = np.append(x, y)[np.argsort(pooled_uniforms)], rng.normal(size=40)
    fixture.arguments |= {"y": y, "uniforms": uniforms, "count": 9, "estimates": estimates}
    fixture.arguments |= {"observed": 0.3, "shuffled": estimates}
    fixture.symbols |= {
        "u_i": index_by(uniforms, "i"),
        "j_i": index_by(np.argsort(uniforms) + 1, "i"),
        r"\bar y": y.mean(),
        "b": np.sum(estimates >= 0.3),
        "B": len(estimates),
        r"e_\alpha": lambda alpha: np.quantile(estimates, alpha),
    }
    fixture.rewrites = {"x^*_i": "r_i", r"\hat\theta^*_": "e_", "^*": ""}
    fixture.rewrites[r"u_{j_1} \le \dots \le u_{j_n}"] = r"u_{j_1} \le u_{j_i} \le u_{j_n}"
    resamples = []

    def record_median(rows):
        resamples[:] = rows
        return np.median(rows, axis=-1)

    def define_resample(interval):
        """The estimates of two resamples are the ends of an interval whose level is nearly 1."""
        lowest = min(resamples, key=np.median)
        return {r"\hat\theta": interval[0], "x_i": index_by(lowest, "i")}

    fixture.cases["bootstrap_interval"] = Case(
        define_resample,
        {"statistic": record_median, "count": 2, "level": 1 - 1e-14},
        {"sample": Values(Real(), "n"), r"T(\mathrm{sample})": lambda sample: np.median(sample)},
    )
    means = {r"\bar x": shuffled[:n].mean(), r"\bar y": shuffled[n:].mean()}
    fixture.cases |= {
        "shuffle": lambda values: {"r_i": index_by(values, "i")},
        "resample": lambda values: {"r_i": index_by(values, "i")},
        "shuffled_differences": Case("d", {"uniforms": pooled_uniforms}, means),
        "permutation_p_value": "p",
        "permutation_test": ("d",),
    }
    return fixture
