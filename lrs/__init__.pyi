from .bracket_scores import labelled_score as labelled_score
from .bracket_scores import unlabelled_score as unlabelled_score
from .errors import LrsError as LrsError
from .grammar import Grammar as Grammar
from .grammar import grammar_of as grammar_of
from .sentence import Sentence as Sentence
from .tree import Tree as Tree
