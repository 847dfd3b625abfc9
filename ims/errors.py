"""The error that IMS raises for a user's mistake."""


class ImsError(Exception):
    """Bad input. The message is one line that names the cause, and the file and line where there is one."""
