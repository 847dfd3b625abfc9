"""`sls evaluate`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import click

from lrs.text.sentence import Sentence
from sls.commands import options
from sls.commands.inputs import (
    broken_handler,
    load_grammar,
    load_settings,
    load_text,
    own_encoding,
    text_paths,
    tree_format,
)
from sls.commands.output import say, show, show_json
from sls.errors import SlsError

if TYPE_CHECKING:
    from lrs.trees.f_score import Agreement
    from lrs.trees.tree import Tree
    from sls.bench.evaluate import TreeScores

Figures = dict[str, Any]
_SHARES = ("coverage", "coverage_without_guesses")


@click.command(cls=options.Command)
@options.grammar
@click.option("--parses", metavar="FILE", help="Score these trees, one for each tree of the text.")
@click.option("--classes", metavar="FILE", help="Score these word classes against the tags of the text.")
@click.option("--morphs", metavar="TSV", help="Score this segmentation against the true one in --text.")
@options.text
@click.option("--trees", cls=options.Files, help="The text, as a treebank whatever its extension.")
@click.option("--evalb", is_flag=True, help="Score brackets as EVALB does with COLLINS.prm.")
@options.of_a_search
@options.start
@options.text_format
@options.encoding
@options.language
@options.config
@options.seed
@options.workers
@options.as_json
def command(**given: Any) -> None:
    """Score a grammar, parses, word classes or morphs.

    A grammar gets its coverage and bits per word, and on a treebank its labelled and unlabelled F1 too.
    """
    scorers = {"grammar": _grammar, "parses": _parses, "classes": _classes, "morphs": _morphs}
    chosen = [name for name in scorers if given[name]]
    if len(chosen) != 1:
        raise SlsError("name one thing to score: --grammar, --parses, --classes or --morphs")
    searching = "no_guess", "beam", "exact", "posteriors", "start"
    options.refuse("without --grammar", not given["grammar"], *searching)
    options.refuse("with --morphs", given["morphs"], "longest", "trees", "text_format", "skip_broken")
    options.refuse("without --text", given["trees"] and not given["text"], "text_format")
    options.refuse("with --classes or --morphs", given["classes"] or given["morphs"], "evalb")
    figures = (_evalb if given["evalb"] else scorers[chosen[0]])(given)
    figures = {name: None if value != value else value for name, value in figures.items()}  # NaN
    if given["as_json"]:
        show_json(figures)
        return
    rows = {
        name.replace("_", " ").replace("f1", "F1"): _spelled(name, value) for name, value in figures.items()
    }
    width = max(map(len, rows))
    for name, value in rows.items():
        show(f"{name:{width}}  {value}")


def _spelled(name: str, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(f"{point['score']:.1f} at {point['clusters']}" for point in value)
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.1%}" if name in _SHARES else f"{value:.3f}" if "bits" in name else f"{value:.2f}"


def _text(given: dict[str, Any]) -> list[Sentence]:
    language = load_settings(given).language if given["config"] else given["language"]
    trees = [
        sentence
        for path in given["trees"]
        for sentence in load_text([path], tree_format(path, given["encoding"]), given["encoding"], language)
    ]
    if trees and not given["text"]:
        return trees
    paths = text_paths(given["text"], given["grammar"]) if given["grammar"] else given["text"]
    return load_text(paths, given["text_format"], given["encoding"], language) + trees


def _search(given: dict[str, Any]) -> dict[str, Any]:
    own = {name: given[name] or None for name in ("longest", "beam", "exact", "posteriors")}
    own["guess"] = False if given["no_guess"] else None
    settings = load_settings(given, parse=own)
    return settings.parse.model_dump(include=set(own)) | {"workers": settings.workers}


def _evalb(given: dict[str, Any]) -> Figures:
    from sls.bench.evaluate import score_evalb

    options.refuse("with --evalb", True, "text_format")
    options.refuse("with --evalb and --parses", given["parses"], "longest")
    if not (paths := [*given["text"], *given["trees"]]):
        raise SlsError("--text is needed: the gold trees")
    gold = [tree for path in paths for tree in _as_they_stand(path, given["encoding"])]
    if path := given["parses"]:
        whole, short = score_evalb(gold, _as_they_stand(path, own_encoding(path, given["encoding"])))
    else:
        grammar = load_grammar(given["grammar"], given["start"], given["encoding"])
        whole, short = score_evalb(gold, grammar, **_search(given))
    return whole._asdict() | {f"{name}_to_40": value for name, value in short._asdict().items()}


def _as_they_stand(path: str, encoding: str | None) -> list[Tree]:
    from lrs.text.decoding import open_text
    from lrs.trees.brackets import trees_and_faults
    from lrs.trees.faults import sound

    if tree_format(path, encoding) != "trees":
        raise SlsError(f"{path}: --evalb scores bracketed trees, and this has columns")
    file = open_text(path, encoding)
    trees = [tree for _, tree in sound(trees_and_faults(file.lines, file.name), broken_handler())]
    if not trees:
        raise SlsError(f"{file.name}: it has no trees")
    return trees


def _grammar(given: dict[str, Any]) -> Figures:
    from sls.bench.evaluate import evaluate

    search = _search(given)
    grammar = load_grammar(given["grammar"], given["start"], given["encoding"])
    score, trees, pruned = evaluate(grammar, _text(given), **search)
    if score.skipped:
        say(f"Skipped {score.skipped:,} of the sentences as too long; --longest sets the limit.")
    return {
        "sentences": score.sentences,
        "words": score.words,
        "skipped": score.skipped,
        "coverage": score.coverage,
        "coverage_without_guesses": score.coverage_without_guesses,
        "bits_per_word": score.bits_per_word if score.words else None,
        **(_tree_figures(trees) if trees else {}),
        "pruned": pruned,
    }


def _parses(given: dict[str, Any]) -> Figures:
    from lrs.text.decoding import open_text
    from lrs.trees.brackets import NO_PARSE, SKIPPED
    from lrs.trees.conventions import read_treebank
    from lrs.trees.faults import sound
    from sls.bench.evaluate import score_trees

    gold, path = _text(given), given["parses"]
    if tree_format(path, own_encoding(path, given["encoding"])) != "trees":
        return _dependencies(
            gold, load_text([path], None, own_encoding(path, given["encoding"])), _longest(given)
        )
    file = open_text(path, own_encoding(path, given["encoding"]))
    trees = (tree for _, tree in sound(read_treebank(file.lines, file.name, file.head), broken_handler()))
    found = list(trees)
    if len(found) != len(gold):  # The text's reader leaves out a tree that has no words.
        found = [tree for tree in found if tree] if sum(map(bool, found)) == len(gold) else found
    parses = [tree if tree and tree.label != SKIPPED else None for tree in found]
    longest = _longest(given)
    figures = _tree_figures(score_trees(gold, parses, longest))
    scored = [tree for sentence, tree in zip(gold, parses, strict=True) if len(sentence.tokens) <= longest]
    parsed = sum(tree.label != NO_PARSE for tree in scored if tree)
    counts = {"sentences": len(scored), "skipped": len(gold) - len(scored)}
    return {**counts, "coverage": parsed / len(scored) if scored else None, **figures}


def _dependencies(gold: list[Sentence], parsed: list[Sentence], longest: float) -> Figures:
    from sls.bench.evaluate import score_dependencies

    scores, scored = (
        score_dependencies(gold, parsed, longest),
        sum(len(one.tokens) <= longest for one in gold),
    )
    return {"sentences": scored, "skipped": len(gold) - scored, **_tree_figures(scores)}


def _longest(given: dict[str, Any]) -> float:
    """Where nothing is parsed, there is no limit unless one is stated."""
    stated = load_settings(given, parse={"longest": given["longest"]}).parse
    return stated.longest if "longest" in stated.model_fields_set else math.inf


def _tree_figures(scores: TreeScores) -> Figures:
    ratios = _ratios("labelled", scores.labelled) if scores.labelled else {}
    ratios |= _ratios("unlabelled", scores.unlabelled)
    ratios["unlabelled_f1_with_fragments"] = scores.with_fragments.f1
    ratios |= {"right_branching_f1": scores.right_branching.f1, "left_branching_f1": scores.left_branching.f1}
    return (scores.attachment._asdict() if scores.attachment else {}) | ratios


def _classes(given: dict[str, Any]) -> Figures:
    from sls.words.files import read_classes
    from sls.words.scores import score_classes

    longest = _longest(given)
    text = [sentence for sentence in _text(given) if len(sentence.tokens) <= longest]
    scores = score_classes(read_classes(given["classes"], given["encoding"]), text)
    curve = [point._asdict() for point in scores.hughes_atwell]
    return scores._asdict() | {"coverage": scores.coverage / 100, "hughes_atwell": curve}


def _morphs(given: dict[str, Any]) -> Figures:
    from sls.constructs.morphs.files import read_predictions, read_segmentation
    from sls.constructs.morphs.scores import boundary_score, token_score

    if not given["text"]:
        raise SlsError("--text is needed: the true segmentation")
    gold = [pieces for path in given["text"] for pieces in read_segmentation(path, given["encoding"])]
    found = read_predictions(given["morphs"], given["encoding"])
    cuts, pieces = boundary_score(gold, found), token_score(gold, found)
    return {"words": len(gold), **_ratios("boundary", cuts), **_ratios("token", pieces)}


def _ratios(name: str, score: Agreement) -> Figures:
    return {f"{name}_{ratio}": getattr(score, ratio) for ratio in ("precision", "recall", "f1")}
