"""The Self-organizing Linguistic System (§7). Every command is one call here."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
