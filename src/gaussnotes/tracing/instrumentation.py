"""Recompiling a function so that tracing sees what NumPy's dispatch protocols do not.

`np.array([a, b])`, `np.ones(n)`, `len(x)` and `fixed[mask]` never call a tracer's methods. So in
authors' code and in the statistics, each call and subscript goes through this module, and each
array that is loaded becomes a constant tracer. No module or function is modified.
"""

import ast
import inspect
import linecache
import operator
import sys
import sysconfig
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from gaussnotes.tracing import dispatch, tracer
from gaussnotes.tracing.functions import builtins
from gaussnotes.tracing.tape import ACTIVE_TAPE
from gaussnotes.tracing.tracer import Tracer, lift_array

PACKAGE_DIRECTORY = Path(__file__).parents[1]
# A constant that is compiled into the code, and then replaced by this module.
HOOKS_PLACEHOLDER = "<gaussnotes.tracing.instrumentation>"
LOCATION_ATTRIBUTES = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def instrument_function(function: Any) -> Any:
    """A copy of a Python function with the hooks compiled in, if its source is available."""
    if not isinstance(function, FunctionType):
        return function
    code = _compile_file(function.__code__.co_filename).get(function.__code__)
    if code is None:
        return function
    defaults, closure = function.__defaults__, function.__closure__
    return FunctionType(
        code, function.__globals__, None, defaults, closure, function.__kwdefaults__
    )


def instrument_statistics() -> None:
    """Compile every traced module of the library now, for processes that are forked later."""
    for filename in map(str, PACKAGE_DIRECTORY.glob("*.py")):
        if _classify_file(filename) == "traced":
            _compile_file(filename)


def resolve_callable(function: Any) -> Any:
    """The hook for `function(...)`: what to call in its place."""
    if not ACTIVE_TAPE.get() or not callable(function):
        return function
    if dispatch.has_handler(function):
        return partial(dispatch.call_function, function)
    if replacement := builtins.find_replacement(function):
        return replacement
    if isinstance(function, partial):
        return partial(resolve_callable(function.func), *function.args, **function.keywords)
    if _is_traced(call := type(function).__call__):
        return MethodType(instrument_function(call), function)
    if type(function) is type and _is_traced(initialize := vars(function).get("__init__")):
        return partial(_create_instance, function, instrument_function(initialize))
    match _classify_file(_get_filename(function)):
        case "traced" if isinstance(function, MethodType):
            return MethodType(instrument_function(function.__func__), function.__self__)
        case "traced":
            return instrument_function(function)
        case "third party":
            return partial(dispatch.call_untraced, function)
    return function


def get_item(container: Any, key: Any) -> Any:
    """The hook for `container[key]`."""
    tape = ACTIVE_TAPE.get()
    if tape and (container is np.c_ or container is np.r_):
        return builtins.concatenate_items(container, key)
    is_sequence = isinstance(container, list | tuple | range)
    if tape and is_sequence and isinstance(key, Tracer) and tape.count_values(key.inputs) == np.inf:
        array = tracer.to_array(container)
        if isinstance(array, Tracer):
            return array[key]
    if isinstance(container, np.ndarray) and not tracer.get_inputs(*tracer.find_tracers(key)):
        key = tracer.get_concrete_value(key)
    return lift_array(operator.getitem(container, key))


def _create_instance(cls: Any, initialize: Any, /, *arguments: Any, **options: Any) -> Any:
    instance = cls.__new__(cls, *arguments, **options)
    initialize(instance, *arguments, **options)
    return instance


def _is_traced(function: Any) -> bool:
    return (
        isinstance(function, FunctionType) and _classify_file(_get_filename(function)) == "traced"
    )


def _get_filename(function: Any) -> str:
    """The file that defines a callable, or "" for a built-in one."""
    if isinstance(function, MethodType) and isinstance(function.__func__, FunctionType):
        function = function.__func__
    if isinstance(function, FunctionType):
        return str(getattr(inspect.unwrap(function), "__code__", function.__code__).co_filename)
    owner = type(getattr(function, "__self__", function))
    module = sys.modules.get(getattr(function, "__module__", None) or owner.__module__)
    return getattr(module, "__file__", None) or ""


@lru_cache(maxsize=1024)
def _classify_file(filename: str) -> str:
    """Traced code is instrumented, third-party code gets plain arrays, and the rest tracers."""
    path = Path(filename)
    if path.is_relative_to(PACKAGE_DIRECTORY):
        is_statistics = path.parent == PACKAGE_DIRECTORY and path.stem != "validation"
        return "traced" if is_statistics else "aware"
    if {"site-packages", "dist-packages"} & set(path.parts):
        return "third party"
    is_standard = not filename or path.is_relative_to(sysconfig.get_path("stdlib"))
    return "standard" if is_standard else "traced"


class _HookInserter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.func = _call_hook("resolve_callable", node.func)
        return _call_hook("lift_array", node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_load = isinstance(node.ctx, ast.Load)
        return _call_hook("get_item", node.value, node.slice) if is_load else node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        return _call_hook("lift_array", node) if isinstance(node.ctx, ast.Load) else node

    visit_Attribute = visit_Name

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return [node]
        lifted = _call_hook("lift_array", ast.copy_location(ast.Name(node.target.id), node))
        return [ast.copy_location(ast.Assign([node.target], lifted), node), node]

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # A pattern can't contain a call.
        self.generic_visit(node)
        node.pattern = pattern
        return node


def _call_hook(name: str, *arguments: ast.expr) -> ast.expr:
    location = {key: getattr(arguments[0], key) for key in LOCATION_ATTRIBUTES}
    hook = ast.Attribute(ast.Constant(HOOKS_PLACEHOLDER, **location), name, **location)
    return ast.Call(hook, list(arguments), **location)


def _compile_file(filename: str) -> dict[CodeType, CodeType]:
    linecache.checkcache(filename)
    return _compile_source("".join(linecache.getlines(filename)), filename)


@lru_cache(maxsize=64)
def _compile_source(source: str, filename: str) -> dict[CodeType, CodeType]:
    """The instrumented version of each code object in a file, by the original, which it equals."""
    tree = _HookInserter().visit(ast.parse(source))
    original, instrumented = (
        compile(each, filename, "exec", dont_inherit=True) for each in (source, tree)
    )
    return dict(zip(_walk_code(original), _walk_code(_link_hooks(instrumented)), strict=True))


def _link_hooks(code: CodeType) -> CodeType:
    def link(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _link_hooks(constant)
        is_placeholder = isinstance(constant, str) and constant == HOOKS_PLACEHOLDER
        return sys.modules[__name__] if is_placeholder else constant

    return code.replace(co_consts=tuple(map(link, code.co_consts)))


def _walk_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk_code(constant)
