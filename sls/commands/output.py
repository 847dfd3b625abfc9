"""What commands print: results on stdout, and messages on stderr."""

import json
import re
import sys
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal does not obey them."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def show(text: str) -> None:
    """Print a result."""
    print(plain(text))


def say(text: str) -> None:
    """Print a message."""
    print(plain(text), file=sys.stderr)


def show_json(record: Any) -> None:
    """Print a result as one line of JSON."""
    print(json.dumps(record, ensure_ascii=False, allow_nan=False))
