"""One cycle, at any level: once round the four interfaces of §7.

    LRS ── statistics (§7.1) ─→ IMS ── arrays (§7.2) ─→ ACS
    LRS ←─ requests (§7.4) ──── IMS ←─ results (§7.3) ─ ACS

Each system goes by what it reads from the store, never by what the one before it still holds. Only the
guard's trial grammars, which are too many to keep, pass directly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import chain
from typing import NamedTuple

from ims.drafts import DraftStep
from interfaces import acs_ims, ims_lrs, lrs_ims
from interfaces.ims_acs.arrays import load_statistics
from interfaces.ims_acs.strategy import degree_of_generalization
from lrs.analysis.statistics import Relation, Score, Statistics
from lrs.grammar import Grammar
from lrs.requests import Request, in_numerals, to_json
from lrs.text.sentence import Sentence
from sls.loop.classification import Classification
from sls.loop.evidence import Edit
from sls.loop.homeostat import Policy, turn
from sls.loop.level import Ending, Figures, Judged, Level, Operation, Plan, Round, T
from sls.loop.recording import accounts, changes_of
from sls.loop.spool import Spool
from sls.settings.cycle import CycleSettings


class Outcome(NamedTuple):
    """What a cycle leaves for its run to publish."""

    grammar: Grammar
    requests: list[Request]
    figures: Figures
    ending: Ending | None


def cycle(
    level: Level[T],
    grammar: Grammar,
    version: int,
    past: Sequence[Figures],
    settings: CycleSettings,
    draft: DraftStep,
    progress: Callable[[str], None] = lambda activity: None,
) -> Outcome:
    """Analyse, store, classify, store, request and rewrite. `version` is the grammar's, in the store."""
    progress("adapting the probabilities")
    given = level.trial(grammar)
    analysed, seed = level.adapted(given, past), level.seed(given, past)

    progress("analysing")
    statistics, texts = zip(*level.surveys(analysed, seed), strict=True)
    text: Sequence[Sentence] = texts[0] if len(texts) == 1 else Spool(chain.from_iterable(texts))
    with draft.writing() as writer:
        combined = lrs_ims.combined(writer, draft.run, statistics)
        lrs_ims.store_statistics(writer, draft.step, version, analysed.grammar, combined, text)

    classification = Classification(
        analysed.grammar, _read_back(draft, version, analysed.grammar, combined.score), text, draft=draft
    )
    earlier = past[-1].entropy if len(past) > 1 else classification.entropy  # The start's is of a sample.
    k = settings.k or degree_of_generalization(earlier, classification.entropy)
    round = Round(given, analysed, past, seed, classification, k)
    plan = level.plan(round)
    judged = _judged(level, plan, settings, progress)

    names, connection, _ = classification.coincident
    entropies = classification.entropies
    with draft.writing() as writer:
        acs_ims.store_clumps(writer, draft.step, classification.clumps)
        acs_ims.store_connections(writer, draft.step, "coincidence", names, connection)
        acs_ims.store_control(writer, draft.step, entropies, k)
        writer.add_accounts(draft.step, accounts(classification.accounts, judged.verdicts))
        writer.add_changes(draft.step, changes_of(judged.verdicts, lambda requests: map(to_json, requests)))

    progress("rewriting the grammar")
    with draft.reading() as reader:
        batches = ims_lrs.load_requests(reader, draft.step)
    # The weights are those of the guard's last trial, unless it was of other requests than these.
    tried = [list(chain.from_iterable(batch)) for batch in judged.batches]
    weighed = judged.state if batches == tried else reduce(level.attempt, batches, plan.start)
    rewritten = level.rewritten(plan.start, batches, weighed)
    ending = level.ending(round, judged)
    figures = level.figures(weighed, classification.entropy)
    return Outcome(rewritten, list(chain.from_iterable(batches)), figures, ending)


def _read_back(draft: DraftStep, version: int, grammar: Grammar, score: Score) -> Statistics:
    with draft.reading() as reader:
        stored = load_statistics(reader, draft.step, version, [rule.number for rule in grammar.rules])
    coincidence, concatenation, application = map(Relation._make, stored.relations)
    return Statistics(score, stored.rule_counts, coincidence, concatenation, application, stored.unlisted)


def _judged(
    level: Level[T], plan: Plan[T], settings: CycleSettings, progress: Callable[[str], None]
) -> Judged[T]:
    def proposals(operation: Operation[T], trial: T) -> Iterator[Edit]:
        progress(operation.name)
        for edit in operation.propose(trial):
            yield replace(edit, change=in_numerals(edit.change, trial.grammar))

    def attempt(trial: T, batch: Sequence[Edit]) -> T:
        return level.attempt(trial, [request for edit in batch for request in edit.change])

    chosen = (partial(proposals, each) for each in plan.operations if settings.runs(each.name))
    policy = Policy(settings.guarded, plan.trials, settings.tolerance, settings.veto, plan.price)
    return turn(plan.start, chosen, attempt, policy)
