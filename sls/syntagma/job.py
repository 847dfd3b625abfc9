"""Day's two phases on a text, and their classes and structures as a grammar."""

import re
from collections.abc import Iterable

from acs.syntagma.corpus import Punctuation, trimmed_sentences
from acs.syntagma.fitting import fitted
from acs.syntagma.parameters import Parameters
from acs.syntagma.phases import Phase, Syntagma
from acs.tags.stream import stream_of
from lrs.grammar import Grammar, Symbol, Word, grammar_of
from lrs.grammar.naming import free_name
from lrs.text.corpus import with_language
from lrs.text.language import lower_case
from lrs.text.sentence import Input
from sls.errors import SlsError
from sls.settings import Settings


def syntagma(text: Iterable[Input], settings: Settings | None = None) -> Syntagma:
    """Run Phase 1, and Phase 2 as often as the settings say. More runs can be asked of the result."""
    settings = settings or Settings()
    own = settings.syntagma
    if late := [run for run in own.changes if run > own.runs]:
        raise SlsError(f"a parameter is to change at run {late[0]} of Phase 2, which runs {own.runs} times")
    punctuation = Punctuation(**own.model_dump(include=set(Punctuation._fields), exclude_none=True))
    # A string is cut at its spaces alone, since Syntagma has its own way with punctuation.
    chunks = (
        item.split() if isinstance(item, str) else item
        for item in ([text] if isinstance(text, str) else text)
    )
    sentences, language = with_language(chunks, settings.language)
    passages = (sentence.tokens for sentence in sentences)
    stream = stream_of(
        trimmed_sentences(passages, punctuation), str if own.keep_case else lower_case(language)
    )
    parameters = Parameters(**own.parameters.model_dump(exclude_none=True))
    if own.control == "fitted" and own.parameters.deviations is None and own.parameters.occurrences is None:
        parameters = fitted(stream, parameters)
    found = Syntagma(stream, parameters, own.class_names)
    for run in range(1, own.runs + 1):
        changes = own.changes[run].model_dump(exclude_none=True) if run in own.changes else {}
        found.phase_two(found.next_parameters._replace(**changes))
    return found


def syntagma_grammar(phase: Phase, any_case: bool = True) -> Grammar:
    """A class for each class and structure. Any of them is a start, so it parses phrases, not sentences."""
    if not phase.classes:
        raise SlsError(
            "no class was found, so there is no grammar; try more text, or a lower Parameter 1 or 3"
        )
    names, taken = {}, {"start"}
    for found in phase.classes:
        names[found.name] = free_name(re.sub(r"^Class(?=\d+$)", "class", found.name), taken)
    for number, structure in enumerate(phase.structures, 1):
        names[structure.name] = free_name(f"structure{number}", taken)
    rules: list[tuple[str, list[Symbol], float]] = []
    for found in phase.classes:
        name = names[found.name]
        rules.append(("start", [name], sum(found.words.values()) + 1))
        rules += [(name, [names[member]], uses + 1) for member, uses in found.structures.items()]
        rules += [(name, [Word(word, any_case)], uses) for word, uses in found.words.items()]
    for label, left, right, uses in phase.structures:
        rules += [("start", [names[label]], uses + 1), (names[label], [names[left], names[right]], 1)]
    return grammar_of(sorted(rules, key=lambda rule: rule[0] != "start"))
