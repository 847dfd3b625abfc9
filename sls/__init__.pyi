from .errors import SlsError as SlsError
