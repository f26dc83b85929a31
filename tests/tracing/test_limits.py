"""The limits of tracing: each error names a remedy that works, and programs stay small."""

import importlib
import re
from functools import partial

import numpy as np
import pytest
from scipy import stats

from gaussnotes.tracing import remedies, tape
from gaussnotes.tracing.tape import TracingError
from gaussnotes.tracing.variants import trace_function
from tests.tracing.harness import assert_replay_matches, define_function, evaluate, replay, trace

INPUTS = {"x": np.array([0.2, 0.7, 0.4, 0.9]), "a": 1.5, "n": 3}
OTHER_INPUTS = {"x": np.array([0.6, 0.1, 0.3, 0.8, 0.5]), "a": 0.5, "n": 4}
# The names that the remedies use for their arguments.
VARIABLES = """
y = x**2 + a
k, area, theta, f = n - 1, a / 2, a / 3, x / x.sum()
mu = mu0 = noncentrality = a
sigma = b = nu = nu1 = nu2 = a + 2
covariance, seed = np.eye(2) + a, n
"""


def define(source):
    return define_function("x, a, n", VARIABLES + source)


def get_error(source):
    with pytest.raises(TracingError) as raised:
        trace(define(source), INPUTS, {"n": range(2, 999)})
    return str(raised.value)


def assert_works(source, reference=None):
    program = trace(define(source), INPUTS, {"n": range(2, 6)})
    expected = evaluate(define(reference or source), OTHER_INPUTS)
    assert_replay_matches(expected, replay(program, OTHER_INPUTS), rtol=1e-8)


def get_remedies(source):
    """The code after "Use" in the error for `source`."""
    text = re.sub(r", for .*", "", get_error(source).partition("Use ")[2].removesuffix("."))
    for module in re.findall(r"gaussnotes\.\w+", text):
        importlib.import_module(module)
    return text.split(" or ")


@pytest.mark.parametrize("name", sorted(remedies.DISTRIBUTIONS.keys() - {"multivariate_normal"}))
def test_each_method_of_a_distribution_names_its_equivalent(name):
    parameters = "theta" if name == "bernoulli" else remedies.DISTRIBUTIONS[name][1]
    named = []
    for method, call in remedies.METHODS.items():
        if hasattr(getattr(stats, name), method):
            source = f"stats.{name}.{method}({call.partition('(')[2]}, {parameters})"
            if (remedy := get_remedies(source))[1:] == []:
                named.append((remedy[0], source))
    assert len(named) >= 5
    assert_works(*(", ".join(sources) for sources in zip(*named, strict=True)))
    assert {remedy for remedy, _ in named} == set(get_remedies(f"stats.{name}({parameters})"))


def test_the_multivariate_normal_names_its_equivalent():
    source = "x, mu = x[:2], x[2:4]\nstats.multivariate_normal.pdf(x, mu, covariance)"
    assert_works(f"x, mu = x[:2], x[2:4]\n{get_remedies(source)[0]}", source)


@pytest.mark.parametrize(
    ("source", "expected_suffix", "remedy_suffix"),
    [
        ("stats.ttest_1samp(x, mu0)", ".pvalue", ".p_value"),
        ("stats.ttest_ind(x, y)", ".pvalue", ".p_value"),
        ("stats.ttest_rel(x, y)", ".pvalue", ".p_value"),
        ("stats.linregress(x, y)", ".slope", ".coefficients[1]"),
        ("stats.pearsonr(x, y)", "[0]", ""),
        *((source, "", "") for source in ["stats.sem(x)", "stats.entropy(f)", "stats.zscore(x)"]),
        ("np.linalg.eig(covariance)", "[0].real.max()", "[0].max()"),
        ("np.linalg.eigvals(covariance)", ".real.max()", ".max()"),
        ("np.partition(x, 1)", "[1]", "[1]"),
        ("np.argpartition(x, 1)", "[1]", "[1]"),
        ("np.nanmedian(x)", "", ""),
    ],
)
def test_a_function_names_its_equivalent(source, expected_suffix, remedy_suffix):
    first, *others = get_remedies(source)
    assert_works(first + remedy_suffix, source + expected_suffix)
    for other in others:
        assert_works(other + remedy_suffix)


