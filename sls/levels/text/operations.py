"""The operations of one cycle on raw text, in their order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lrs.grammar import Grammar
from lrs.requests import apply
from lrs.text.corpus import Corpus
from sls.loop.anatomy import inner_origins, is_lexical
from sls.loop.corrections import REPEATS
from sls.loop.evidence import Edit, Evidence
from sls.loop.guard import compatible
from sls.loop.level import Operation, Round
from sls.loop.text_bench import TextBench, TextTrial
from sls.loop.vetoes import vetoing
from sls.operations import factoring, published, retraction
from sls.operations.candidates.search import GLANCE, THOROUGH
from sls.operations.generalization import generalizations
from sls.operations.generation import generations
from sls.operations.handing_down import handed_down
from sls.operations.identification import identifications
from sls.operations.inner_phrases import inner_phrases, sparing_inner
from sls.operations.lexicon.distribution import distribution
from sls.operations.lexicon.files import Lexicon
from sls.operations.mending import mendings
from sls.operations.showing import showings
from sls.operations.split_merge import latent_splits
from sls.operations.vocabulary import new_words
from sls.settings.cycle import CycleSettings
from sls.suites.guarding import breakers, breaking
from sls.suites.reading import Item

FEWEST_RULES = 120
"""The phrase rules that any grammar has room for, however small it is."""
RULES_PER_TREE = 0.75
"""Each bracketed sentence makes more room, a third of it for any generation."""
UNAIDED_RULES, UNAIDED_CLASSES = 2500, 100
"""The room of a grammar that was made from nothing. Its first classes come on top of `cycle.classes`."""
FOR_SPLITS = 0.05
"""The share of that room that generation leaves to specialization."""
GREAT = 0.02
"""The bits a word that filling a great gap saves."""
SETTLED_COVERAGE = 0.01
LEAST_TIDYING = 100.0
CHEAP = 40.0
"""While an analysis is worth fewer bits than this, every search is made in every cycle."""


@dataclass(frozen=True)
class TextOperations:
    """`text` is the training text, or as much of it as may be held."""

    round: Round[TextTrial]
    bench: TextBench
    settings: CycleSettings
    text: Corpus
    settled: bool
    tags: Lexicon | None = None

    def as_published(self, start: TextTrial) -> Iterator[Operation[TextTrial]]:
        """§7's plan."""
        return (self._on(*step) for step in published.as_published(self._evidence(start), self.round.k))

    def guarded(self, start: TextTrial) -> Iterator[Operation[TextTrial]]:
        """Words come before the rules that need them, and whatever tidies up comes last."""
        is_cheap, past = self.bench.price(start) < CHEAP, self.round.past
        steps = [
            Operation("words", self._words),
            self._on("identification", sparing_inner(identifications)),
            *self._generation(),
            *[Operation("generation", self._mended)] * bool(self.bench.corrections),
            self._on("retraction", retraction.idle),
            self._tidying("retraction", retraction.redundant),
            self._tidying("generalization", sparing_inner(factoring.factorings)),
            self._on("generalization", sparing_inner(partial(generalizations, k=self.round.k))),
            Operation("specialization", self._specialized),
            *[Operation("latent", self._latent)] * is_cheap,
            *[Operation("specialization", self._shown)] * bool(self.bench.corrections),
            *[Operation("specialization", self._inner)] * bool(self.bench.corrections),
            self._on("retraction", retraction.idle),
        ]
        for step in steps:
            # Specialization may have been waiting for the rules of the last cycle.
            reasons = {step.name, *["generation"] * (step.name == "specialization")}
            if is_cheap or len(past) == 1 or reasons & past[-1].fruitful:
                yield step
            elif self.settings.runs(step.name):
                self.round.classification.accounts[step.name] = (
                    "nothing, as the last cycle found no change here"
                )

    def _evidence(self, trial: TextTrial) -> Evidence:
        return Evidence(
            trial.grammar, trial.rule_counts, self.round.classification, self.settings.protect, self.settled
        )

    def _on(self, name: str, propose: Callable[[Evidence], list[Edit]]) -> Operation[TextTrial]:
        return Operation(name, lambda trial: propose(self._evidence(trial)))

    def _tidying(self, name: str, propose: Callable[[Evidence], list[Edit]]) -> Operation[TextTrial]:
        """Beside rules of the user's, new ones are left as they came unless it saves a good deal."""

        def tidied(trial: TextTrial) -> list[Edit]:
            evidence = self._evidence(trial)
            least = (
                LEAST_TIDYING
                if evidence.anatomy.rules and self.bench.taught is not self.bench.training
                else 0
            )
            return [edit for edit in propose(evidence) if edit.gain >= least]

        return Operation(name, tidied)

    def _words(self, trial: TextTrial) -> list[Edit]:
        evidence, settings = self._evidence(trial), self.settings
        found = distribution(
            evidence, trial.parser, self.text, self.round.seed, settings.open, settings.closed, self.tags
        )
        return new_words(evidence, found)

    def _generation(self) -> list[Operation[TextTrial]]:
        """A glance first. Where that fills a great gap, a thorough search looks for those that it hid."""
        bits_before = 0.0

        def glance(trial: TextTrial) -> list[Edit]:
            nonlocal bits_before
            bits_before = trial.description_bits
            return self._generated(trial, GLANCE if len(self.round.past) == 1 or self.settled else THOROUGH)

        def again(trial: TextTrial) -> list[Edit]:
            saved = bits_before - trial.description_bits
            is_worth = saved > GREAT * trial.counts.score.words * self.bench.scale
            return (
                self._generated(trial, THOROUGH)
                if is_worth and not self._evidence(trial).anatomy.is_grown
                else []
            )

        return [Operation("generation", glance), Operation("generation", again)]

    def _generated(self, trial: TextTrial, effort: int) -> list[Edit]:
        room, vetoed = self._room(trial.grammar, 1 - FOR_SPLITS)[0], vetoing(self.settings.veto)
        if room <= 0:
            self.round.classification.accounts["generation"] = (
                "nothing, as the grammar has gained all the rules that it may (the setting cycle.rules)"
            )
            return []
        return generations(self._evidence(trial), self.bench, trial, self.round.seed, vetoed, room, effort)

    def _mended(self, trial: TextTrial) -> list[Edit]:
        room, vetoed = self._room(trial.grammar, 1 - FOR_SPLITS, True)[0], vetoing(self.settings.veto)
        return mendings(self._evidence(trial), trial.parser, self.bench.corrections, vetoed, room)

    def _waits(self, trial: TextTrial, name: str) -> bool:
        """A split multiplies the missing rules, so it waits for a cycle that adds little coverage."""
        growth = trial.counts.score.coverage - self.round.analysed.counts.score.coverage
        if growth >= SETTLED_COVERAGE:
            self.round.classification.accounts[name] = "nothing, as it waits until coverage has settled"
        return growth >= SETTLED_COVERAGE

    def _specialized(self, trial: TextTrial) -> list[Edit]:
        if self._waits(trial, "specialization"):
            return []
        derivations = self.bench.analyst.derivations(trial.parser, self.bench.taught, self.round.seed)
        room = self._room(trial.grammar, bracketed=True)
        return handed_down(self._evidence(trial), derivations, self.bench.training, self.bench.scale, *room)

    def _shown(self, trial: TextTrial) -> list[Edit]:
        corrections = self.bench.corrections
        best = self.bench.analyst.derivations(trial.parser, corrections.corpus, best=True)
        return showings(self._evidence(trial), corrections, best)

    def _inner(self, trial: TextTrial) -> list[Edit]:
        """Unless the user has set a limit, each bracketed sentence makes room for one rule.

        Once the split is made, it is extended only in the first cycle on new evidence.
        """
        bench, settings, (rules, classes) = self.bench, self.settings, self._room(trial.grammar)
        made = inner_origins(trial.grammar)
        if len(self.round.past) > 1 if made else self._waits(trial, "specialization"):
            return []
        if settings.rules is None:
            taken = sum(len(trial.grammar.rules_of[name]) for name in made)
            rules = len(bench.corrections.sentences) - taken
        text = bench.as_taught(Corpus([*bench.sentences, *bench.corrections.sentences * REPEATS]))
        derivations = bench.analyst.derivations(trial.parser, text, self.round.seed)
        return inner_phrases(self._evidence(trial), derivations, text, vetoing(settings.veto), rules, classes)

    def _latent(self, trial: TextTrial) -> list[Edit]:
        if self._waits(trial, "latent"):
            return []
        derivations = self.bench.analyst.derivations(trial.parser, self.bench.taught, self.round.seed)
        self.round.classification.accounts["latent"] = "random halvings of the common classes"
        found = latent_splits(self._evidence(trial), derivations, self.round.seed)
        return [edit for edit in found if min(self._room(apply(trial.grammar, edit.change))) >= 0]

    def _room(self, grammar: Grammar, share: float = 1.0, bracketed: bool = False) -> tuple[int, int]:
        """How many more phrase rules and classes the grammar may gain, and still be read as the user's."""
        learned = {entry.name for entry in grammar.classes if entry.learned}
        inner = inner_origins(grammar) if self.settings.rules is None else {}
        are_new = [
            not (rule.given and learned.isdisjoint((rule.left, *rule.right)))
            for rule in grammar.rules
            if not (is_lexical(rule) or rule.left in inner)
        ]
        most = self.settings.rules
        if most is None and all(are_new):  # Nothing is the user's.
            return UNAIDED_RULES - sum(are_new), UNAIDED_CLASSES + self.settings.classes - len(learned)
        if most is None:
            most = max(FEWEST_RULES, len(are_new) - sum(are_new))
            most += round(
                len(self.bench.corrections.sentences) * (RULES_PER_TREE if bracketed else RULES_PER_TREE / 3)
            )
        return round(share * most) - sum(are_new), self.settings.classes - len(learned)


def sparing(operation: Operation[TextTrial]) -> Operation[TextTrial]:
    """The operation, with a doubt on each change that would fail the suite. The guard would halve blindly."""

    def propose(trial: TextTrial) -> list[Edit]:
        def passed(some: Sequence[Edit]) -> frozenset[Item]:
            requests = [request for edit in some for request in edit.change]
            return (
                trial.bench.passed(trial.bench.parser(apply(trial.grammar, requests)))
                if some
                else trial.passed
            )

        edits = list(operation.propose(trial))
        batch = compatible(edit for edit in edits if not edit.doubt)
        doubts = {batch[at].key: breaking(item) for at, item in breakers(batch, passed).items()}
        return [replace(edit, doubt=doubts.get(edit.key, edit.doubt)) for edit in edits]

    return Operation(operation.name, propose)
