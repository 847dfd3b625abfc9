from .errors import AcsError as AcsError
