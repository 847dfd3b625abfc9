"""The Self-organizing Linguistic System (§7). Every command is one call here."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import lazy_loader

import acs.compiling

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    """`sls.words` is the call, though a folder has that name too and Python would put it here on import."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


def _natively(function: Callable[..., Any], use: acs.compiling.Use) -> Any:
    """ACS knows nothing of LRS, so it is told here to use the same native layer."""
    from lrs.native import compiling

    return getattr(compiling, use)(function)


sys.modules[__name__].__class__ = _Package
acs.compiling.compiler = _natively
