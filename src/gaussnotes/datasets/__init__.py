"""The real measurements that the course uses. Each call returns fresh arrays."""

from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gaussnotes.validation import Array, require

Species = Literal["Adelie", "Chinstrap", "Gentoo"]

MICHELSON_TRUE_VALUE = 734.5
"""The conventional reference value on Michelson's scale, as `HistData::Michelson` gives it."""

NEWCOMB_TRUE_VALUE = 33.02
"""The conventional reference value on Newcomb's scale, as `MASS::newcomb` gives it."""


class Sleep(NamedTuple):
    """Hours of extra sleep. The same position in each array is the same patient."""

    drug1: Array
    """With the first drug."""
    drug2: Array
    """With the second drug."""


class Heights(NamedTuple):
    """Heights of grown children, in inches."""

    daughters: Array
    """The 453 daughters."""
    sons: Array
    """The 481 sons."""


class Penguins(NamedTuple):
    """Measurements of penguins. The same position in each array is the same bird."""

    flipper_length: Array
    """In millimetres."""
    body_mass: Array
    """In grams."""


class PenguinTable(NamedTuple):
    """All that is kept of each penguin. The same position in each array is the same bird."""

    species: NDArray[np.str_]
    """`"Adelie"`, `"Chinstrap"` or `"Gentoo"`."""
    nest: NDArray[np.int64]
    """A number that the two birds of a nesting pair share."""
    sex: NDArray[np.str_]
    """`"female"`, `"male"`, or `""` where it is not known."""
    bill_length: Array
    """In millimetres."""
    bill_depth: Array
    """In millimetres."""
    flipper_length: Array
    """In millimetres."""
    body_mass: Array
    """In grams."""


class GaltonTable(NamedTuple):
    """Grown children and their parents. The same position in each array is the same child."""

    family: NDArray[np.int64]
    """A number that siblings share."""
    sex: NDArray[np.str_]
    """`"female"` or `"male"`."""
    height: Array
    """The child's height, in inches."""
    father: Array
    """The father's height, in inches."""
    mother: Array
    """The mother's height, in inches."""
    midparent: Array
    """Galton's average of the parents: `(father + 1.08 * mother) / 2`."""


class Longley(NamedTuple):
    """Yearly figures for the United States, in the order of NIST's regression."""

    employed: Array
    """People employed, in thousands."""
    deflator: Array
    """The price deflator of the gross national product, with 1954 as 100."""
    gnp: Array
    """The gross national product, in millions of dollars."""
    unemployed: Array
    """People unemployed, in thousands."""
    armed_forces: Array
    """People in the armed forces, in thousands."""
    population: Array
    """People aged 14 or over and not in institutions, in thousands."""
    year: Array
    """From 1947 to 1962."""


class CarbonDioxide(NamedTuple):
    """A weekly record."""

    year: Array
    """The date as a decimal year: 1960.0 is 1 January 1960."""
    ppm: Array
    """The concentration, in parts per million."""


class Labelled(NamedTuple):
    """Points that belong to known classes."""

    x: Array
    """One point in each row."""
    labels: NDArray[np.int64]
    """The class of each point, numbered from 0."""
    variables: tuple[str, ...]
    """The name of each column of `x`."""
    classes: tuple[str, ...]
    """The name of each class."""


def michelson() -> Array:
    """100 measurements of the speed of light, in km/s above 299,000.

    They are five series of 20 runs, in order, so `.reshape(5, 20)` puts one series in each row.
    Measured by A. A. Michelson in 1879; see Stigler (1977), *Annals of Statistics* 5, 1055.

    >>> michelson()[:3]
    array([850., 740., 900.])
    """
    return _read_columns("michelson")["speed"].astype(float)


def newcomb() -> Array:
    """66 measurements of the time that light took over a fixed path, in ns above 24,800.

    They are not in time order. Measured by S. Newcomb in 1882; see Stigler (1977).

    >>> newcomb()[:3]
    array([ 28., -44.,  29.])
    """
    return _read_columns("newcomb")["time"].astype(float)


def sleep() -> Sleep:
    """The extra sleep that each of 10 patients had with each of two drugs.

    Measured by Cushny and Peebles (1905), and analysed by Student (1908), *Biometrika* 6.

    >>> drug1, drug2 = sleep()
    >>> (drug2 - drug1)[:3]
    array([1.2, 2.4, 1.3])
    """
    return Sleep(*(column.astype(float) for column in _read_columns("sleep").values()))


