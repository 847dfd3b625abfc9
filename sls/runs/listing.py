"""The step that lists the words of a lexicon, or of a tagged text, in a run's grammar."""

from collections.abc import Iterable, Sequence

from ims.store import Store
from lrs.analysis.parser import Parser
from lrs.requests import apply
from lrs.text.sentence import Sentence
from sls.loop.evidence import Edit
from sls.loop.slices import spooled_slices
from sls.loop.vetoes import vetoing
from sls.operations.lexicon.files import Lexicon, is_tagged, tags_of
from sls.operations.lexicon.given import listings
from sls.runs.state import Notify, RunState
from sls.suites.guarding import breakers, passing


def text_tags(state: RunState, texts: Iterable[Sequence[Sentence]]) -> list[Lexicon]:
    """Of the training slice, so that held-out figures stay honest."""
    if not (state.settings.cycle.guarded and state.settings.cycle.runs("words")):
        return []
    tagged = (each for text in texts if is_tagged(text) for each in text)
    found = tags_of(spooled_slices(tagged, state.dev and ()).training)
    return [found._replace(is_own_text=True)] if found.counts else []


def list_words(store: Store, state: RunState, lexicon: Lexicon, notify: Notify) -> None:
    """They are the user's own words, so only the suite can refuse one."""
    grammar, settings, suite = state.grammar, state.settings, state.guidance.suite
    assert grammar
    closed = {*settings.cycle.protect, *(() if lexicon.is_list else settings.cycle.closed)}
    edits, account = listings(grammar, lexicon, closed, vetoing(settings.cycle.veto), settings.language)

    def passed(some: Sequence[Edit]) -> frozenset:
        changed = apply(grammar, [request for edit in some for request in edit.change])
        return passing(Parser(changed), suite, settings.language)

    refused = breakers(edits, passed) if suite else {}
    if kept := [edit for at, edit in enumerate(edits) if at not in refused]:
        with store.writing() as writer:
            state.check_unchanged(writer)
            state.add_edits(writer, kept, "lexicon", "it was given")
    spared = f" The suite forbids {len(refused):,}." if refused else ""
    source = "lexicon" if lexicon.is_list else "tags"
    notify(f"Listed {len(kept):,} words from the {source}.{spared} {account}".strip())
