"""Shortening the start of a process that runs authors' code."""

from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

#: SciPy reads every attribute of NumPy, and spends two fifths of its start on importing these.
DEFERRED_SUBMODULES = ("testing", "f2py")


def defer_numpy_submodules() -> None:
    """Call this before SciPy is imported. The first use of a proxy imports the real submodule."""
    for name in DEFERRED_SUBMODULES:
        proxy = ModuleType(f"numpy.{name}")
        vars(proxy)["__getattr__"] = partial(_get_module_attribute, proxy.__name__)
        vars(import_module("numpy")).setdefault(name, proxy)


def _get_module_attribute(module_name: str, attribute_name: str) -> Any:
    return getattr(import_module(module_name), attribute_name)
