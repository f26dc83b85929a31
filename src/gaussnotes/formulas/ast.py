"""The abstract syntax tree of a formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, dataclass_transform

import numpy as np


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Node:
    """Each subclass is a frozen dataclass. Its fields that hold nodes are its children."""

    __match_args__: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @cached_property
    def children(self) -> tuple[Node, ...]:
        values = (getattr(self, name) for name in self.__match_args__)
        items = (item for v in values for item in (v if isinstance(v, tuple) else (v,)))
        return tuple(item for item in items if isinstance(item, Node))

    def map_children(self, transform: Callable[[Node], Node]) -> Self:
        def convert(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(convert, value))
            return transform(value) if isinstance(value, Node) else value

        fields: Any = {name: convert(getattr(self, name)) for name in self.__match_args__}
        return replace(self, **fields)  # type: ignore[type-var]

    def rewrite(self, transform: Callable[[Node], Node | None]) -> Node:
        """Replace each outermost node for which `transform` returns a node."""
        return transform(self) or self.map_children(lambda child: child.rewrite(transform))

    @cached_property
    def descendants(self) -> tuple[Node, ...]:
        """This node and all below it, in pre-order."""
        return self, *(node for child in self.children for node in child.descendants)

    def find_all[T: Node](self, *types: type[T]) -> list[T]:
        return [node for node in self.descendants if isinstance(node, types)]

    @cached_property
    def node_types(self) -> frozenset[type[Node]]:
        return frozenset([type(self)]).union(*(child.node_types for child in self.children))

    def contains(self, *types: type[Node]) -> bool:
        return not self.node_types.isdisjoint(types)

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    def get_symbol_names(self) -> list[str]:
        return list(dict.fromkeys(symbol.name for symbol in self.find_all(Symbol)))

    def get_entry_names(self) -> list[str]:
        """The names of the symbols and of the called table entries, in order."""
        nodes = (node for node in self.descendants if isinstance(node, Symbol | Call))
        return list(dict.fromkeys(node.name for node in nodes))

    @cached_property
    def largest_number(self) -> float:
        """The largest finite number in this node, or 0."""
        own = self.value if isinstance(self, Number) and self.value < np.inf else 0
        return max([own, *(child.largest_number for child in self.children)])

    @cached_property
    def key(self) -> str:
        """A key that is equal for equal nodes, and quick to hash."""
        return repr(self)

    @cached_property
    def is_zero(self) -> bool:
        return self == ZERO

    @cached_property
    def is_literal(self) -> bool:
        """Whether this is a number as it is reported, or a vector or matrix of such numbers."""
        match self:
            case Number() | Power(Number("10")):
                return not self.contains(Symbol, Call)
            case Product((first, Power(Number("10")) as last)) | Add((first, PlusMinus() as last)):
                return first.is_literal and last.is_literal
            case Negate() | PlusMinus() | Percent() | Vector() | BlockMatrix() | Transpose():
                return all(child.is_literal for child in self.children)
        return False


class Number(Node):
    #: As written, since the last digit sets the tolerance of ≈.
    digits: str

    @cached_property
    def value(self) -> np.float64:
        return np.float64(self.digits)


class Symbol(Node):
    name: str


class Argument(Node):
    slot: str
    value: Node


class Call(Node):
    """A table entry, evaluated with each argument bound to its slot."""

    name: str
    arguments: tuple[Argument, ...] = ()


class Apply(Node):
    """A built-in function, such as ln or det."""

    function: str
    arguments: tuple[Node, ...]


class Add(Node):
    terms: tuple[Node, ...]


class Negate(Node):
    operand: Node


class PlusMinus(Node):
    operand: Node


class Percent(Node):
    operand: Node


class Product(Node):
    factors: tuple[Node, ...]


class Divide(Node):
    numerator: Node
    denominator: Node


class Power(Node):
    base: Node
    exponent: Node


class Transpose(Node):
    operand: Node
    is_prime: bool = False


class Vector(Node):
    """A list in brackets: a column vector, or after ∈ an interval or a set."""

    items: tuple[Node, ...]
    brackets: str = field(default="[]", compare=False)


class BlockMatrix(Node):
    rows: tuple[Vector, ...]


class Element(Node):
    container: Node
    indices: tuple[Node, ...]


class Series(Node):
    """The sum, product or vector of `body` for `index` from `first` to `last`."""

    operation: Literal["sum", "product", "vector"]
    index: str
    first: Node
    last: Node
    body: Node


class PairSeries(Node):
    """A sum over i ≠ j: `single` if an outer sum binds `other_index`, or else `double`."""

    other_index: str
    single: Node
    double: Node


class Cases(Node):
    """The value of the first case whose condition holds. "Otherwise" is an empty `And`."""

    conditions: tuple[Node, ...]
    values: tuple[Node, ...]


class Indicator(Node):
    condition: Node


class Labelled(Node):
    """An expression with a brace, whose label stands in the relation `sign` to it."""

    sign: str
    body: Node
    label: Node


class Substitution(Node):
    """`body` evaluated where each assignment, an equation or an estimator, holds."""

    body: Node
    assignments: tuple[Node, ...]


class Derivative(Node):
    variable: Node
    body: Node
    #: For f′(a), the slot whose domain `variable` has.
    slot: str = ""


class Integral(Node):
    variable: Node
    body: Node
    #: Empty for an integral over the variable's domain.
    limits: tuple[Node, ...] = ()


class Limit(Node):
    variable: Node
    target: Node
    body: Node
    #: Whether this is one end of [F]ₐᵇ, which is a substitution if it is finite.
    is_endpoint: bool = False


class OneSided(Node):
    """The 0⁺ or 0⁻ of a limit."""

    operand: Node
    direction: int


class Optimum(Node):
    variables: tuple[Node, ...]
    constraints: tuple[Node, ...]
    body: Node
    is_maximum: bool
    returns_argument: bool


class Moment(Node):
    """E, Var, SD, Cov, Corr, Bias or MSE."""

    name: str
    arguments: tuple[Node, ...]
    assumptions: tuple[Node, ...] = ()


class Probability(Node):
    event: Node
    assumptions: tuple[Node, ...] = ()


class Distribution(Node):
    """A built-in distribution."""

    name: str
    parameters: tuple[Node, ...]


class Density(Node):
    """The density or mass at `point` of a `Distribution`, or of a random variable."""

    subject: Node
    point: Node
    is_log: bool = False


class ArbitraryConstant(Node):
    """The "const" of an equation that holds up to a constant."""


class Dots(Node):
    """An ellipsis that has not been expanded to a `Series`."""


class Relation(Node):
    sign: str
    left: Node
    right: Node
    #: The index of the sign among the formula's relation signs, in TeX order.
    index: int | None = field(default=None, compare=False)
    #: What follows the bar of θ | x ∼ N(…).
    assumptions: tuple[Node, ...] = ()


class Chain(Node):
    """Relations that share operands, as in a = b < c."""

    parts: tuple[Relation, ...]


class And(Node):
    parts: tuple[Node, ...]


class Or(Node):
    parts: tuple[Node, ...]


ZERO, ONE, TWO, INFINITY = Number("0"), Number("1"), Number("2"), Number("inf")
#: A bold 1 with no size, as the right side of a relation. Like 0, it fits any shape.
ONES = Apply("ones", ())
#: The nodes that a numerical method evaluates, less precisely than algebra.
NUMERICAL = (Derivative, Integral, Optimum, Limit, Moment, Probability)


def join_nodes(constructor: Callable[[Any], Node], parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else constructor(tuple(parts))


def subtract(left: Node, right: Node) -> Node:
    return Add((left, Negate(right)))


def get_relations(clause: Node) -> list[Relation]:
    """The relations of a clause, excluding those inside an expression such as P(…)."""
    if isinstance(clause, Chain | And | Or):
        return [relation for part in clause.parts for relation in get_relations(part)]
    return [clause] if isinstance(clause, Relation) else []
