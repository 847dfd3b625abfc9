"""Round trips among the bundled languages: `python -m benchmarks.translation`."""

import time
from itertools import permutations

import click

from lrs.transfer import Translator
from lrs.transfer.orthography import capitalized
from sls.bench.generate import generate
from sls.bench.translate import bundled_languages, language

VITERBI = 100


def round_trip_ranks(home: str, abroad: str, count: int, seed: int) -> list[int | None]:
    """Where each sampled sentence comes among the translations of its best unmarked translation."""
    first, second = language(home), language(abroad)
    out, back = Translator(first, second), Translator(second, first)
    ranks: list[int | None] = []
    for sentence in generate(first.grammar, count, seed=seed):
        original = capitalized(first.orthography.write(sentence.tokens))
        [there] = out.translate(original)
        returned = [translation.text for translation in back.translate(there.text, VITERBI)]
        ranks.append(returned.index(original) + 1 if there.complete and original in returned else None)
    return ranks


@click.command()
@click.option("--count", default=500, help="Sentences for each pair of languages.")
@click.option("--seed", default=2024)
def main(count: int, seed: int) -> None:
    """Sample, translate, and translate back."""
    print(
        f"| From | Through | First | In 10 best | In {VITERBI} best | CPU ms a round trip |\n"
        + "|---" * 6
        + "|"
    )
    for home, abroad in permutations(bundled_languages(), 2):
        round_trip_ranks(home, abroad, 1, seed)
        began = time.process_time()
        ranks = round_trip_ranks(home, abroad, count, seed)
        milliseconds = (time.process_time() - began) / count * 1e3
        shares = [f"{sum(0 < (rank or 0) <= n for rank in ranks) / count:.1%}" for n in (1, 10, VITERBI)]
        print(f"| {home} | {abroad} | {' | '.join(shares)} | {milliseconds:.0f} |")


if __name__ == "__main__":
    main()
