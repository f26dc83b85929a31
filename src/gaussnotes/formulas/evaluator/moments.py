"""The rule for E, Var, SD, Cov, Corr, Bias and MSE."""

from dataclasses import replace
from functools import partial

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node
from gaussnotes.formulas.errors import FormulaError
from gaussnotes.formulas.evaluator import values
from gaussnotes.formulas.evaluator.conditioning import split_assumptions
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.evaluator.expectation import compute_expectation
from gaussnotes.formulas.evaluator.noise import Noise
from gaussnotes.formulas.evaluator.probability import NOTHING_RANDOM_MESSAGE, evaluate_evidence
from gaussnotes.formulas.evaluator.values import Value, require_scalar
from gaussnotes.formulas.symbols import FromNoise, Values

PIECEWISE_FUNCTIONS = "abs", "max", "min", "sign", "floor", "ceil"


def evaluate_moment(node: ast.Moment, env: Environment) -> Value:
    first, last = node.arguments[0], node.arguments[-1]
    events, assumptions = split_assumptions(node.assumptions, env)
    if node.name == "E" and isinstance(first, ast.Indicator):
        return evaluate(ast.Probability(first.condition, node.assumptions), env)
    if node.name == "E" and first.contains(ast.Indicator) and (linear := _distribute(node)):
        return evaluate(linear, env)
    expression = ast.And((*node.arguments, *events))
    noise = Noise.create(expression, assumptions, env)
    if not noise.sources and not noise.is_conditional:
        _require_constant(expression, env)
    is_smooth = not events and not is_piecewise(expression)
    weight = ast.Indicator(ast.And(events))
    evidence = evaluate_evidence(events, assumptions, env) if events else None

    def average(compute: partial[Value]) -> Value:
        if evidence is None:
            return compute_expectation(noise, compute, is_smooth)
        mean = compute_expectation(
            noise, lambda e: values.multiply(evaluate(weight, e), compute(e)), False
        )
        return values.multiply(mean, 1 / evidence)

    def compute_mean(operand: Node) -> Value:
        return average(partial(evaluate, operand))

    def compute_covariance(a: Node, b: Node) -> Value:
        mean = compute_mean(a)
        return average(
            partial(_multiply_deviations, a, mean, b, mean if a == b else compute_mean(b))
        )

    match node.name:
        case "E":
            return compute_mean(first)
        case "Var" | "Cov":
            return compute_covariance(first, last)
        case "SD":
            return np.sqrt(require_scalar(compute_covariance(first, first)))
        case "Corr":
            variances = [require_scalar(compute_covariance(each, each)) for each in (first, last)]
            return require_scalar(compute_covariance(first, last)) / np.sqrt(
                variances[0] * variances[1]
            )
    target = evaluate(_get_estimand(first, env), noise.env)
    if values.get_shape(target) != values.get_shape(evaluate(first, env)):
        raise FormulaError("Say what this estimates, as in <!-- let: \\theta = mu -->.")
    if node.name == "Bias":
        return values.add(compute_mean(first), values.multiply(-1.0, target))
    return require_scalar(average(partial(_multiply_deviations, first, target, first, target)))


def is_piecewise(expression: Node) -> bool:
    functions = {each.function for each in expression.find_all(ast.Apply)}
    is_branching = expression.contains(ast.Indicator, ast.Cases, ast.Optimum)
    return is_branching or not functions.isdisjoint(PIECEWISE_FUNCTIONS)


def _distribute(node: ast.Moment) -> Node | None:
    """Apply linearity to the expectation of a sum, so that each indicator becomes a probability."""
    match node.arguments[0]:
        case ast.Add(terms):
            return ast.Add(tuple(replace(node, arguments=(term,)) for term in terms))
        case ast.Series("sum", body=body) as series:
            return replace(series, body=replace(node, arguments=(body,)))
        case ast.Product(
            (ast.Divide(ast.Number(), ast.Symbol("n")) as scale, ast.Series() as series)
        ):
            return ast.Product((scale, replace(node, arguments=(series,))))
    return None


def _multiply_deviations(
    a: Node, a_center: Value, b: Node, b_center: Value, env: Environment
) -> Value:
    left = values.add(evaluate(a, env), values.multiply(-1.0, a_center))
    right = left if a == b else values.add(evaluate(b, env), values.multiply(-1.0, b_center))
    return values.multiply(left, values.transpose(right))


def _get_estimand(estimator: Node, env: Environment) -> Node:
    """The declared parameter of an estimator or of its power, or else θ."""
    match estimator:
        case ast.Symbol(name) if parameter := env.table.get_estimated(name):
            return ast.Symbol(parameter)
        case ast.Power(ast.Symbol(name), exponent) if parameter := env.table.get_estimated(name):
            return ast.Power(ast.Symbol(parameter), exponent)
    return ast.Symbol("theta")


def _require_constant(expression: Node, env: Environment) -> None:
    """Allow Var(b) = 0 for a constant, but not for data that the table declares as fixed."""
    table = env.table
    inputs = {each for name in expression.get_entry_names() for each in table.get_inputs(name)}
    has_data = any(isinstance(table.entries.get(name), Values) for name in inputs)
    if has_data or not any(isinstance(entry, FromNoise) for entry in table.entries.values()):
        evaluate(expression.children[0], env)  # An unknown symbol is the more useful error.
        raise FormulaError(NOTHING_RANDOM_MESSAGE)
    if all(each.contains(ast.Symbol, ast.Call) for each in expression.children):
        env.trial.caveat = NOTHING_RANDOM_MESSAGE
