"""Substitutes the page's JavaScript for what Pyodide lacks: SciPy and QuickJS."""

import builtins
import json
import sys
from collections.abc import Callable, Container
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

import numpy as np

from gaussnotes.playground.integers import use_64_bit_integers
from gaussnotes.playground.session import Session

BUNDLES_DIRECTORY = Path(__file__).parents[1] / "bundles"
COURSE_DIRECTORY = Path("/course")


class SpecialFunction:
    """A function of `scipy.special`. Like a ufunc, it broadcasts and defers to a tracer."""

    def __init__(self, name: str, host: Any) -> None:
        self.__name__ = name
        self._host = host

    def __call__(self, *arguments: Any) -> Any:
        for argument in arguments:
            if hasattr(argument, "__array_ufunc__") and not isinstance(argument, np.ndarray):
                return argument.__array_ufunc__(self, "__call__", *arguments)
        operands = np.array(np.broadcast_arrays(*arguments), dtype=float, order="C")
        result = np.empty(operands.shape[1:])
        self._host.applySpecial(self.__name__, operands.reshape(-1), result.reshape(-1))
        return result[()]

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"


class ExtrasFinder:
    """Calls `install` when one of the modules `names` is first imported, as few pages use them."""

    def __init__(self, names: Container[str], install: Callable[[], None]) -> None:
        self._names, self._install = names, install

    def find_spec(self, name: str, *_: object) -> Any:
        if name not in self._names:
            return None
        self._names = ()
        self._install()
        invalidate_caches()
        return find_spec(name)


def _register_module(name: str, **attributes: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(attributes)
    return module


def _show_figure(figure: object, *_: object, **__: object) -> None:
    vars(builtins)["display"](figure)


def _reject_input(prompt: str = "") -> NoReturn:
    raise EOFError("input() is not available in the page. Assign the value in the code instead.")


def create_session(
    host: Any, extra_names: Container[str], install_extras: Callable[[], None]
) -> Session:
    """`host` is the `Host` of web/src/python/runtime.ts."""
    functions = {name: SpecialFunction(name, host) for name in host.specialNames}
    special = _register_module("scipy.special", **functions)
    _register_module("scipy", special=special, __path__=[])

    def call(bundle: str, function: str, *arguments: object) -> Any:
        path = str(BUNDLES_DIRECTORY / f"{bundle}.js")
        return json.loads(host.callBundle(path, function, json.dumps(arguments)))

    _register_module("gaussnotes.javascript", call=call)
    sys.meta_path.append(ExtrasFinder(extra_names, install_extras))
    _register_module("plotly.io._renderers", show=_show_figure, renderers=SimpleNamespace())
    vars(builtins)["input"] = _reject_input
    use_64_bit_integers()
    return Session(COURSE_DIRECTORY, lambda event: host.emit(json.dumps(event)))
