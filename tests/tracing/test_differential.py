"""Every primitive and handler against NumPy and SciPy, at inputs other than the traced ones."""

# ruff: noqa: E501  (tables of expressions)

import itertools
import operator
import re
from functools import cache
from typing import get_args

import numpy as np
import pytest
import scipy.special

from gaussnotes.tracing import ir
from gaussnotes.tracing.functions import elementwise
from gaussnotes.tracing.tracer import is_traceable
from tests.tracing.harness import assert_replay_matches, define_function, evaluate, replay, trace

EDGE_VALUES = [
    0.0,
    -0.0,
    1,
    -1,
    2,
    -3,
    0.5,
    -0.5,
    2.5,
    1e-20,
    0.1,
    7,
    1e20,
    np.inf,
    -np.inf,
    np.nan,
]
VALUES_BY_DTYPE = {float: EDGE_VALUES, int: [0, 1, -1, 2, -3, 6, 13], bool: [0, 1]}
UFUNCS = [
    function
    for function in [*elementwise.PRIMITIVES, *elementwise.HANDLERS]
    if getattr(np, getattr(function, "__name__", ""), None) is function
    and isinstance(function, np.ufunc)
]


@pytest.mark.parametrize("ufunc", UFUNCS, ids=lambda ufunc: ufunc.__name__)
def test_ufunc_over_edge_values_and_dtypes(ufunc):
    cases = {}
    for dtypes in itertools.product(VALUES_BY_DTYPE, repeat=ufunc.nin):
        grids = [grid.ravel() for grid in np.meshgrid(*map(VALUES_BY_DTYPE.get, dtypes))]
        if ufunc in (np.power, np.left_shift, np.right_shift) and float not in dtypes:
            grids[1] = np.abs(grids[1])
        if ufunc is np.reciprocal and dtypes != (float,):
            continue  # An integer's reciprocal at 0 is undefined.
        try:
            with np.errstate(all="ignore"):
                result = ufunc(*(x.astype(dtype) for x, dtype in zip(grids, dtypes, strict=True)))
        except TypeError:
            continue
        if is_traceable(np.asarray(result)):
            cases[dtypes] = np.array(grids, float)
    assert cases
    for dtypes, grids in cases.items():

        def function(x, y, dtypes=dtypes):
            result = ufunc(
                *(each.astype(dtype) for each, dtype in zip((x, y), dtypes, strict=False))
            )
            # The reciprocal shows the sign of a zero. NumPy leaves it open for an extremum.
            is_extremum = ufunc in (np.maximum, np.minimum, np.fmax, np.fmin)
            return result if ufunc.nout > 1 or is_extremum else (result, 1 / result)

        inputs = {"x": grids[0], "y": grids[-1]}
        program = trace(function, {"x": np.ones(2), "y": np.ones(2)})
        assert_replay_matches(evaluate(function, inputs), replay(program, inputs), rtol=1e-13)


PROBABILITIES = [0, 1e-100, 1e-12, 0.025, 0.4, 0.5, 0.9, 1 - 1e-9, 1, -0.5, 1.5, np.nan]
REALS = [-np.inf, -35, -8, -2.5, -1e-9, 0, 0.3, 1, 6, 30, np.inf, np.nan]
POSITIVES = [0, 1e-30, 0.01, 0.7, 1, 5, 60, 900, np.inf, -1, np.nan]
SHAPES = [0.3, 0.5, 1, 2, 7.5, 60, 1000, -1, np.nan]
DEGREES = [0.5, 1, 2, 3, 9.5, 200, 1e5, 1e8, 1e12, 1e17, 1e25, np.inf, -1, np.nan]
SPECIAL_DOMAINS = {
    "ndtr log_ndtr erf erfc expit log_expit entr": [REALS],
    "ndtri logit erfinv erfcinv": [PROBABILITIES],
    "erfcx gammaln": [[0, 1e-30, 0.7, 1, 3.99, 4, 5, 900, -2.5, -25.5, np.inf, np.nan]],
    "gamma": [[1e-30, 0.7, 1, 5, 60, -2.5, -0.5, np.nan]],
    "xlogy xlog1py": [REALS, POSITIVES],
    "beta betaln": [SHAPES[:-2], SHAPES[:-2]],
    "stdtr": [DEGREES, REALS],
    "stdtrit": [DEGREES[1:], PROBABILITIES[1:8] + PROBABILITIES[9:]],
    "betainc betaincc betaincinv betainccinv": [SHAPES, SHAPES, PROBABILITIES],
    "gammainc gammaincc": [SHAPES, POSITIVES],
    "gammaincinv gammainccinv": [SHAPES, PROBABILITIES],
}
SPECIAL_CASES = {name: each for names, each in SPECIAL_DOMAINS.items() for name in names.split()}


