"""A false formula has a counterexample, and an ambiguous one is unsupported."""

import pytest

from tests.formulas.pages import get_outcome

DENSITY = r"\frac{1}{\sigma\sqrt{2\pi}} e^{-\frac12 \left(\frac{x-\mu}{\sigma}\right)^2}"
TWO_POINTS = r"L(\mu=28, \sigma=2 \mid x_1=32, x_2=34)"
ONE_POINT = r"L(\mu=28, \sigma=2 \mid x=32)"
SCORE = r"\frac{\partial \ell}{\partial \sigma}"
SQUARES = r"\sum_{i=1}^n (x_i-\mu)^2"
LINE = r"\mu_2 + \rho\frac{\sigma_2}{\sigma_1}(x_1 - \mu_1)"


def parametrize_pairs(*cases):
    """Each case is a formula with @ in it, what makes it true, what makes it false, and a table."""
    return pytest.mark.parametrize(
        ("true_tex", "false_tex", "table"),
        [
            pytest.param(
                tex.replace("@", true_tex),
                tex.replace("@", false_tex),
                table[0] if table else "sample",
                id=tex.replace("@", false_tex)[-50:],
            )
            for tex, true_tex, false_tex, *table in cases
        ],
    )


@parametrize_pairs(
    (r"L(\mu=28, \sigma=2 \mid x=28) \approx @", "0.20", "0.03"),
    (rf"{ONE_POINT} \approx @", "0.027", "0.003"),
    (rf"{TWO_POINTS} \approx @", "0.00006", "0.03"),
    (rf"{TWO_POINTS} \approx @", "0.00006", "0.0000006"),
    (r"L(\mu, \sigma \mid x_1, x_2) = @", "f(x_1) f(x_2)", rf"{DENSITY} \times {DENSITY}"),
    (r"<!-- given: data = [32, 34] --> $\hat\sigma \approx @$", "1.000", "1.414"),
    (r"\hat\sigma = @", r"s\sqrt{(n-1)/n}", "s"),
    (r"$P(|Z| < 1) @$", r"\approx 68.27\%", "= 2/3", "normal"),
    (r"$P(|Z| < @) \approx 95.0\%$", "1.96", "2", "normal"),
    (r"f(\theta \mid \mathbf{x}) \propto L(\theta) f(@)", r"\theta", r"\mathbf{x}", "bayes"),
    (r"@ = \arg\max_\sigma P(X \mid \theta)", r"\sigma_{MLE}", r"\sigma_{MLE}^2"),
    (rf"{SCORE} = @ \iff {SQUARES} = n\sigma^2", "0", rf"-n/\sigma + {SQUARES}/\sigma^3"),
    (r"\mathrm{Bias}(\bar X) = @ - \mu", r"\mathrm{E}[\bar X]", r"\bar x"),
    (r"\mathrm{Var}(\bar X) = @", r"\sigma^2/n", "s^2"),
    (r"\mathrm{SE} @ \sigma", r"\le", "<"),
    (r"P(|\bar X - \mu| < z_{\alpha/2} @/\sqrt n) = 1 - \alpha", r"\sigma", "S"),
    (r"\beta = P(Z < z_\alpha \mid \mu = @)", r"\mu_1", r"\mu_0", "tests"),
)
def test_common_student_errors(true_tex, false_tex, table):
    assert (get_outcome(true_tex, table), get_outcome(false_tex, table)) == ("true", "false")


