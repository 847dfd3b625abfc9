"""The error that LRS raises for a user's mistake."""


class LrsError(Exception):
    """Bad input. The message is one line that names the cause, and the file and line where there is one."""