def trace_special(name):
    def function(**arguments):
        return getattr(scipy.special, name)(*arguments.values())

    names = "abc"[: len(SPECIAL_CASES[name])]
    return function, trace(function, dict.fromkeys(names, np.full(1, 0.5)))


@pytest.mark.parametrize("name", SPECIAL_CASES)
def test_special_function_far_into_the_tails(name):
    function, program = trace_special(name)
    inputs = dict(zip("abc", map(np.ravel, np.meshgrid(*SPECIAL_CASES[name])), strict=False))
    assert_replay_matches(evaluate(function, inputs), replay(program, inputs), 1e-9, 1e-290)


@pytest.mark.parametrize("name", ["betaincinv", "betainccinv", "gammaincinv", "gammainccinv"])
def test_quantile_for_shapes_of_any_size(name):
    generator = np.random.default_rng(0)
    shapes = 10 ** generator.uniform(-3, 5, (2 if "beta" in name else 1, 60))
    areas = np.r_[generator.random(20), 10 ** generator.uniform(-90, 0, 20)]
    inputs = dict(zip("abc", [*shapes, np.r_[areas, 1 - 1e-6 * areas[:20]]], strict=False))
    function, program = trace_special(name)
    assert_replay_matches(evaluate(function, inputs), replay(program, inputs), 1e-9, 1e-290)


def test_incomplete_beta_beside_the_median_of_a_billion_trials():
    inputs = {"a": np.full(3, 5e8), "b": np.full(3, 5e8), "c": 0.5 + np.array([-2e-7, 0, 2e-7])}
    function, program = trace_special("betainc")
    assert_replay_matches(evaluate(function, inputs), replay(program, inputs), 1e-6)