@parametrize_pairs(
    # At D = 2, D/2 is 2/D.
    (r"f(\mu) = (2\pi)^{-@} |\Sigma|^{-1/2}", "D/2", "2/D", "multivariate"),
    # Ranges are assumptions, so their ends are tried, alone and together.
    (r"\frac{\sigma}{\sqrt n} < \sigma @", r"\quad \text{for } n > 1", ""),
    (r"\mathrm{E}[S]^2 < \sigma^@", "2", "3"),
    (r"\mathrm{SE} < \sigma/@ \quad \text{for } n > 100", "10", "11"),
    # Tolerances are relative, and 0 is compared with the terms that cancel.
    (r"\Phi(-10) = @ \Phi(-10)^2 / \Phi(-10)", "", "2"),
    (r"\mathrm{SE} = @ \sigma/\sqrt n", "", "1.00000001"),
    (r"\sum_i (x_i - \bar x) @ = 0", "", "+ 10^{-9}"),
    (r"\sum_i 10^{12} (x_i - @) = 0", r"\bar x", r"\mu"),
    # Quadrature must cope with a root, and with ln 0 in the tails.
    (r"\mathrm{E}[S] = @ \sigma \quad \text{for } n = 2", r"\sqrt{2/\pi}", "0.7979"),
    (r"-\int f(x) \ln f(x)\,dx = \tfrac12 \ln(2\pi @ \sigma^2)", "e", ""),
    # ≈ allows half a unit of the last digit, and = allows nothing.
    (rf"{ONE_POINT} @ 0.027", r"\approx", "="),
    (r"\Phi(1) \approx @", "0.8413", "0.8414"),
    (r"\Phi(1) \approx @", "0.84", "0.840"),
    # ⇔ and ⇒ compare solutions.
    (r"x^2 = 4 \iff x = @ 2", r"\pm", ""),
    (r"x < b \iff 1/x > 1/b \quad \text{for } @ > 0", "x, b", "b"),
    (r"x^2 > 4 \iff x > 2 @", r"\quad \text{for } x > 0", ""),
    (r"x = 2 @ x^2 = 4", r"\implies", r"\impliedby"),
    (r"z > 1 \iff x @ \mu + \sigma", ">", r"\ge"),
    (r"f(x) \propto 7 e^{-(x - \mu)^2 / (@\sigma^2)}", "2", ""),
    (r"\bar x = \arg@_\mu " + SQUARES, r"\min", r"\max"),
    # Vectors are columns.
    (r"\Sigma \mathbf{a} = (\mathbf{a}^\top \Sigma)@", r"^\top", "", "multivariate"),
    # A condition is never passed over.
    (r"\mathrm{E}[X_2 \mid x_1] = @", LINE, r"\mu_2", "multivariate"),
    (r"\mathrm{E}[X_2 \mid x_1 = \mu_1@] = \mu_2", "", "+ 1", "multivariate"),
    (r"P(Z > z_\alpha \mid H_@) = \alpha", "0", "1", "tests"),
    (r"\lim_{x \to 0@} \frac{|x|}{x} = 1", "^+", ""),
    (r"\bar X \sim N(\mu, @)", r"\sigma^2/n", r"\sigma/\sqrt n"),
    (r"T \sim t_{@}", "n-1", "n"),
    (r"\mathrm{SE} = \underbrace{\sqrt{\sigma^2}}_{@}/\sqrt n", r"\sigma", r"2\sigma"),
    (r"\nabla \ell(\mu, \sigma) = (n(\bar x - \mu)/\sigma^2, @" + SCORE + ")", "", "-"),
)
def test_edge_cases(true_tex, false_tex, table):
    assert get_outcome(true_tex, table) == "true"
    # A sum of squares has no maximum and |x|/x no limit, so there is no value to be false.
    has_no_value = r"\max" in false_tex or r"\lim" in false_tex
    assert get_outcome(false_tex, table) == ("unsupported" if has_no_value else "false")


@pytest.mark.parametrize(
    "tex",
    [
        r"\sigma^7/N = \sigma^7/N",
        r"\Phi(-40) = \Phi(-41)",
        r"\sigma^2 = -1 \iff \mu^2 = -3 \sigma",
        r"\mathrm{SE} = \sigma/2n",
        r"\log\frac{a}{b}\exp(k) = k",
        r"\ln(\sigma)^2 = 2\ln\sigma",
        r"2\frac12 = 1",
        r"\Phi(x) \approx x",
        r"\bar x + s",
        r"\arg\max_a \int_a^\infty \mu \,dx = 1",
        r"\Phi(n) \mathbf{x} \propto \mathbf{x}",
        r"H_0: \mu = 0",
        r"\mathrm{E}[\bar X \mid X_1] = \mu",
        r"\mathrm{E}[X \mid z = 1] = \mu",
        r"\mathrm{E}[X_1 \mid \bar X] = \mu",
        r"\max_{x > \mu + 1} f(x) = f(\mu)",
        r"\max_{x > 0} f(x) = f(\mu)",
        r"\mathrm{Var}(X)_2 = \sigma^2",
        r"f(x) > 0 \quad \forall x, \quad f(x) = 2",
        r"\mathrm{SE} = \sigma \quad \text{for } \sigma < 0",
    ],
)
def test_an_unsupported_formula_is_never_verified(tex):
    assert get_outcome(tex) in ("unsupported", "false")


@pytest.mark.parametrize(
    "tex",
    [
        r"\Delta^2 = (x - \mu) \Sigma^{-1} (x - \mu)",
        r"\Sigma + 1 = \Sigma + \mathbf{I}",
        r"\mathrm{E}[X_1 \mid \Delta = 1] = \mu_1",
    ],
)
def test_nothing_broadcasts_and_no_condition_is_guessed(tex):
    assert get_outcome(tex, "multivariate") == "unsupported"
