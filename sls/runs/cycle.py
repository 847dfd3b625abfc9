"""`cycle`: run the self-organizing loop, keeping each cycle whole or not at all."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import PurePath
from typing import Literal, NamedTuple

from ims.rehearsal import rehearsal
from ims.store import Store
from interfaces.ims_lrs import load_grammar
from lrs.errors import LrsError
from lrs.formats.habits import habits_of
from lrs.grammar import Grammar
from lrs.text.conllu import with_phrases
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input
from sls.errors import SlsError
from sls.loop.evidence import check_openness, check_protection
from sls.loop.spool import Spool
from sls.runs.history import COMMAND, History, history_of, last_run, resumable
from sls.runs.levels import advancing
from sls.runs.state import Given, Notify, RunState, begun, resumed
from sls.settings import Settings

Sentences = Iterable[Input]
"""Prose, or sentences, each of which may also be a string or a list of tokens."""
Text = Sentences | Mapping[str, Sentences]
"""One text, or several under their names."""


class Learned(NamedTuple):
    """The outcome of a run."""

    grammar: Grammar
    history: History
    given_version: int | None
    """The version that is the grammar that was given, if one was."""
    earlier: int
    """How many stages of the history were there before this call went on with the run."""


def cycle(
    grammar: Grammar | None = None,
    text: Text | None = None,
    settings: Settings | None = None,
    *,
    trees: Text | None = None,
    dev: Sentences | None = None,
    level: Literal["syntactic", "semantic"] | None = None,
    store: Store | None = None,
    resume: bool = False,
    dry_run: bool = False,
    scheduler: str | None = None,
    notify: Notify = lambda message: None,
    progress: Notify = lambda activity: None,
    deliver: Callable[[Learned], None] = lambda learned: None,
) -> Learned:
    """Improve a grammar, or learn one, from text or from trees.

    With no store, a temporary one is used. With `dry_run`, the store is only read. `notify` is told of each
    cycle, and `progress` of each part of one.
    `deliver` is handed the outcome before the run is marked as finished, so that it can be saved first.
    """
    given = _given(grammar, text, trees, dev, level, settings or Settings())
    if grammar and not resume and level != "semantic":  # A first write would create the store's file.
        check_protection(grammar, given.settings.cycle.protect)
        check_openness(grammar, given.settings.cycle.open, given.settings.cycle.closed)
    with ExitStack() as resources:
        store = store or resources.enter_context(Store())
        if dry_run:
            store = resources.enter_context(rehearsal(store, COMMAND if resume else None))
        if not given.texts and not (resume and resumable(store)):
            raise SlsError(
                "there is no run to resume, and no text" if resume else "there is no text to learn from"
            )
        if (
            given.method == "text"
            and given.level != "semantic"
            and not (grammar or (resume and resumable(store)))
        ):
            from sls.runs.preparation import prepared

            given = prepared(given, notify)
        given = _fitted(given, _first_grammar(store) if resume and resumable(store) else grammar)
        with store.writing() as writer:
            run = last_run(writer.runs()) if resume else None
            earlier = len(writer.entries(run.number)) if run else 0
            state = resumed(writer, run, given, notify) if run else begun(writer, given, notify)
            if state.grammar:
                check_protection(state.grammar, state.settings.cycle.protect)
                check_openness(state.grammar, state.settings.cycle.open, state.settings.cycle.closed)
            advance = resources.enter_context(advancing(state, scheduler))
        try:
            advance(store, notify, progress)
        except (LrsError, SlsError):
            if not run:
                _take_back(store, state)
            raise
        with store.reading() as reader:
            history = history_of(reader, reader.run(state.run.number))
        assert state.grammar
        finished = history._replace(run=history.run._replace(finished=True))
        learned = Learned(state.grammar, finished, state.given_version, earlier)
        deliver(learned)
        with store.writing() as writer:
            writer.update_run(state.run.number, finished=True)
        return learned


def _first_grammar(store: Store) -> Grammar | None:
    """The user's, if the last run began with one."""
    with store.reading() as reader:
        run = last_run(reader.runs())
        version = next((entry.version for entry in reader.entries(run.number)), None) if run else None
        return load_grammar(reader, version) if version else None


def _fitted(given: Given, grammar: Grammar | None) -> Given:
    """The text in the tokens that `parse` would take, which a Lark grammar has a say in."""
    if not (grammar and given.method == "text" and habits_of(grammar)):
        return given
    from lrs.analysis.parser import Parser

    parser = Parser(grammar, longest=given.settings.cycle.longest)
    texts = {name: Spool(parser.fitted(sentences)) for name, sentences in given.texts.items()}
    return given._replace(texts=texts, dev=given.dev and Spool(parser.fitted(given.dev)))


def _take_back(store: Store, state: RunState) -> None:
    """A mistake that shows only in the first analysis leaves no run for `--resume` to find."""
    with store.writing() as writer:
        entries = writer.entries(state.run.number)
        if entries == state.entries and not any(entry.figures for entry in entries):
            writer.discard_run(state.run.number)


def _given(
    grammar: Grammar | None,
    text: Text | None,
    trees: Text | None,
    dev: Sentences | None,
    level: str | None,
    settings: Settings,
) -> Given:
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
