"""The sleep data's p-value for every μ₀: a peak that stands above α exactly over the interval."""

import numpy as np

from gaussnotes import datasets, hypothesis, intervals
from gaussnotes import figures as fig


@fig.figure
def interval_and_test(
    mu0=fig.Slider(-0.5, 3.5, 0.01, 0, label=r"Null mean $\mu_0$"),
    alpha=fig.Slider(0.01, 0.5, 0.01, 0.05, label=r"Level $\alpha$"),
):
    drug1, drug2 = datasets.sleep()
    x = drug2 - drug1
    candidates = np.mean(x) + np.linspace(-2.1, 2.1, 169)
    p = hypothesis.t_test(x, mu0).p_value
    lower, upper = intervals.t_interval(x, level=1 - alpha)
    name = fig.text("{:.0%} interval", 1 - alpha)
    return fig.plot(
        fig.curve(candidates, hypothesis.t_test(x, candidates).p_value),
        fig.rule(y=alpha, name="α", role="error", dash="dotted"),
        fig.segments(lower, alpha, upper, alpha, name, width=5),
        fig.rule(mu0, "μ₀", role="null"),
        fig.dots(mu0, p, role="model", size=10),
        fig.readout("p_value", "p-value", p, ".5f"),
        fig.readout("lower", "Interval from", lower, ".4f"),
        fig.readout("upper", "Interval to", upper, ".4f"),
        fig.note(
            fig.either(
                p < alpha,
                "Outside the interval: the test rejects μ₀.",
                "Inside the interval: μ₀ is not rejected.",
            )
        ),
        x=fig.Axis("Null mean μ₀ (hours)", -0.6, 3.7),
        y=fig.Axis("Two-sided p-value", 0, 1.05),
    )