# `x` has a varying length, of at least 24 and a multiple of 4; `k` is 2 or 3; `a` is a float.
PRELUDE = """
m = x.reshape(-1, 4)
t = x[:24].reshape(2, 3, 2, 2)
i = np.floor(3 * np.where(np.abs(x) < 9, x, 0)).astype(int)
b = x > 0
s = m.T @ m
"""
# These must also agree where `x` holds ties, zeros, NaN and infinities.
TOTAL_EXPRESSIONS = """
max(x) ; min(x) ; max(np.log(x)) ; np.linspace(-a, 3, 7, dtype=int)
x[::-1] ; x[1:k] ; x[-k:] ; x[k:0:-2] ; x[k] ; x[[0, -1]] ; x[b] ; x[x > np.inf] ; x[i % 5] ; x[::k]
m[:k, 1:] ; m[..., 0] ; m[1] ; m[m[:, 0] > 0] ; m[m > 0] ; m[:, None, ::-1] ; m[k, -k] ; m[:, [k, 0]]
m[[0, 1], [k, -1]] ; m[np.arange(k)[:, None], [0, 2]] ; t[1, :, [0, 1]] ; t[:, [0, 2], :, [1, 0]]
t[:, [[0], [2]], [0, 1]] ; t[..., t[0, 0] > 0] ; t[0, ..., None, 1] ; m[m[:, 0] > 0, 1]
np.arange(9.0)[k] ; np.arange(9.0)[:k] ; np.arange(24)[b[:24]] ; np.eye(3)[i % 3] ; [4, 5, 6][i[0] % 3]
t.T ; t.mT ; t.transpose(2, 0, 3, 1) ; np.moveaxis(t, 1, -1) ; np.swapaxes(t, 0, 2) ; t.flatten()
np.squeeze(m[:, :1, None]) ; np.expand_dims(m, (0, 2)) ; np.broadcast_to(x[:4], (k, 2, 4))
np.broadcast_arrays(m, x[:4], a) ; np.atleast_2d(x) ; np.atleast_1d(a) ; m.shape ; t.size ; len(m)
np.concatenate([t, t[:, :k]], axis=1) ; np.concatenate([m, x], axis=None) ; np.stack([m, -m], -1)
np.hstack([x, a, [1]]) ; np.hstack([m, m]) ; np.vstack([m, x[:4]]) ; np.column_stack([m[:, 0], m])
np.dstack([m, m]) ; np.block([[s, m.T], [m, m @ m.T]])[4:, :4] ; np.c_[x, i] ; np.r_[0, x, a]
np.append(x, a) ; np.insert(x, 0, a) ; np.insert(m, 1, 7, axis=1) ; np.delete(m, k, axis=0)
tuple(np.array_split(x, 5)) ; tuple(np.split(m, [1, k], axis=1)) ; np.unstack(t, axis=1)
np.flip(t, (0, 2)) ; np.flipud(m) ; np.fliplr(m) ; np.roll(x, k) ; np.roll(m, -1) ; np.roll(m, 1, 1)
np.repeat(m, k, axis=1) ; np.repeat([0, 1], [k, 3]) ; np.tile(x, k) ; np.tile(x[:3], (k, 2))
np.pad(m, (1, 2), constant_values=a) ; np.array([a, k]) ; np.array([[1, a], [x[0], 2]])
np.array([x, b]) ; np.asarray(b, dtype=int) ; x.astype(bool) ; np.array([a, -a]).astype(int)
np.zeros(k) ; np.ones((k, 2)) ; np.full((2, k), a) ; np.full_like(i, a) ; np.ones_like(t) ; np.eye(k)
np.zeros_like(x) ; np.eye(k, 4, 1) ; np.identity(k) ; np.tri(k) ; np.tril(m) ; np.triu(m, 1)
np.arange(k) ; np.arange(1, k + 1) ; np.arange(a, 5, 0.3) ; np.arange(k, -4, -2) ; np.arange(k - 9)
np.linspace(a, 5, k) ; np.linspace(0, a, k - 1) ; np.linspace(0, a, 4, endpoint=False, retstep=True)
np.linspace([0, a], [k, 9], 4) ; np.logspace(a, 2, k) ; np.geomspace(k, 200, 5)
np.meshgrid(x[:3], x[:k]) ; np.meshgrid(x[:3], x[:k], x[:2], indexing="ij") ; np.diag(x[:k])
np.diag(x[:3], -1) ; np.diag(m, 1) ; np.diagonal(t, 0, 2, 1) ; np.diagonal(m, -1) ; np.trace(m)
x.sum() ; t.sum(axis=(0, 2)) ; m.sum(0, keepdims=True) ; m.prod(1) ; t.mean(axis=-2) ; m.mean()
m.min(0) ; t.max(axis=(1, 3), keepdims=True) ; np.ptp(m, 1) ; m.var(0, ddof=1) ; m.std(axis=1)
b.sum() ; b.mean() ; m.all(1) ; m.any(0) ; b[x > np.inf].all() ; np.count_nonzero(m, axis=0)
m.argmax(1) ; m.argmin(0) ; t.argmax() ; b.argmax() ; np.median(m, axis=1) ; np.median(i[:k])
np.nansum(m, 1) ; np.nanmean(m, 0) ; np.nanmax(m, 0) ; np.nanmin(x) ; np.nanstd(m, 0) ; np.nanargmax(x)
np.cumsum(t, axis=1) ; np.cumprod(m, 1) ; b.cumsum() ; np.maximum.accumulate(m) ; np.add.reduce(m)
np.minimum.accumulate(x) ; np.logaddexp.reduce(m, axis=1) ; np.subtract.outer(x[:k], m) ; np.diff(b)
np.diff(m, 2, axis=0) ; np.diff(x, prepend=0) ; np.sort(t, axis=1) ; np.sort(m, axis=None)
np.argsort(m, axis=0, stable=True) ; np.take_along_axis(m, np.argsort(m), 1) ; np.take(m, [k], 1)
np.searchsorted(np.sort(x), m) ; np.searchsorted(np.sort(x), x, "right") ; np.digitize(i, [3, 0, -2])
np.unique(x) ; np.unique(i, return_counts=True) ; np.isin(i, [0, k]) ; np.bincount(np.abs(i))
np.bincount(i % 3, x, minlength=5) ; np.nonzero(m) ; np.where(b) ; np.argwhere(m > 0)
np.unravel_index(i % 6, (2, 3)) ; np.extract(b, i) ; np.where(m, x[:4], k) ; np.clip(x, -a, k)
x.clip(min=0) ; np.round(x, 2) ; np.round(i, -1) ; np.nan_to_num(x) ; np.isclose(x, a) ; np.isposinf(x)
np.select([b, x < -1], [x, a], k) ; np.quantile(m, [0.1, 0.5, 1], axis=1) ; np.percentile(i, 30 * k)
np.histogram(x, [-1, 0, 0.5, 1])[0] ; np.histogram(i, k, density=True) ; np.histogram(i[:1], 4, density=True)
np.histogram(i, 3, (-3, 3), weights=b * 2.0) ; b + b ; b * ~b ; (b + b).sum() ; b @ b ; b + (x < 1) + 1
(m > 0).T @ (m > 1) ; i & 1 ; i | k ; ~i ; k & 1 ; ~k ; k ^ 5 ; i // (k - 3) ; 1 / -(k - 3 + 0 * i)
10 ** (10 * k) ; k**-1 ; (k > 1) + (k > 2) ; (k > 1) & ~(k > 2) ; k << 2 ; -7 // k ; divmod(a, k)
round(a) ; round(k / 8, 2) ; round(0.05 * k, 1) ; int(-a) ; float(k) ; abs(-k) ; max(a, k, 0) ; min(i)
sum(i) ; sorted([a, k, 0]) ; any(b) ; math.sqrt(k) ; math.log(k, 2) ; math.floor(a) ; math.erf(a)
math.comb(9, k) ; math.factorial(k) ; x[0].item() ; t[0, 0, 0].tolist() ; [0, a] * k ; special.softmax(i)
special.logsumexp(m, axis=1) ; fig.normals(k, k, 2, 3, stream=2) ; fig.uniforms(k)
np.random.default_rng(1).normal(a, k, 5) ; np.random.default_rng(1).uniform(high=a, size=(k, 2))
f"{a:.2f} {-a:+.1%} {k} {k:d} {k / 8:.2f} {a:g} {a} {k * 1.0} {k > 2} {x[0]:.1f} {-a / 1e9:.1f}"
f"{a:.2e} {10.0**k:.3g} {a * 1e-5:.3g} {k * 1e-5} {k / 4:.1g} {a * 0:g} {x[1]:.3g} {10.0**(9 * k)} {k - 3:.0e}"
t[0, 0][np.diag_indices_from(t[0, 0])] ; np.triu_indices(k, 1) ; np.tril_indices(k) ; m[np.ix_([0, k], b[:4])]
np.i0(k) ; np.random.default_rng(1).permutation(5 * k)
"""
FINITE_EXPRESSIONS = """
m @ s ; x @ x ; m @ x[:4] ; x[:4] @ s ; t @ t ; t @ t[0, 0] ; x[:2] @ t ; np.dot(t, t[0]) ; m.dot(a)
np.inner(m, m) ; np.outer(x, i) ; np.vecdot(m, x[:4]) ; np.tensordot(t, t[0], 3) ; np.kron(s, t[0, 0])
np.einsum("ni,ij,nj->n", m, s, m) ; np.einsum("...ij,...j", t, t[..., 0]) ; np.einsum("ii", s)
np.linalg.solve(s, x[:4]) ; np.linalg.solve(t, t.mT) ; np.linalg.inv(t) ; np.linalg.det(m[:4])
np.linalg.solve(np.linalg.cholesky(s), m.T) ; np.linalg.solve(np.tril(t), t) ; np.linalg.solve(np.triu(s), m.T)
np.linalg.slogdet(t) ; np.linalg.cholesky(s) ; np.linalg.cholesky(t @ t.mT, upper=True)
np.linalg.eigh(s) ; np.linalg.eigh(t + t.mT) ; np.linalg.eigvalsh(m @ m.T) ; np.linalg.qr(m)
np.linalg.qr(m.T) ; np.linalg.svd(m, full_matrices=False) ; np.linalg.svd(t) ; np.linalg.svd(m[:5])
np.linalg.svdvals(m.T) ; np.linalg.pinv(m) ; np.linalg.lstsq(m, m[:, 0] ** 2) ; np.linalg.cond(m)
np.linalg.lstsq(np.c_[m, m], m[:, :2] ** 2) ; np.linalg.lstsq(m.T, x[:4]) ; np.linalg.matrix_rank(m @ m.T)
np.linalg.matrix_power(s, -k) ; np.linalg.norm(t) ; np.linalg.norm(m, axis=1, keepdims=True)
np.linalg.norm(x, 1) ; np.linalg.norm(x, np.inf) ; np.linalg.norm(m, 2) ; np.linalg.norm(m, 1)
np.linalg.multi_dot([m, s, s]) ; np.cov(m.T) ; np.cov(x, i, bias=True) ; np.cov(x) ; np.corrcoef(x, i)
np.cov(m, rowvar=False, aweights=m[:, 0] ** 2) ; np.average(m, 0, m[:, 0] ** 2) ; np.vander(x, k)
np.polyfit(x, i, k) ; np.polyfit(x, i, 1, w=x**2) ; np.polyval(x[:k], m) ; np.poly1d(x[:3])(a)
np.polynomial.polynomial.polyvander(x, k) ; np.polynomial.polynomial.polyfit(x, i, k)
np.polynomial.polynomial.polyval(a, x[:3]) ; np.trapezoid(m, axis=0) ; np.trapezoid(i, x)
np.gradient(x, np.cumsum(x**2)) ; np.gradient(m, a) ; np.interp(3 * x, np.sort(x), i)
np.convolve(x, x[:k]) ; np.convolve(x, x[:4], "same") ; np.convolve(x[:k], x, "valid") ; np.sinc(i / 7)
np.apply_along_axis(np.sum, 0, m) ; scipy.linalg.solve_triangular(s, m.T, lower=True, trans="T")
scipy.linalg.cho_solve(scipy.linalg.cho_factor(s), x[:4]) ; scipy.linalg.cholesky(s)
scipy.spatial.distance.cdist(m, s) ; special.comb(9, i) ; special.factorial(i) ; special.log_softmax(m, 1)
special.comb(a + 4, k) ; special.comb(9, a) ; special.comb(90, 40 + i) ; special.gamma(9 * x)
"""
STATEMENTS = [
    "y = x\ny += 1\nx",
    "y = x.copy()\ny += 1\nx, y",
    "y = np.array(x)\nz = np.asarray(x)\nz *= 2\nx, y",
    "def centre(v):\n    v -= v.mean()\ncentre(x)\nx, m",
    "view = x[::2]\nview *= a\nx[0] = 5\nx, view",
    "for column in m.T:\n    column /= k\nx",
    "y = x[b]\ny += 1\nz = m.T.ravel()\nz += 1\nx",
    "c = a\nc += 1\ne = x[0]\ne += 1\na, c, x",
    "x[b] = 0\nx[1:k] += 1\nm[:, 0] = m[:, 1]\nm[[0, 0], [1, 1]] = [a, k]\nx",
    "i[0] = a + 0.7\nb[1] = k\ni, b",
    "y = np.zeros(4)\nz = y\nfor j in range(4):\n    y[j] = a * j\nz",
    "y = np.ones(3)\nboth = [y, y]\nboth[0] += a\nboth[1]",
    "y = np.arange(12.0)\nv = y[2:]\nv += 1\nv[0] = a\ny",
    "y = np.zeros(k)\nnp.add.at(y, i % 2, 1)\nnp.fill_diagonal(m[:4], a)\ny, x",
    "np.divide(1, x, out=np.zeros_like(x), where=b)",
    "x.sort()\ni.fill(k)\nx, i",
    "y = np.arange(12.0)\nnp.random.default_rng(0).shuffle(y)\ny * a",
    "p, q, r, _ = m.T\np * q + r",
    "total = a\nfor j in range(k):\n    total = total * x[j]\ntotal",
    "history = [x]\nfor _ in range(5):\n    history.append(history[-1] / 2)\nhistory[k]",
    "{2: a, 3: -a}[k]",
    "np.random.seed(0)\nnp.random.normal(a, 2, 4), np.random.rand(3) * a",
    "x += x[::-1]\nm[1:] -= m[:-1]\nx",
    "y = np.arange(4)\ny[:] = x[:4].clip(-9, 9) > 0\nfirst = y[0]\ny *= k\nfirst, y",
    "x if a > 1 else -x if a > 1 or k > 2 else i",
    "for _ in range(9):\n    a = a / 2\n    if a < 0.1:\n        break\na",
    "match k:\n    case 2:\n        y = a\n    case _:\n        y = x\ny",
]


