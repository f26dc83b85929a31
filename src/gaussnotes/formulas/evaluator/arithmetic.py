"""The rules for numbers, symbols, arithmetic, matrices and cases."""

from functools import reduce

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.errors import DomainError, FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.assignment import assign
from gaussnotes.formulas.evaluator.dispatch import evaluate, evaluate_integer, evaluate_scalar
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.events import COMPARISONS, evaluate_condition
from gaussnotes.formulas.evaluator.values import Matrix, Value, get_rank, to_array, to_matrix
from gaussnotes.formulas.symbols import element

CONSTANTS = {"pi": np.float64(np.pi), "e": np.float64(np.e)}


def _squeeze(value: Value) -> Value:
    if type(value) in (np.float64, values.ScaledIdentity):
        return value
    if isinstance(value, Matrix):
        return value if value.array.shape[-1] > 1 else values.from_matrix(to_matrix(value))
    return np.float64(value)


def evaluate_number(node: ast.Number, env: Environment) -> Value:
    return node.value


def evaluate_symbol(node: ast.Symbol, env: Environment) -> Value:
    if node.name in CONSTANTS and node.name not in env.bindings and not env.get_entry(node.name):
        return CONSTANTS[node.name]
    return _squeeze(env.get_value(node.name))


def evaluate_call(node: ast.Call, env: Environment) -> Value:
    arguments = {each.slot: evaluate(each.value, env) for each in node.arguments}
    for each in node.arguments:
        if each.value.is_zero and (sizes := getattr(env.get_entry(each.slot), "shape", ())):
            arguments[each.slot] = Matrix(np.zeros(env.get_sizes(sizes)), len(sizes))
    value = _squeeze(env.get_value_at(node.name, arguments))
    env.trial.record_saturation(value)
    return value


def evaluate_add(node: ast.Add, env: Environment) -> Value:
    # A literal 0 is the zero of any shape.
    terms = [term for term in node.terms if not term.is_zero] or [ast.ZERO]
    return reduce(values.add, [evaluate(term, env) for term in terms])


def evaluate_negate(node: ast.Negate, env: Environment) -> Value:
    return values.multiply(-1.0, evaluate(node.operand, env))


def evaluate_percent(node: ast.Percent, env: Environment) -> Value:
    return evaluate_scalar(node.operand, env) / 100


def evaluate_product(node: ast.Product, env: Environment) -> Value:
    return reduce(values.multiply, [evaluate(factor, env) for factor in node.factors])


def evaluate_divide(node: ast.Divide, env: Environment) -> Value:
    numerator, denominator = evaluate(node.numerator, env), evaluate_scalar(node.denominator, env)
    if isinstance(denominator, float) and denominator == 0 and not env.axes:
        return values.multiply(numerator, np.float64(np.nan))  # So that 1/(1/0) is not 0.
    return (
        values.multiply(numerator, 1 / denominator)
        if get_rank(numerator)
        else numerator / denominator
    )


def evaluate_power(node: ast.Power, env: Environment) -> Value:
    base, exponent = evaluate(node.base, env), evaluate_scalar(node.exponent, env)
    if env.perturber is not None and (get_rank(base) or np.any(base < 0)):
        exponent = values.round_if_close(exponent)
    value = values.power(base, exponent)
    if isinstance(value, float) and node.exponent.contains(ast.Symbol) and exponent and base != 1:
        env.trial.record_saturation(value)
    return value


def evaluate_transpose(node: ast.Transpose, env: Environment) -> Value:
    value = evaluate(node.operand, env)
    if node.is_prime and not get_rank(value) and not env.trial.has_arrays:
        raise FormulaError("A prime needs a function and its argument, as in f'(x), or a matrix.")
    # (a, b) is already a column.
    return value if isinstance(node.operand, ast.Vector) else values.transpose(value)


def evaluate_vector(node: ast.Vector, env: Environment) -> Value:
    return values.stack_column([evaluate(item, env) for item in node.items])


