"""Each formula in the library's docstrings holds at the values that its own function returns."""

from pathlib import Path

import numpy as np
import pytest

import gaussnotes
from tests.docstrings import distributions, harness, inference, linear_models, models

MODULES = [
    name
    for name in gaussnotes.__all__
    if (Path(gaussnotes.__file__).parent / f"{name}.py").is_file()
]
BUILDERS = vars(distributions) | vars(inference) | vars(models) | vars(linear_models)
DOCSTRINGS = {
    (module, name): formulas
    for module in MODULES
    for name, formulas in harness.list_docstrings(module).items()
}
#: Inline equations that state a special case, a default or a convention, and no result.
SUPPOSITIONS = {
    r"\nu = n - 1",
    "d = n - 1",
    "d = n + 1",
    "n = D",
    r"\lambda = 0",
    r"0 \ln 0 = 0",
    r"X = (V_1/\nu_1) / (V_2/\nu_2)",
    r"f = \mathcal{N}(\mu_1, \sigma_1^2)",
    r"g = \mathcal{N}(\mu_2, \sigma_2^2)",
}
CLAIMS = {
    key: claims
    for key, formulas in DOCSTRINGS.items()
    if (claims := [m for m in formulas if m.tex not in SUPPOSITIONS])
}


def find_failures(module, name, seed, change_result=lambda result: result):
    fixture = BUILDERS[f"make_{module}"](np.random.default_rng(seed))
    displayed = [math for math in CLAIMS[module, name] if math.display]
    unread = set(CLAIMS[module, name])
    for case in harness.list_cases(fixture, name):
        result = change_result(harness.call_function(module, name, fixture, case))
        scope = harness.make_scope(fixture, case, result)
        for math in CLAIMS[module, name]:
            if case.only is None or not math.display or displayed.index(math) in case.only:
                unread.discard(math)
                yield from harness.find_failures(math.tex, scope, fixture, display=math.display)
    assert not unread


@pytest.mark.parametrize(("module", "name"), CLAIMS)
def test_docstring_formulas_hold(module, name):
    assert list(find_failures(module, name, seed=1)) == []


@pytest.mark.slow
@pytest.mark.parametrize(("module", "name"), [key for key in CLAIMS if key[1]])
def test_docstring_formulas_refute_a_wrong_result(module, name):
    assert list(find_failures(module, name, seed=2)) == []
    assert next(find_failures(module, name, 2, harness.perturb_result), None)


def test_every_exemption_is_in_use():
    assert {math.tex for formulas in DOCSTRINGS.values() for math in formulas} >= SUPPOSITIONS
