"""Where the bundled grammars and texts are."""

from pathlib import Path

BUNDLED = Path(__file__).resolve().parents[2] / "data"