def split_expressions(text):
    return re.split(r" ; |\n", text.strip())


def draw_inputs(seed, has_edge_values=False):
    generator = np.random.default_rng(seed)
    x = generator.normal(size=24 + 4 * seed)
    if has_edge_values:
        x[generator.permutation(len(x))[:9]] = [0, 0, -0.0, 1, 1, np.nan, np.nan, np.inf, -np.inf]
    return {"x": x, "k": 2 + seed % 2, "a": 0.375 + seed}


@cache
def trace_source(source):
    prelude = [line for line in PRELUDE.strip().split("\n") if line[0] in f"m{source}"]
    function = define_function("x, k, a", "\n".join([*prelude, source]))
    return function, trace(function, draw_inputs(0), {"k": [2, 3]})


SOURCES = [
    *((source, True) for source in split_expressions(TOTAL_EXPRESSIONS) + STATEMENTS),
    *((source, False) for source in split_expressions(FINITE_EXPRESSIONS)),
]


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize(("source", "is_total"), SOURCES)
def test_source_gives_numpys_result(source, is_total):
    function, program = trace_source(source)
    for inputs in (draw_inputs(1), draw_inputs(2, is_total), draw_inputs(3, is_total)):
        assert_replay_matches(evaluate(function, inputs), replay(program, inputs), atol=1e-12)


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
def test_every_primitive_is_covered():
    programs = [trace_source(source)[1] for source, _ in SOURCES]
    programs += [trace_special(name)[1] for name in SPECIAL_CASES]
    steps = itertools.chain.from_iterable(map(operator.itemgetter("steps"), programs))
    covered = {step[0] for step in steps if isinstance(step, tuple)}
    covered |= {elementwise.PRIMITIVES.get(ufunc) for ufunc in UFUNCS}

    def list_names(annotation):
        if isinstance(annotation, str):
            return [annotation]
        arguments = get_args(getattr(annotation, "__value__", annotation))
        return [name for argument in arguments for name in list_names(argument)]

    assert set(list_names(ir.PrimitiveName)) - covered == set()


