"""Grammars: the value, editing it, and what follows from its rules."""

from lrs.grammar.value import JOIN as JOIN
from lrs.grammar.value import Class as Class
from lrs.grammar.value import Grammar as Grammar
from lrs.grammar.value import Join as Join
from lrs.grammar.value import Pattern as Pattern
from lrs.grammar.value import Place as Place
from lrs.grammar.value import Rule as Rule
from lrs.grammar.value import Source as Source
from lrs.grammar.value import Symbol as Symbol
from lrs.grammar.value import Word as Word
from lrs.grammar.value import grammar_of as grammar_of
from lrs.grammar.value import spell_rule as spell_rule
from lrs.grammar.value import spell_symbol as spell_symbol
