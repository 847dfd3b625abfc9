from .errors import ImsError as ImsError
