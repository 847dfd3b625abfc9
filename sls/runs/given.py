"""What a user brings to a run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from ims.store import Store
from interfaces.ims_lrs import load_grammar
from lrs.formats.habits import habits_of
from lrs.grammar import Grammar
from lrs.text.conllu import gold_brackets, with_phrases
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.trees.brackets import from_brackets
from lrs.trees.tree import Tree, leaves
from sls.errors import SlsError
from sls.loop.spool import Spool
from sls.runs.guidance import Guidance
from sls.runs.history import last_run
from sls.settings import Settings

if TYPE_CHECKING:
    from sls.operations.lexicon.files import Lexicon

Sentences = Iterable[Input]
"""Prose, or sentences, each of which may also be a string or a list of tokens."""
Text = Sentences | Mapping[str, Sentences]
"""One text, or several under their names."""


class Given(NamedTuple):
    """What a user brings. What is None or empty is taken from the run, when one is resumed."""

    grammar: Grammar | None
    texts: Mapping[str, Sequence[Sentence]]
    method: str | None
    """text or trees."""
    level: str | None
    dev: Sequence[Sentence] | None
    settings: Settings
    name: str
    guidance: Guidance = Guidance()
    lexicons: Sequence[Lexicon] = ()


def given_of(
    grammar: Grammar | None,
    text: Text | None,
    settings: Settings,
    trees: Text | None = None,
    dev: Sentences | None = None,
    level: str | None = None,
) -> Given:
    """The arguments of a run, read and checked."""
    if level not in (None, "syntactic", "semantic"):
        raise SlsError(f"the level is syntactic or semantic, not {level}")
    if text is not None and trees is not None:
        raise SlsError("a run learns from text or from trees, not from both; --resume adds more of the same")
    method, evidence = ("text", text) if trees is None else ("trees", trees)
    named = {} if evidence is None else evidence if isinstance(evidence, Mapping) else {method: evidence}
    texts = {
        name: _sentences(name, sentences, method, settings.language) for name, sentences in named.items()
    }
    held_out = None if dev is None else _sentences("dev", dev, method, settings.language)
    source = grammar.source.name if grammar and grammar.source else next(iter(texts), "")
    name = PurePath(source).stem.strip("<>-") or "grammar"
    return Given(grammar, texts, method if texts else None, level, held_out, settings, name)


def _sentences(name: str, text: Sentences, method: str, language: str | None) -> Spool:
    """All of a text is read before the store is touched, so a mistake in it changes nothing."""
    sentences = Spool()
    for line, sentence in enumerate(as_sentences(text, language), 1):
        if sentence.tokens:
            if method == "trees" and (sentence := with_phrases(sentence)).tree is None:
                raise SlsError(f"{name}: bracketed trees or dependencies are needed, and this is plain text")
            sentences.append(sentence if sentence.line else sentence._replace(line=line))
    if not sentences:
        raise SlsError(f"{name}: the text is empty")
    return sentences


def bracketed(given: Iterable[Sentence | Tree | str], language: str | None) -> list[Sentence]:
    """Each is a sentence that has a tree, a tree, or its brackets."""
    found = []
    for line, each in enumerate([given] if isinstance(given, str | Tree | Sentence) else given, 1):
        tree = (
            from_brackets(each)
            if isinstance(each, str)
            else gold_brackets(each)
            if isinstance(each, Sentence)
            else each
        )
        if not isinstance(tree, Tree) or not leaves(tree):
            raise SlsError(f"brackets are needed, and sentence {line} has none")
        found.append(Sentence(leaves(tree), getattr(each, "line", 0) or line, tree=tree, language=language))
    return found


def fitted(given: Given, grammar: Grammar | None) -> Given:
    """The text in the tokens that `parse` would take, which a Lark grammar has a say in."""
    if not (grammar and given.method == "text" and habits_of(grammar)):
        return given
    from lrs.analysis.parser import Parser

    parser = Parser(grammar, longest=given.settings.cycle.longest)
    fit = partial(parser.fitted, workers=given.settings.workers)
    texts = {name: Spool(fit(sentences)) for name, sentences in given.texts.items()}
    return given._replace(texts=texts, dev=given.dev and Spool(fit(given.dev)))


def first_grammar(store: Store) -> Grammar | None:
    """The user's, if the last run began with one."""
    with store.reading() as reader:
        run = last_run(reader.runs())
        version = next((entry.version for entry in reader.entries(run.number)), None) if run else None
        return load_grammar(reader, version) if version else None
