import numpy as np
import pytest
import sklearn.datasets
import statsmodels.datasets.co2
import statsmodels.datasets.longley
from numpy.testing import assert_allclose, assert_equal

from gaussnotes import datasets


def test_sizes():
    assert datasets.michelson().shape == (100,)
    assert datasets.newcomb().shape == (66,)
    assert np.shape(datasets.sleep()) == (2, 10)
    assert sum(map(len, datasets.galton())) == 934
    assert np.shape(datasets.penguins()) == (2, 342)


def test_species_partition_the_penguins():
    groups = [
        np.column_stack(datasets.penguins(name)) for name in ("Adelie", "Chinstrap", "Gentoo")
    ]
    assert sorted(np.vstack(groups).tolist()) == sorted(np.transpose(datasets.penguins()).tolist())


def test_an_unknown_species_error_lists_the_choices():
    with pytest.raises(ValueError, match='"Adelie", "Chinstrap" or "Gentoo"'):
        datasets.penguins("Emperor")


def test_each_call_returns_a_copy():
    datasets.newcomb()[:] = 0
    assert datasets.newcomb().min() == -44
    datasets.galton_table().sex[:] = ""
    assert set(datasets.galton_table().sex) == {"female", "male"}


def test_a_nest_has_one_species_and_at_most_one_bird_of_each_sex():
    table = datasets.penguin_table()
    assert np.bincount(np.bincount(table.nest)).tolist() == [0, 2, 170]
    assert len(set(zip(table.nest, table.species, strict=True))) == 172
    sexed = [pair for pair in zip(table.nest, table.sex, strict=True) if pair[1]]
    assert len(set(sexed)) == len(sexed) == 333


def test_siblings_share_their_parents():
    table = datasets.galton_table()
    assert len(set(zip(table.family, table.father, table.mother, strict=True))) == 205


@pytest.mark.parametrize("name", ["wine", "iris"])
def test_labelled_sets_match_scikit_learn(name):
    expected = getattr(sklearn.datasets, f"load_{name}")(return_X_y=True)
    assert_equal(getattr(datasets, name)()[:2], expected)


def test_longley_and_co2_match_statsmodels():
    assert_equal(np.transpose(datasets.longley()), statsmodels.datasets.longley.load().data.values)
    record = statsmodels.datasets.co2.load().data.co2.dropna()
    years = record.index.year + (record.index.day_of_year - 1) / (365 + record.index.is_leap_year)
    assert_allclose(datasets.co2(), [years, record], rtol=1e-15)
