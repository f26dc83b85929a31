"""Implications between vector equations or systems, which cannot be swept along one variable."""

import numpy as np

from gaussnotes.formulas import ast
from gaussnotes.formulas.ast import Node, get_relations
from gaussnotes.formulas.errors import FormulaError
from gaussnotes.formulas.evaluator import events, values
from gaussnotes.formulas.evaluator.assignment import Coordinates, assign
from gaussnotes.formulas.evaluator.dispatch import evaluate
from gaussnotes.formulas.evaluator.environment import Environment
from gaussnotes.formulas.verifier.comparison import Outcome, compare_equal, compare_order
from gaussnotes.formulas.verifier.conditions import bind_estimates
from gaussnotes.formulas.verifier.rounding import compare_rounded
from gaussnotes.formulas.verifier.sides import evaluate_side

STEP = 1e-4


def is_equation(clause: Node) -> bool:
    return not isinstance(clause, ast.Or) and all(r.sign in "=≈∼∝" for r in get_relations(clause))


def is_system(clause: Node, env: Environment) -> bool:
    lefts = (events.choose_sign(relation.left, False) for relation in get_relations(clause))
    is_vector = any(values.get_rank(evaluate_side(left, env)) for left in lefts)
    return is_vector or (isinstance(clause, ast.And) and is_equation(clause))


def check_clause(clause: Node, env: Environment) -> Outcome:
    relations = get_relations(clause)
    for relation in relations:
        if relation.sign == "≈":
            outcome = compare_rounded(relations[0].left, relation.right, env)
        elif relation.sign == "=":
            outcome = compare_equal(relation.left, relation.right, env)
        elif relation.sign in events.COMPARISONS and not isinstance(clause, ast.Or):
            outcome = compare_order(relation, env)
        else:
            raise FormulaError("Only equations and inequalities can be solved.")
        if outcome.mismatch:
            return outcome
    return Outcome()


def compare_solutions(
    premise: Node, conclusion: Node, is_equivalence: bool, env: Environment
) -> Outcome:
    """Both clauses must hold at one solution, and the premise must have no other near it."""
    solution, unknowns = (
        _solve(conclusion, env)
        or _solve(premise, env)
        or _solve_by_estimates(premise, conclusion, env)
    )
    first, second = (check_clause(clause, solution) for clause in (premise, conclusion))
    # If both are false here, this is no solution, and so no counterexample.
    if first.mismatch and (second.mismatch or not (is_equivalence or _solve(conclusion, env))):
        raise FormulaError("No solution of the first statement is known. Solve for a symbol.")
    if first.mismatch or second.mismatch:
        return first if first.mismatch else second
    for clause in (premise, conclusion) if is_equivalence else (premise,):
        if not _solve(clause, env):
            _require_isolated(clause, unknowns, solution)
    return Outcome()


def _solve(clause: Node, env: Environment) -> tuple[Environment, tuple[Node, ...]] | None:
    """The solution and the unknowns, if `clause` has the form μ = … and σ² = …."""
    table, unknowns = env.table, []
    for relation in get_relations(clause):
        base = relation.left.base if isinstance(relation.left, ast.Power) else relation.left
        if relation.sign != "=" or not isinstance(base, ast.Symbol):
            return None
        if pairs := table.get_estimator_pairs(base.name):
            env = bind_estimates(env, [*(name for _, name in pairs), *clause.get_symbol_names()])
            unknowns += [ast.Symbol(parameter) for parameter, _ in pairs]
        else:
            value = evaluate(relation.right, env)
            if relation.right == ast.ZERO:
                value = values.multiply(0.0, evaluate(relation.left, env))
            env = assign(relation.left, value, env)
            unknowns.append(base)
    return env, tuple(dict.fromkeys(unknowns))


def _solve_by_estimates(
    premise: Node, conclusion: Node, env: Environment
) -> tuple[Environment, tuple[Node, ...]]:
    """With neither clause solved, the unknowns are the parameters that a derivative names."""
    tree, solution = ast.And((premise, conclusion)), bind_estimates(env)
    variables = [derivative.variable for derivative in tree.find_all(ast.Derivative)]
    estimated = [n for n in tree.get_symbol_names() if env.table.resolve(n) in solution.bindings]
    unknowns = variables or [ast.Symbol(name) for name in estimated[:1]]
    return solution, tuple(dict.fromkeys(unknowns))


def _require_isolated(clause: Node, unknowns: tuple[Node, ...], solution: Environment) -> None:
    """The Jacobian of the equations must have full rank, and −x must not solve them too."""
    if not unknowns or not is_equation(clause):
        raise FormulaError("It is unclear what this is solved for. Solve for a symbol.")
    coordinates = Coordinates(unknowns, solution)

    def compute_residuals(offsets: values.Value) -> values.Value:
        env = coordinates.bind(coordinates.get_values(offsets))
        sides = ((evaluate(r.left, env), evaluate(r.right, env)) for r in get_relations(clause))
        differences = (
            a if not np.any(values.to_array(b)) else values.add(a, values.multiply(-1.0, b))
            for a, b in sides
        )
        return values.stack_column(list(differences)).array

    steps = STEP * np.eye(coordinates.size)
    jacobian = np.array([compute_residuals(step) - compute_residuals(-step) for step in steps])
    weights = np.linalg.svd(values.zero_nonfinite(jacobian), compute_uv=False)
    is_isolated = np.sum(weights > max(1e-7 * weights[0], 1e-11)) == coordinates.size
    first, *others = coordinates.origins
    if is_isolated and values.get_rank(first) == 1 and np.any(first.array):
        negated = coordinates.bind([values.multiply(-1.0, first), *others])
        is_isolated = bool(check_clause(clause, negated).mismatch)
    if not is_isolated:
        raise FormulaError("This equation has other solutions, or always holds.")
