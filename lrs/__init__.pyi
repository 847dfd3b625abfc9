from .errors import LrsError as LrsError
from .grammar import Grammar as Grammar
from .grammar import grammar_of as grammar_of
from .sentence import Sentence as Sentence
from .tree import Tree as Tree