def test_a_generator_seeded_by_a_control_names_the_traceable_draws():
    assert_works(", ".join(get_remedies("np.random.default_rng(seed)")))


@pytest.mark.parametrize(
    ("source", "message", "remedy"),
    [
        ("[v for v in x]", "whole arrays, or an index such as x[0]", "x, x[0]"),
        ("list(range(int(a)))", "low and step are ints", "list(range(n))"),
        ("['u', 'v'][int(a)]", "np.take or np.where", "np.take([1, 2], int(a))"),
        ("list(range(n))", "Narrow the slider", "list(range(n))"),
        ("{1.5: 0}[a]", "Index an array", "np.array([4, 5])[int(a)]"),
        ("[1 if a > j / 99 else 0 for j in range(99)]", "np.where", "np.where(a > x, 1, 0)"),
        ("'%.2f' % a", "an f-string", "f'{a:.2f}'"),
        ("f'{a:,.1f}'", 'fig.text("{:.3g}", value)', "f'{a:.3g}'"),
        ("np.sqrt(x > a)", ".astype(float)", "np.sqrt((x > a).astype(float))"),
        ("np.sum(x, where=x > a)", "takes only (a, axis, keepdims)", "np.sum(x, axis=0)"),
        ("np.cumsum(x, dtype=int)", ".astype(int)", "np.cumsum((9 * x).astype(int), dtype=int)"),
        ("np.arange(0, 9, a, dtype=int)", ".astype(int)", "np.arange(0, 9, a).astype(int)"),
        ("np.float32([0.1]) <= a", ".astype(float)", "np.float32([0.1]).astype(float) <= a"),
        ("np.i0(a)", "manual", "np.i0(n)"),
        ("gaussnotes.validation.require(a > 0, f'{a}')", "fixed text", "a"),
    ],
)
def test_an_unsupported_construct_is_explained(source, message, remedy):
    assert message in get_error(source)
    assert_works(remedy)


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("math.factorial(n)", range(23)),
        ("math.comb(56, n)", range(58)),
        ("math.comb(n, 2)", [10**6, 123_456_789]),
        ("math.floor(n * 1e20)", [1, -7]),
    ],
)
def test_an_integer_that_a_float_can_hold_is_exact(source, values):
    function = define_function("n", source)
    program = trace(function, {"n": 3})
    for n in values:
        assert_replay_matches(function(n), replay(program, {"n": n}), rtol=0)


def test_a_ratio_of_factorials_may_pass_through_integers_beyond_int64():
    function = define_function("n", "math.factorial(n) / math.factorial(n - 2)")
    assert_replay_matches(40 * 39, replay(trace(function, {"n": 3}), {"n": 40}))


@pytest.mark.parametrize("source", ["3**n % 10", "3**n & 7", "math.factorial(n) // 7"])
def test_the_last_digits_of_an_inexact_integer_are_refused(source):
    function = define_function("n", source)
    program = trace(function, {"n": 3})
    assert_replay_matches(function(18), replay(program, {"n": 18}), rtol=0)
    assert "exceeds 2⁵³" in replay(program, {"n": 40})["problem"]


@pytest.mark.parametrize(
    "source",
    [
        "np.array([3]) ** n > 0",
        "np.array([2**57]) * n + 2**62",
        "-(2**62) - np.array([2**57]) * n",
        "np.prod(np.arange(1, n))",
        "np.arange(1, n).cumprod()",
        "np.sum(np.full(n, 2**58))",
        "sum(np.full(n, 2**58))",
        "np.cumsum(np.full(n, 2**58))",
        "np.full(n, 2**29) @ np.full(n, 2**29)",
        "np.dot(np.full(n, 2**29), np.full(n, 2**29))",
        "np.einsum('i->', np.full(n, 2**58))",
    ],
)
def test_an_int64_overflow_is_refused(source):
    function = define_function("n", source)
    program = trace(function, {"n": 3})
    assert_replay_matches(function(10), replay(program, {"n": 10}), rtol=0)
    assert "an integer overflows" in replay(program, {"n": 40})["problem"]


