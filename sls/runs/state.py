"""Where a run stands: beginning one, and taking one up again with whatever is new."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from pydantic import ValidationError

from ims.reader import Reader
from ims.records import Entry, Run
from ims.writer import Writer
from interfaces import ims_lrs, lrs_ims
from lrs.grammar import Grammar
from lrs.requests import Request, apply, in_numerals, renumbered, to_json
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Sentence
from sls.errors import SlsError
from sls.loop.evidence import Edit
from sls.loop.guard import Verdict
from sls.loop.recording import changes_of
from sls.loop.spool import Spool
from sls.runs.given import Given
from sls.runs.guidance import Guidance, add_guidance, stored_guidance
from sls.runs.history import COMMAND
from sls.runs.periods import addition, text_digest
from sls.settings import Settings

Notify = Callable[[str], None]


@dataclass
class RunState:
    """A run, with all that its next cycle depends on."""

    run: Run
    settings: Settings
    """The run's own, with the store's vetoes."""
    periods: list[Sequence[Sentence]]
    dev: Sequence[Sentence] | None
    entries: list[Entry] = field(default_factory=list)
    grammar: Grammar | None = None
    """The last version, as the store has it."""
    syntax: Grammar | None = None
    """The syntactic grammar that a semantic run rests on."""
    given_version: int | None = None
    """The version that is the user's grammar, if one was given."""
    completed: Callable[[Grammar], Grammar | None] = lambda grammar: None
    """What the level makes of the grammar with which the run ends, from the held-out evidence too."""
    guidance: Guidance = field(default_factory=Guidance)

    @property
    def basis(self) -> str:
        """A digest of the settings that a cycle's outcome depends on."""
        relevant = self.settings.model_dump(mode="json", exclude={"workers": True, "cycle": {"cycles"}})
        # The published plan need never settle, so it is stopped in time unless it has a number.
        is_cut_short = self.settings.cycle.control == "1965" and self.settings.cycle.cycles is None
        suite = [self.guidance.suite] if self.guidance.suite else []
        return _digest(json.dumps([relevant, is_cut_short, *suite], sort_keys=True))

    def add_version(
        self,
        writer: Writer,
        grammar: Grammar,
        cause: str,
        basis: str = "",
        step: int | None = None,
        requests: Iterable[Request] = (),
    ) -> int:
        """Keep a grammar as the run's next version, and go on from the store's copy of it."""
        last = self.entries[-1] if self.entries else None
        step = step or writer.add_step(self.run.number, last.cycle if last else 0, cause, basis)
        parent = (last.version, self.grammar) if last and last.version and self.grammar else None
        version = lrs_ims.store_grammar(writer, grammar, parent, requests)
        writer.update_step(step, version=version)
        self.grammar = ims_lrs.load_grammar(writer, version)
        self.entries = writer.entries(self.run.number)
        return version

    def add_last_version(
        self,
        writer: Writer,
        grammar: Grammar,
        cause: str,
        step: int | None = None,
        requests: Iterable[Request] = (),
    ) -> None:
        """If the level completes it, the grammar itself is kept beside the version, for `--resume`."""
        completed = self.completed(grammar)
        self.add_version(writer, completed or grammar, cause, "", step, requests)
        if completed:
            kept = replace(grammar, last_rule_number=completed.last_rule_number)
            writer.update_step(self.entries[-1].step, restored=lrs_ims.store_grammar(writer, kept))
            self.entries = writer.entries(self.run.number)

    def working_grammar(self, reader: Reader) -> Grammar:
        """What the run goes on from: its last version, as it was before any completion."""
        last = self.entries[-1]
        assert self.grammar
        return (
            ims_lrs.load_grammar(reader, last.restored)
            if last.restored and last.cause != "undo"
            else self.grammar
        )

    def add_edits(
        self, writer: Writer, edits: Sequence[Edit], cause: str, reason: str, together: bool = True
    ) -> int:
        """A version that the user asked for, with its changes on record. They pass no guard."""
        grammar, requests = self.grammar, list[Request]()
        assert grammar
        step = writer.add_step(self.run.number, self.entries[-1].cycle, cause)
        for number, batch in enumerate([edits] if together else [[edit] for edit in edits], 1):
            numbered = [replace(edit, change=in_numerals(edit.change, grammar)) for edit in batch]
            verdicts = (Verdict(edit, True, edit.gain, reason, number) for edit in numbered)
            writer.add_changes(step, changes_of(verdicts, lambda own: map(to_json, own)))
            grammar = apply(grammar, own := [request for edit in numbered for request in edit.change])
            requests += own
        return self.add_version(writer, grammar, cause, step=step, requests=requests)

    def forbid(self, vetoes: Sequence[str]) -> None:
        """Go by more vetoes."""
        self.settings = _with_vetoes(self.settings, vetoes)

    def check_unchanged(self, writer: Writer) -> None:
        """Refuse to write if another process has gone on with the run meanwhile."""
        stored = writer.entries(self.run.number)
        if [(e.step, bool(e.figures)) for e in stored] != [(e.step, bool(e.figures)) for e in self.entries]:
            raise SlsError(f"another process has changed run {self.run.number}; --resume goes on from there")


def begun(writer: Writer, given: Given, notify: Notify) -> RunState:
    """A new run. It is recorded before any analysis, so that `--resume` finds it after an early kill."""
    stored = given.settings.model_dump(mode="json", exclude={"workers"})
    number = writer.add_run(COMMAND, given.level or "syntactic", given.method or "text", given.name, stored)
    state = RunState(writer.run(number), _with_vetoes(given.settings, writer.vetoes()), [], None)
    _add_text(writer, state, given, notify)
    _add_guidance(writer, state, given)
    if given.grammar:
        cause = "syntax" if state.run.level == "semantic" else "start"
        state.given_version = state.add_version(writer, given.grammar, cause, _fingerprint(given.grammar))
        if cause == "syntax":
            state.syntax, state.grammar = state.grammar, None
    return state