def galton() -> Heights:
    """The heights of 934 grown children. Many are siblings, so they are not independent.

    Collected by F. Galton (1886) and transcribed by B. Shipley; see Hanley (2004),
    *The American Statistician* 58, 237.

    >>> galton().daughters[:3]
    array([69.2, 69. , 69. ])
    """
    table = galton_table()
    return Heights(table.height[table.sex == "female"], table.height[table.sex == "male"])


def galton_table() -> GaltonTable:
    """The children of `galton`, with their families and their parents' heights.

    >>> galton_table().midparent[:2]
    array([75.43, 75.43])
    """
    columns = _read_columns("galton")
    height, father, mother = (columns[name].astype(float) for name in GaltonTable._fields[2:5])
    family, midparent = columns["family"].astype(int), (father + 1.08 * mother) / 2
    return GaltonTable(family, columns["sex"], height, father, mother, midparent)


def penguins(species: Species | None = None) -> Penguins:
    """The flipper lengths and body masses of 342 penguins, or of one species among them.

    Two birds that have neither measurement are left out. Measured by Gorman, Williams and Fraser
    (2014), *PLoS ONE* 9(3), e90081, and packaged by Horst, Hill and Gorman under CC0.

    >>> penguins("Adelie").flipper_length[:3]
    array([181., 186., 195.])
    >>> np.column_stack(penguins("Gentoo")).shape
    (123, 2)
    """
    table = penguin_table(species)
    return Penguins(table.flipper_length, table.body_mass)


def penguin_table(species: Species | None = None) -> PenguinTable:
    """The birds of `penguins`, in the same order, with their nests, sexes and bills.

    >>> table = penguin_table("Chinstrap")
    >>> len(table.nest), len(set(table.nest))
    (68, 34)
    """
    columns = _read_columns("penguins")
    if species is not None:
        is_selected = columns["species"] == species
        message = 'The species must be "Adelie", "Chinstrap" or "Gentoo".'
        require(is_selected.any(), message, species=species)
        columns = {name: column[is_selected] for name, column in columns.items()}
    measurements = (columns[name].astype(float) for name in PenguinTable._fields[3:])
    return PenguinTable(
        columns["species"], columns["nest"].astype(int), columns["sex"], *measurements
    )


def longley() -> Longley:
    """Seven economic series over 16 years, so alike that they test a regression program.

    Compiled by J. W. Longley (1967), *Journal of the American Statistical Association* 62, 819.

    >>> employed, *predictors = longley()
    >>> np.column_stack(predictors).shape
    (16, 6)
    """
    return Longley(*(column.astype(float) for column in _read_columns("longley").values()))


def co2() -> CarbonDioxide:
    """Carbon dioxide in the air at Mauna Loa, Hawaii, in 2,225 weeks from 1958 to 2001.

    59 weeks that have no value are left out. Measured by C. D. Keeling and T. P. Whorf (2004).

    >>> year, ppm = co2()
    >>> year[:2].round(3), ppm[:2]
    (array([1958.238, 1958.258]), array([316.1, 317.3]))
    """
    columns = _read_columns("co2")
    day = columns["date"].astype("datetime64[D]")
    year = day.astype("datetime64[Y]")
    year_length = (year + np.timedelta64(1, "Y")).astype("datetime64[D]") - year
    return CarbonDioxide(
        1970 + year.astype(int) + (day - year) / year_length, columns["ppm"].astype(float)
    )


def wine() -> Labelled:
    """13 chemical measurements of 178 Italian wines, from three cultivars.

    Measured by M. Forina and others, and published by the UCI repository under CC BY 4.0.

    >>> np.bincount(wine().labels)
    array([59, 71, 48])
    """
    return _read_labelled("wine", ("cultivar 0", "cultivar 1", "cultivar 2"))


def iris() -> Labelled:
    """The lengths and widths of the sepals and petals of 150 irises of three species, in cm.

    Analysed by R. A. Fisher (1936).

    >>> iris().x[0]
    array([5.1, 3.5, 1.4, 0.2])
    """
    return _read_labelled("iris", ("setosa", "versicolor", "virginica"))


def _read_labelled(name: str, classes: tuple[str, ...]) -> Labelled:
    columns = _read_columns(name)
    _, labels = columns.popitem()
    x = np.column_stack(list(columns.values())).astype(float)
    return Labelled(x, labels.astype(int), tuple(columns), classes)


def _read_columns(name: str) -> dict[str, NDArray[np.str_]]:
    header, cells = _read_table(name)
    return dict(zip(header, cells.T.copy(), strict=True))  # A caller may write to a column.


@cache
def _read_table(name: str) -> tuple[list[str], NDArray[np.str_]]:
    _credit, header, *rows = (files(__name__) / f"{name}.csv").read_text("utf-8").splitlines()
    return header.split(","), np.array([row.split(",") for row in rows])
