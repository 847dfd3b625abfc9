from .errors import ImsError as ImsError
from .records import Change as Change
from .records import Group as Group
from .records import Size as Size
from .records import Step as Step
from .records import Tally as Tally
from .store import Store as Store
