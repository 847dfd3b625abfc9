"""Finding bundled files, and writing files whole or not at all."""

import os
import secrets
from pathlib import Path

BUNDLED = Path(__file__).resolve().parent.parent / "data"


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one or none."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout, cannot be replaced.
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