@pytest.mark.parametrize("items", ["[2, np.sqrt(a), 1]", "np.sqrt(np.array([4, 0, 1]) + a)"])
def test_sorted_refuses_nan(items):
    function = define_function("a", f"sorted({items})")
    program = trace(function, {"a": 1.0})
    assert_replay_matches(function(9.0), replay(program, {"a": 9.0}))
    assert "no defined order for NaN" in replay(program, {"a": -0.5})["problem"]


def test_tracing_stops_after_too_many_operations(monkeypatch):
    monkeypatch.setattr(tape, "MAX_OPERATION_COUNT", 100)
    assert "more than 100 operations" in get_error("[a + j for j in range(200)]")


def test_a_loop_over_a_slider_stores_its_shared_steps_once():
    function = define_function("a, n", "for _ in range(n):\n    a = np.cos(a)\na")
    program = trace(function, {"a": 1.0, "n": 0}, {"n": range(31)})
    assert [step[0] for step in program["steps"] if isinstance(step, tuple)].count("cos") == 30


def test_a_large_constant_is_stored_as_its_expression():
    source = "grid = np.linspace(0, 1, 200)\na * np.exp(-((grid[:, None] - grid) ** 2))"
    assert len(str(trace(define_function("a", source), {"a": 1.0})["steps"])) < 1000


def test_a_value_that_fails_a_requirement_shows_its_message():
    source = "gaussnotes.validation.require(len(range(n)) + n > 0, 'No data.')\n1 / n"
    program = trace(define_function("n", source), {"n": 1}, {"n": range(3)})
    assert replay(program, {"n": 0}) == {"problem": "No data."}


def test_a_value_between_the_steps_of_a_fixed_slider_shows_a_message():
    program = trace(define_function("n", "sum(range(n))"), {"n": 5}, {"n": range(0, 20, 5)})
    assert "slider" in replay(program, {"n": 7})["problem"]


def test_a_branch_that_fails_at_the_defaults_is_traced_at_other_settings():
    function = define_function("a", "x = np.arange(3.0)\nx[x > a][0] if np.any(x > a) else -1.0")
    with pytest.raises(TracingError, match=r"np\.where, or defaults that reach it"):
        trace_function(function, {"a": 5.0}, choices={}, domains={})
    program = trace_function(
        function, {"a": 5.0}, choices={}, domains={}, alternatives=[{"a": 0.0}]
    )
    assert [replay(program, {"a": a}) for a in (1.5, 2.5)] == [2, -1]


class Kernel:
    def __init__(self, scale):
        self.scales = np.array([scale, 2 * scale])

    def __call__(self, count):
        return np.ones(count) * self.scales[1]


def create_pair(first, second):
    return np.array([first, second])


def test_classes_and_partial_functions_are_traced():
    def function(a, n):
        return Kernel(a)(n), partial(create_pair, a)(n)

    program = trace(function, {"a": 1.0, "n": 2})
    assert_replay_matches(function(0.5, 3), replay(program, {"a": 0.5, "n": 3}))


def test_a_loop_through_an_array_is_traced_for_each_allowed_length():
    function = define_function("x", "sum(value**i for i, value in enumerate(x))")
    program = trace(function, {"x": np.array([1.0, 2.0])}, {"x.length": range(1, 6)})
    for x in ([3.0], [3.0, 1.0, 4.0, 1.5, 9.0]):
        assert_replay_matches(function(x), replay(program, {"x": x}))
