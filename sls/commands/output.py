"""What commands print: results on stdout, and messages on stderr."""

import json
import sys
from typing import Any

from ims.report.escaping import CONTROL, visible

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)


def show(text: str) -> None:
    """Print a result."""
    print(visible(text))


def say(text: str) -> None:
    """Print a message."""
    print(visible(text), file=sys.stderr)


def show_json(record: Any) -> None:
    """Print a result as one line of JSON. JSON itself lets some control characters through."""
    line = _JSON.encode(record)
    print(line if line.isprintable() else CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line))
