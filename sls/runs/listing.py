"""The step that lists the words of a lexicon, or of a tagged text, in a run's grammar."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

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


def list_words(
    store: Store,
    state: RunState,
    lexicons: Iterable[Lexicon],
    texts: Collection[Sequence[Sentence]],
    notify: Notify,
) -> None:
    """Those of the lexicons, and then those of the texts that have tags."""
    for lexicon in (*lexicons, *_text_tags(state, texts)):
        is_own_text = not lexicon.is_list and _shares_rare_words(lexicon, texts)
        _list(store, state, lexicon._replace(is_own_text=is_own_text), notify)


def _shares_rare_words(lexicon: Lexicon, texts: Iterable[Sequence[Sentence]]) -> bool:
    """Whether most words that the texts have once are in it once, as in a tagged copy of them."""
    counts, uses = Counter(token for text in texts for each in text for token in each.tokens), lexicon.uses
    are_shared = [uses.get(word) == 1 for word, count in counts.items() if count == 1]
    return 2 * sum(are_shared) > len(are_shared)


def _text_tags(state: RunState, texts: Iterable[Sequence[Sentence]]) -> list[Lexicon]:
    """Of the training slice, so that held-out figures stay honest."""
    if not (state.settings.cycle.guarded and state.settings.cycle.runs("words")):
        return []
    tagged = (each for text in texts if is_tagged(text) for each in text)
    found = tags_of(spooled_slices(tagged, state.dev and ()).training)
    return [found] if found.counts else []


def _list(store: Store, state: RunState, lexicon: Lexicon, notify: Notify) -> None:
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
