"""Where the bundled grammars and texts are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = (_PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent) / "data"
"""Inside `sls` in the wheel, and at the top of the repository."""