def resumed(writer: Writer, run: Run, given: Given, notify: Notify) -> RunState:
    """A run as the store has it, with new settings, new text and a hand-edited grammar taken in."""
    if given.level not in (None, run.level) or given.method not in (None, run.method):
        raise SlsError(
            f"run {run.number} is {run.level} and learns from --{run.method}; start a new run instead"
        )
    settings = _resumed_settings(run, given.settings)
    writer.update_run(
        run.number, finished=False, settings=settings.model_dump(mode="json", exclude={"workers"})
    )

    def stored(text: int) -> Spool:
        return Spool(as_sentences(ims_lrs.load_text(writer, text), settings.language))

    texts = [period.text for period in writer.periods(run.number) if period.text]
    periods: list[Sequence[Sentence]] = [stored(text) for text in texts]
    dev = stored(run.dev_text) if run.dev_text else None
    state = RunState(run, _with_vetoes(settings, writer.vetoes()), periods, dev, writer.entries(run.number))
    for entry in state.entries:
        if entry.version and entry.cause == "syntax":
            state.syntax = ims_lrs.load_grammar(writer, entry.version)
        elif entry.version and entry is state.entries[-1]:
            state.grammar = ims_lrs.load_grammar(writer, entry.version)
    notify(f"Resuming run {run.number} after cycle {state.entries[-1].cycle if state.entries else 0}.")
    has_new_text = _add_text(writer, state, given, notify) | _add_guidance(writer, state, given)
    if not state.periods:
        raise SlsError(f"run {run.number} has only edits so far; give it some --text")
    is_edited = given.grammar is not None and _add_edit(writer, state, given.grammar, notify)
    if has_new_text and not is_edited and state.grammar:
        state.add_version(writer, state.working_grammar(writer), "text")
    return state


def latest(reader: Reader, run: Run) -> RunState:
    """A run with its last grammar and the vetoes, but without its text."""
    entries = reader.entries(run.number)
    state = RunState(run, _with_vetoes(Settings(), reader.vetoes()), [], None, entries)
    if entries and entries[-1].version and entries[-1].cause != "syntax":
        state.grammar = ims_lrs.load_grammar(reader, entries[-1].version)
    return state


def _add_guidance(writer: Writer, state: RunState, given: Given) -> bool:
    is_new = add_guidance(writer, state.run.number, given.guidance)
    state.guidance = stored_guidance(writer, state.run.number, state.settings.language)
    if any(state.guidance) or given.lexicons:
        if (state.run.method, state.run.level) != ("text", "syntactic"):
            raise SlsError("--brackets, --suite and --lexicon go with --text, at the syntactic level")
        if any(state.guidance) and not state.settings.cycle.guarded:
            raise SlsError("--control 1965 has no guard, and so takes no --brackets or --suite")
    return is_new


def _add_text(writer: Writer, state: RunState, given: Given, notify: Notify) -> bool:
    number = state.run.number
    digests = {digest for period in writer.periods(number) for digest in period.digests}
    name, sentences, digested = addition(given.texts, state.periods, digests)
    if counted := sum(map(len, given.texts.values())) - len(sentences):
        notify(f"The run has {counted:,} of these sentences already, and does not count them again.")
    if sentences:
        text = lrs_ims.store_text(writer, sentences)
        period = writer.add_period(number, name, lrs_ims.size_of(sentences), text, digested)
        state.periods.append(sentences)
        if period > 1:
            notify(f"Period {period} has {len(sentences):,} new sentences.")
    is_new_dev = given.dev is not None and text_digest(given.dev) != text_digest(state.dev or ())
    if is_new_dev:
        writer.update_run(number, dev_text=lrs_ims.store_text(writer, given.dev or ()))
        state.dev = given.dev
    return bool(sentences) or is_new_dev


def _add_edit(writer: Writer, state: RunState, grammar: Grammar, notify: Notify) -> bool:
    """A grammar that the run was given before, or has reached, is no edit."""
    fingerprint = _fingerprint(grammar)
    known = [entry for entry in state.entries if entry.basis == fingerprint]
    if not known and state.grammar and _fingerprint(state.grammar) == fingerprint:
        known = state.entries
    if known:
        state.given_version = known[-1].version
        return False
    if state.grammar is None:
        state.given_version = state.add_version(writer, grammar, "start", fingerprint)
    else:
        edited = renumbered(grammar, state.grammar)
        state.given_version = state.add_version(writer, edited, "edit", fingerprint)
        notify("The grammar was edited by hand. It is a new version, and is counted afresh.")
    return True


def _resumed_settings(run: Run, given: Settings) -> Settings:
    """What is stated now overrides what the run had. A finished run forgets its number of cycles."""
    values = dict(run.settings)
    if run.finished:
        values["cycle"] = values["cycle"] | {"cycles": None}
    for name, value in given.model_dump(mode="json", exclude_unset=True).items():
        values[name] = values.get(name, {}) | value if isinstance(value, dict) else value
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        name = ".".join(map(str, error.errors()[0]["loc"]))
        raise SlsError(f"run {run.number} has a setting that this release cannot use: {name}") from None


def _with_vetoes(settings: Settings, vetoes: Sequence[str]) -> Settings:
    cycle = settings.cycle.model_copy(update={"veto": tuple(sorted({*settings.cycle.veto, *vetoes}))})
    return settings.model_copy(update={"cycle": cycle})


def _fingerprint(grammar: Grammar) -> str:
    text = grammar.source and grammar.source.text
    return _digest(repr((grammar.start, grammar.classes, [rule[:4] for rule in grammar.rules], text)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
