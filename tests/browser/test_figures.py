"""What the figures show as their controls move."""

import numpy as np
import pytest
from scipy import stats

from gaussnotes.figures import Choice, Slider
from gaussnotes.figures.snippet import load_figure
from tests.browser.figures import FIGURE_URLS, FIND_MISPLACED_TEXT, ROOT, Figure


def load_snippet(name):
    return load_figure(ROOT / "snippets" / f"{name.replace('-', '_')}.py")


def get_extremes(name):
    """Every control at its low end, then every control at its high end."""
    ends = {}
    for key, control in load_snippet(name).controls.items():
        if isinstance(control, Slider):
            ends[key] = [control.low, control.high]
        if isinstance(control, Choice):
            ends[key] = list(control.options)
    return [{key: values[end] for key, values in ends.items()} for end in (0, -1)]


def assert_is_density(trace, mu, sigma):
    np.testing.assert_allclose(trace["y"], stats.norm.pdf(trace["x"], mu, sigma), rtol=1e-9)


def compute_area(trace):
    return abs(np.trapezoid(trace["y"], trace["x"]))


def test_standard_error_against_scipy(desktop):
    figure = Figure(desktop, "standard-error")
    assert figure.read_number("standard_error") == 0.05
    for n, mu, sigma in [(1, -2, 1), (200, 2, 0.3), (37, 0.41, 0.8)]:
        figure.set_controls(n=n, mu=mu, sigma=sigma)
        assert_is_density(figure.get_trace("Mean of"), mu, sigma / n**0.5)
        assert_is_density(figure.get_trace("One value"), mu, sigma)
        assert figure.read_number("standard_error") == pytest.approx(sigma / n**0.5, abs=5e-4)


def test_tail_areas_against_scipy(desktop):
    figure = Figure(desktop, "tail-areas")
    assert (figure.read_number("lower"), figure.read_number("upper")) == (-1.96, 1.96)
    for side, left, right in [("left", 0.2, 0), ("right", 0, 0.001), ("both", 0.25, 0.25)]:
        figure.set_controls(alpha=left + right, mu=-1.37, sigma=0.3, side=side)
        limits = [stats.norm.ppf(left, -1.37, 0.3), stats.norm.isf(right, -1.37, 0.3)]
        assert [figure.read_number("lower"), figure.read_number("upper")] == pytest.approx(
            limits, abs=5e-4
        )
        tails = [compute_area(trace) for trace in figure.get_traces() if "tail" in trace["name"]]
        assert tails == pytest.approx([share for share in (left, right) if share], rel=2e-3)


def test_a_power_of_ten_stays_on_the_line_of_its_number(phone):
    figure = Figure(phone, "likelihood-slices")
    figure.set_controls(mu=30, sigma=0.7)
    output = figure.find("output").first
    assert " × 10⁻¹⁰" in output.inner_text()
    assert output.evaluate("output => output.getClientRects().length") == 1


def test_power_against_scipy(desktop):
    figure = Figure(desktop, "power")
    assert [figure.read_number(name) for name in ("cutoff", "beta", "power")] == [
        6.974,
        0.196,
        0.804,
    ]
    for alpha, mu0, mu1, sigma, n in [(0.01, 5.5, 6.4, 2, 16), (0.5, 6.9, 7, 0.3, 1)]:
        figure.set_controls(alpha=alpha, mu0=mu0, mu1=mu1, sigma=sigma, n=n)
        error = sigma / n**0.5
        cutoff = stats.norm.isf(alpha, mu0, error)
        power = stats.norm.sf(cutoff, mu1, error)
        assert_is_density(figure.get_trace("Mean μ₀"), mu0, error)
        assert_is_density(figure.get_trace("Mean μ₁"), mu1, error)
        assert figure.get_trace("Cutoff")["x"][0] == pytest.approx(cutoff)
        assert compute_area(figure.get_trace("Power")) == pytest.approx(power, abs=1e-3)
        assert figure.read_number("power") == pytest.approx(power, abs=5e-4)


@pytest.mark.parametrize("size", [(320, 568), (360, 740), (740, 360), (1280, 800)])
def test_uncorrelated_variables_of_equal_spread_give_a_circle(new_page, size):
    page = new_page("phone", viewport=dict(zip(["width", "height"], size, strict=True)))
    figure = Figure(page, "covariance-ellipse")
    figure.set_controls(rho=0)
    figure.get_button("Zoom and save").click()
    figure.wait_for_plotly()
    for outline in [".sketch path[style*=dasharray]", ".scatterlayer .js-line"]:
        box = figure.find(outline).last.evaluate("path => path.getBoundingClientRect()")
        assert box["width"] == pytest.approx(box["height"], abs=1.5)
        assert box["width"] > 60


@pytest.mark.parametrize("name", ["power", "tail-areas", "z-against-t", "sample-means"])
def test_incremental_updates_give_the_same_markup_as_a_link(new_page, name):
    updated, (lows, highs) = Figure(new_page("phone"), name), get_extremes(name)
    for key, value in [*highs.items(), *lows.items()]:
        updated.set_controls(**{key: value})
    query = "&".join(f"{name}.{key}={value}" for key, value in lows.items())
    linked = Figure(new_page("phone"), name, f"{FIGURE_URLS[name]}?{query}")
    assert updated.find(".gn-view").inner_html() == linked.find(".gn-view").inner_html()


@pytest.mark.parametrize("name", FIGURE_URLS)
def test_each_figure_has_no_misplaced_text_and_plotly_matches_python(phone, name):
    figure = Figure(phone, name)
    for settings in [{}, *get_extremes(name)]:
        figure.set_controls(**settings)
        assert figure.element.evaluate(FIND_MISPLACED_TEXT) == []
    figure.get_button("Zoom and save").click()
    # The page traces contours itself, where Python leaves them to Plotly.
    python_traces = [each for each in load_snippet(name)(**settings).data if each.type != "contour"]
    page_traces = [each for each in figure.get_traces() if each["mark"] != "contour"]
    for traces in zip(page_traces, python_traces, strict=True):
        for axis in "xy":
            actual, expected = (np.array(trace[axis], dtype=float) for trace in traces)
            # Draws from a nearly singular covariance matrix keep about seven digits.
            np.testing.assert_allclose(
                actual, expected, rtol=1e-6, atol=1e-9 + 1e-6 * np.nanstd(expected)
            )


@pytest.mark.parametrize("width", [408, 642], ids=["A5", "A4"])
def test_two_panels_have_room_for_their_ticks_on_paper(new_page, width):
    page = new_page(viewport={"width": width, "height": 900})
    figure = Figure(page, "your-data")
    page.emulate_media(media="print")
    assert figure.element.evaluate(FIND_MISPLACED_TEXT) == []