@pytest.mark.parametrize(
    "shape", [(1, 1), (2, 2), (3, 2), (30, 2), (3, 3), (30, 3), (9, 6), (40, 9)]
)
def test_decompositions_have_numpys_signs(shape):
    def function(x):
        matrix = x.reshape(shape)
        return np.linalg.svd(matrix, full_matrices=False), np.linalg.eigh(matrix.T @ matrix - 3)

    generator = np.random.default_rng(0)
    program = trace(function, {"x": generator.normal(size=np.prod(shape))})
    for _ in range(12):
        x = generator.normal(size=shape) * generator.lognormal(size=shape[1])
        inputs = {"x": x.ravel()}
        assert_replay_matches(evaluate(function, inputs), replay(program, inputs), atol=1e-9)


@pytest.mark.parametrize(
    "source",
    [
        *("x[10 * k]", "x[:24] + x", "x[:24][b]", "x[x > 9 * k - 20].max()", "x.reshape(8, -1)"),
        *("np.linalg.cholesky(np.eye(2) * (2.5 - k))", "np.linalg.inv(np.eye(2) * (3 - k))"),
        *("np.zeros(5 - 2 * k)", "np.vstack([x, x[:24]])", "x @ x[:24]"),
    ],
)
def test_the_browser_shows_an_error_where_numpy_raises(source):
    function, program = trace_source(source)
    with pytest.raises((ValueError, IndexError)):
        evaluate(function, draw_inputs(1))
    assert "no result" in replay(program, draw_inputs(1))["problem"]