def evaluate_block_matrix(node: ast.BlockMatrix, env: Environment) -> Value:
    if node.contains(ast.Dots):
        raise FormulaError("A matrix with dots in it has no value.")
    cells = {
        (row, column): evaluate(item, env)
        for row, items in enumerate(node.rows)
        for column, item in enumerate(items.items)
        if item != ast.ZERO
    }
    # A zero or identity block takes its size from the other blocks of its row and column.
    heights, widths = {}, {}
    for (row, column), value in cells.items():
        if not isinstance(value, values.ScaledIdentity):
            heights[row], widths[column] = to_matrix(value).shape[-2:]
    rows = []
    for row, items in enumerate(node.rows):
        blocks = []
        for column in range(len(items.items)):
            height = heights.get(row, widths.get(row, 1))
            zeros = Matrix(np.zeros((height, widths.get(column, heights.get(column, 1)))), 2)
            blocks.append(to_matrix(values.conform(cells.get((row, column), zeros), zeros)))
        rows.append(values.concatenate(blocks, -1))
    return values.from_matrix(values.concatenate(rows, -2))


def evaluate_element(node: ast.Element, env: Environment) -> Value:
    container = evaluate(node.container, env)
    indices = [evaluate_integer(index, env) for index in node.indices]
    # An axis of length 1 has been squeezed out.
    missing = len(indices) - get_rank(container)
    if missing < 0 or len(indices) > 2 or (missing and not env.trial.has_arrays):
        raise FormulaError("A vector takes one index and a matrix two. A number takes none.")
    return reduce(
        element, reversed(indices), np.asarray(to_array(container))[..., *[None] * missing]
    )


def evaluate_cases(node: ast.Cases, env: Environment) -> Value:
    tests = [evaluate_condition(condition, env) for condition in node.conditions]
    if any(map(np.ndim, tests)):
        return np.select(tests, [evaluate_scalar(value, env) for value in node.values], np.nan)[()]
    if True not in tests:
        raise DomainError("No case applies.")
    index = tests.index(True)
    if index and node.values[index] == ast.ZERO:  # It has the shape of the first case.
        try:
            first = evaluate(node.values[0], env)
        except DomainError:
            return np.float64(0)
        return values.with_rank(np.zeros(values.get_shape(first))[()], get_rank(first))
    return evaluate(node.values[index], env)


def evaluate_indicator(node: ast.Indicator, env: Environment) -> Value:
    return np.asarray(evaluate_condition(node.condition, env), dtype=float)[()]


def evaluate_labelled(node: ast.Labelled, env: Environment) -> Value:
    body = evaluate(node.body, env)
    label = values.conform(evaluate(node.label, env), body)
    a, b = to_array(body), to_array(label)
    if node.sign in "=≈":
        has_same_shape = values.get_shape(body) == values.get_shape(label) or not np.any(b)
        tolerance = 1e-6 if node.sign == "=" else 5e-2
        agrees = has_same_shape and np.allclose(a, b, tolerance, 1e-9, equal_nan=True)
    elif node.sign in COMPARISONS:
        agrees = bool(
            np.all(evaluate_condition(ast.Relation(node.sign, node.body, node.label), env))
        )
    else:
        raise FormulaError(f"A brace's label cannot start with {node.sign}.")
    if not agrees and env.perturber is None and env.trial.spec.is_typical:
        env.trial.has_wrong_label = True
    return body


def evaluate_substitution(node: ast.Substitution, env: Environment) -> Value:
    inner = env
    for assignment in node.assignments:
        match assignment:
            case ast.Relation("=", target, value):
                inner = assign(target, evaluate(value, env), inner)
            # "at μ̂" is short for "at μ = μ̂".
            case ast.Symbol(name) if pairs := env.table.get_estimator_pairs(name):
                for parameter, estimator in pairs:
                    inner = assign(ast.Symbol(parameter), env.get_value(estimator), inner)
            case _:
                raise FormulaError("Say where to evaluate this, as in |_{\\mu = 0}.")
    return evaluate(node.body, inner)
