"""The parser beside its peers, on one thread and in CPU time, and the other figures for analysis.

python -m benchmarks.parsing CORPORA [--llncky BINARY] [--inside-outside BINARY] [--bitpar BINARY]
    [--disco-dop PYTHON] [--only SECTION]...

llncky is Mark Johnson's CKY parser as Matt Post keeps it, and `io` is Johnson's inside-outside program.
"""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks import parsing_peers, parsing_work
from benchmarks.measuring import SLS, Usage, measured
from benchmarks.parsing_work import Tokens, Work
from lrs import Analyst, Corpus, Grammar, Parser, to_brackets
from lrs.formats import grammar_to_text
from lrs.grammar import Rule, Word
from lrs.grammar.patterns import matching

# Without these, llncky spends half its time in malloc.
ENVIRONMENT = {"MALLOC_TOP_PAD_": str(2**28), "MALLOC_TRIM_THRESHOLD_": str(2**30)}
_UNTUNED = "ud/en_ewt-ud-train.conllu", 1250
_LONGEST_FOR_LARK = 12


def median(runs: Iterable[Usage]) -> Usage:
    ordered = sorted(runs)
    return ordered[len(ordered) // 2]


def seconds(work: Callable[[], Any], repeats: int = 5) -> float:
    """The median CPU time of a call in this process."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return float(np.median(times))


def _compare(name: str, runs: list[list[Usage]]) -> None:
    one, two = (min(pair[n].wall for pair in runs) for n in (0, 1))
    same = "the same bytes" if len({run.out for pair in runs for run in pair}) == 1 else "OUTPUT DIFFERS"
    print(f"{name}: {one:.2f} s and {two:.2f} s, {one / two:.2f}×; {same}")


def sides(rule: Rule, terminal: str) -> str:
    """A rule as the peers spell it."""
    right = [
        terminal.format(symbol.text) if isinstance(symbol, Word) else str(symbol) for symbol in rule.right
    ]
    return " ".join([rule.left, "-->", *right])


class Bench:
    def __init__(self, corpora: Path, folder: Path, peers: dict[str, Path | None]) -> None:
        self.corpora, self.folder, self.paths = corpora, folder, peers
        self.llncky, self.inside_outside = peers["llncky"], peers["inside_outside"]
        self.gum = parsing_work.gum_tags(corpora)

    def write(self, name: str, lines: Iterable[str]) -> Path:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))
        return self.folder / name

    def text(self, sentences: Iterable[Tokens]) -> Path:
        return self.write("text.tok", map(" ".join, sentences))

    def grammar_file(self, work: Work) -> Path:
        return work.file or self.write("grammar.pcfg", [grammar_to_text(work.grammar, "pcfg")])

    def ours(self, grammar: Path, text: Path, *options: object, workers: int = 1) -> Usage:
        return measured(
            ".",
            sys.executable,
            "-m",
            "sls",
            "parse",
            "--grammar",
            grammar,
            "--text",
            text,
            "--workers",
            workers,
            *options,
        )

    def peer_grammar(self, grammar: Grammar, terminal: str, more: Iterable[str] = ()) -> Path:
        """The start class first, as both peers take it."""
        rules = sorted(grammar.rules, key=lambda rule: rule.left != grammar.start)
        lines = [f"{rule.probability!r} {sides(rule, terminal)}" for rule in rules]
        return self.write("peer.grammar", [*lines, *more])

    def run_llncky(self, work: Work, repeats: int = 1) -> tuple[Usage, str]:
        """Its run, and whether its best parses are as probable as ours."""
        grammar = work.flat or work.grammar
        text = self.text(work.sentences * repeats)
        peer = measured(".", self.llncky, text, self.peer_grammar(grammar, "_{}_"), environment=ENVIRONMENT)
        theirs = [float(line.split("\t")[0]) / math.log(2) for line in peer.out.splitlines()]
        analyses = Parser(grammar, guess=False, fallbacks=True).parse_all(
            work.sentences, totals=False, workers=1
        )
        ours = [found.trees[0].log2_prob if found.trees else -math.inf for found in analyses]
        same = np.isclose(ours, theirs[: len(ours)], atol=1e-3).sum()
        return peer, f"{same} of {len(ours)} agree"

    def whole_process(self, work: Work) -> None:
        grammar, text = self.grammar_file(work), self.text(work.sentences)
        before = [self.ours(grammar, text) for _ in range(3)][1:]
        peer = self.run_llncky(work) if self.llncky else None
        ours = median([*before, *(self.ours(grammar, text) for _ in range(3))])
        size = f"{len(work.grammar.rules):,} rules, {len(work.sentences):,} sentences"
        print(f"{work.name}: {size}, {ours.seconds:.2f} s", end="")
        if peer:
            print(
                f"; llncky {peer[0].seconds:.1f} s, {peer[0].seconds / ours.seconds:.1f}×; {peer[1]}", end=""
            )
        print()

    def best(self) -> None:
        """Best parses with their trees, whole process against whole process."""
        self.whole_process(self.gum)

    def english(self) -> None:
        """The same with english.lark, on the text that it was profiled on, and on another."""
        self.whole_process(parsing_work.english(self.corpora))
        self.whole_process(parsing_work.english(self.corpora, *_UNTUNED))

    def long(self) -> None:
        """The same on ten times as much of that text."""
        self.whole_process(parsing_work.english(self.corpora, _UNTUNED[0], 10 * _UNTUNED[1]))

    def peers(self) -> None:
        """Best parses of a sample, start-up aside. Ours are as brackets, with lexical analysis."""
        english = parsing_work.english(self.corpora)
        for work, step in ((english, 20), (self.gum, 50)):
            sample = work.sentences[::step]
            for name, run in (("bitpar", parsing_peers.bitpar), ("disco_dop", parsing_peers.disco_dop)):
                if path := self.paths[name]:
                    self._beside(work, sample, name, partial(run, path, folder=self.folder))
        short = [tokens for tokens in english.sentences[::40] if len(tokens) <= _LONGEST_FOR_LARK]
        self._beside(english, short, "lark", parsing_peers.lark)

    def _beside(self, work: Work, sample: list[Tokens], name: str, peer: Callable[..., Any]) -> None:
        parser, flat = Parser(work.grammar), Parser(work.flat or work.grammar, guess=False)

        def ours() -> list[str]:
            matching.cache_clear()
            analyses = parser.parse_all(sample, totals=False, workers=1)
            return [to_brackets(analysis.tree) for analysis in analyses if analysis.tree]

        fast, (slow, found) = seconds(ours), peer(parsing_peers.Plain(flat.grammar, sample))
        best = [a.trees[0].log2_prob if a.trees else -math.inf for a in flat.parse_all(sample, totals=False)]
        same = np.isclose(found, np.isfinite(best) if name == "lark" else best, atol=1e-3).sum()
        rates = f"{len(sample) / fast:,.0f} sentences a second; {name} {len(sample) / slow:.3g}"
        print(f"{work.name}: {rates}, {slow / fast:,.1f}×; {same} of {len(sample)} agree")

    def others(self) -> None:
        """Whole processes on treebank grammars."""
        self.whole_process(parsing_work.treebank(self.corpora, 0, 1000))
        self.whole_process(parsing_work.treebank(self.corpora, 6, 500))

    def atis(self) -> None:
        """Best parses as brackets, start-up aside."""
        work = parsing_work.atis(self.corpora)
        parser = Parser(work.grammar, guess=False, fallbacks=True)

        def ours() -> list[str]:
            return [
                to_brackets(a.tree)
                for a in parser.parse_all(work.sentences, totals=False, workers=1)
                if a.tree
            ]

        rate = len(work.sentences) / seconds(ours, 51)
        print(f"ATIS: {rate:,.0f} sentences a second", end="")
        if self.llncky:
            (once, agreement), (often, _) = self.run_llncky(work), self.run_llncky(work, 21)
            peer = 20 * len(work.sentences) / (often.seconds - once.seconds)
            print(f"; llncky {peer:,.0f}, {rate / peer:.1f}×; {agreement}", end="")
        print()

    def counts(self) -> None:
        """Exact expected counts of rules on every 25th sentence of gum-tags, start-up aside."""
        grammar, sentences = self.gum.grammar, self.gum.sentences[::25]
        parser, analyst = Parser(grammar), Analyst(1)
        rate = len(sentences) / seconds(lambda: analyst.counts(parser, Corpus(sentences)), 11)
        print(f"expected counts: {rate:,.0f} sentences a second", end="")
        if self.inside_outside:
            taken, counts = self._first_pass(grammar, sentences)
            ours = sum(parser.chart(tokens).rule_counts for tokens in sentences)
            error = np.abs(ours - [counts.get(sides(rule, "t{}"), 0.0) for rule in grammar.rules]).max()
            theirs = len(sentences) / taken
            print(f"; inside-outside {theirs:.1f}, {rate / theirs:.0f}×; counts within {error:.0e}", end="")
        print()

    def _first_pass(self, grammar: Grammar, sentences: list[Tokens]) -> tuple[float, dict[str, float]]:
        """The CPU time that `io` reports for its first pass, and its counts."""
        tags = sorted({s.text for rule in grammar.rules for s in rule.right if isinstance(s, Word)})
        file = self.peer_grammar(grammar, "t{}", [f"1 t{tag} --> w{tag}" for tag in tags])
        text = self.text(tuple(f"w{token}" for token in tokens) for tokens in sentences)
        command = [*map(str, [self.inside_outside, "-d", 10001, "-g", file, text])]
        taken, counts = math.nan, {}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=ENVIRONMENT
        ) as process:
            for fields in map(str.split, process.stdout or ()):
                if "-->" in fields:
                    counts[" ".join(fields[1:])] = float(fields[0])
                elif counts:
                    break
                elif len(fields) == 3 and fields[0][0].isdigit() and "." in fields[2]:
                    taken = 60 * float(fields[2])
            process.kill()
        return taken, counts

    def nltk(self) -> None:
        """Best parses of the three shortest gum-tags sentences, start-up aside."""
        import nltk

        sentences = sorted(self.gum.sentences, key=len)[:3]
        peer = nltk.ViterbiParser(
            nltk.PCFG.fromstring(self.grammar_file(self.gum).read_text()), max_time=None
        )
        parser, theirs = Parser(self.gum.grammar), []
        slow = seconds(lambda: theirs.extend(next(peer.parse(tokens)).logprob() for tokens in sentences), 1)
        fast = seconds(lambda: [parser.parse(tokens, totals=False) for tokens in sentences])
        same = np.isclose(theirs, [parser.parse(tokens).trees[0].log2_prob for tokens in sentences]).sum()
        print(f"one call at a time: {fast * 1000 / 3:.2f} ms each; NLTK {slow * 1000 / 3:,.0f} ms", end="")
        print(f", {slow / fast:,.0f}×; {same} of 3 agree")

    def workers(self) -> None:
        """Wall time with one worker and with two, so the machine must be idle."""
        brown = parsing_work.tokens_in(self.corpora / "brown/brown.tagged", 20_000)
        tasks = [(self.grammar_file(self.gum), self.gum.sentences)]
        for grammar, sentences in [
            *tasks,
            *((Path("english.lark"), brown[:size]) for size in (2_000, 20_000)),
        ]:
            text = self.text(sentences)
            runs = [[self.ours(grammar, text, workers=n) for n in (1, 2)] for _ in range(2)]
            _compare(f"{grammar.name}, {len(sentences):,} sentences", runs)
        cycles = [[self._cycle(workers) for workers in (1, 2)] for _ in range(2)]
        _compare("cycle --grammar english.lark", cycles)
        parser, corpus, walls = Parser(self.gum.grammar), Corpus(self.gum.sentences), []
        for workers in (1, 2) * 3:
            began = time.perf_counter()
            Analyst(workers).counts(parser, corpus)
            walls.append(time.perf_counter() - began)
        print(f"expected counts on gum-tags: {min(walls[::2]) / min(walls[1::2]):.2f}×")

    def _cycle(self, workers: int, environment: dict[str, str] | None = None) -> Usage:
        with tempfile.TemporaryDirectory() as folder:
            command = "cycle", "--grammar", "english.lark", "--workers", workers
            return measured(folder, *SLS, *command, environment=environment)

    def cold(self) -> None:
        """The first run after installing, with no kernel and no grammar in a cache, and the second."""
        parse = *SLS, "parse", "--grammar", "english.lark", "--text", self.text([("Owls", "hunt")])
        for name, run in (("parse", partial(measured, ".", *parse)), ("cycle", partial(self._cycle, 1))):
            empty = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], str(self.folder / name))
            first, second = (run(environment=empty).seconds for _ in range(2))
            print(f"{name}: {first:.1f} s, then {second:.1f} s")

    def start(self) -> None:
        """Warm start-up to the first tree."""
        lexicon = self.write("lexicon.lark", [grammar_to_text(parsing_work.large_lexicon(50_000), "lark")])
        firsts = {
            "gum-tags": (self.gum.file, "DT NN VBZ ."),
            "english.lark": ("english.lark", "The owls hunt ."),
        }
        for name, (grammar, sentence) in (firsts | {"50,000 words": (lexicon, "w1 w2")}).items():
            runs = [self.ours(Path(str(grammar)), self.write("first.tok", [sentence])) for _ in range(6)]
            print(f"first tree, {name}: {median(runs[1:]).seconds:.2f} s")

    def memory(self) -> None:
        """The peak of the whole process, with --json."""
        tokens = [token for sentence in self.gum.sentences for token in sentence[:-1]]
        for length in (100, 250):
            found = self.ours(
                self.grammar_file(self.gum), self.text([(*tokens[: length - 1], ".")]), "--json"
            )
            print(f"gum-tags, {length} tokens: {found.megabytes:.0f} MB, {found.seconds:.1f} s")
        brown = parsing_work.tokens_in(self.corpora / "brown/brown.tagged")
        for size in (2_500, 25_000):
            found = self.ours(Path("english.lark"), self.text(brown[:size]), "--json")
            print(
                f"english.lark, {size:,} sentences of Brown: {found.megabytes:.0f} MB, {found.seconds:.1f} s"
            )

    def beam(self) -> None:
        """Pruning on the first 500 sentences of gum-tags, start-up aside."""
        sentences = self.gum.sentences[:500]

        def scores(parser: Parser) -> list[float]:
            return [a.trees[0].log2_prob for a in parser.parse_all(sentences, totals=False, workers=1)]

        exact = partial(scores, Parser(self.gum.grammar))
        for beam in (16, 12, 8):
            pruned = partial(scores, Parser(self.gum.grammar, beam=beam))
            kept = np.isclose(pruned(), exact()).mean()
            print(f"beam {beam}: {seconds(exact, 3) / seconds(pruned, 3):.1f}×, {kept:.1%} still the best")

    def machines(self) -> None:
        """Output for another hash seed, and from code compiled for a generic processor."""
        english = parsing_work.english(self.corpora)
        for work in (self.gum, english):
            text = self.text(work.sentences[:200])
            command = [
                sys.executable,
                "-m",
                "sls",
                "parse",
                "--grammar",
                work.file,
                "--text",
                text,
                "--json",
                "--best",
                3,
            ]
            settings = [{"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "NUMBA_CPU_NAME": "generic"}]
            outputs = {measured(".", *command, environment=setting).out for setting in settings}
            print(f"{work.name}: {'the same bytes' if len(outputs) == 1 else 'OUTPUT DIFFERS'}")


SECTIONS = "best english long peers atis counts others nltk cold start memory beam machines workers".split()  # noqa: SIM905
BINARY = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--llncky", type=BINARY)
@click.option("--inside-outside", type=BINARY)
@click.option("--bitpar", type=BINARY)
@click.option("--disco-dop", type=click.Path(exists=True, path_type=Path), help="A Python that has it.")
@click.option("--only", type=click.Choice(SECTIONS), multiple=True)
def main(corpora: Path, only: tuple[str, ...], **peers: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(corpora, Path(folder), peers)
        Parser(bench.gum.grammar).chart(bench.gum.sentences[0])
        Parser(bench.gum.grammar).parse(bench.gum.sentences[0])
        for section in only or SECTIONS:
            print(f"# {getattr(Bench, section).__doc__}")
            getattr(bench, section)()


if __name__ == "__main__":
    main()
