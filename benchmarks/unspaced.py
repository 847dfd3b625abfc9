"""Words of unspaced Chinese: `morphs` on each thousand sentences of the Sinica Treebank sample.

python -m benchmarks.unspaced nltk_data/corpora/sinica_treebank/parsed
"""

import click

import lrs
import sls


@click.command()
@click.argument("treebank", type=click.Path(exists=True, dir_okay=False))
def main(treebank: str) -> None:
    sentences = lrs.read_sentences(treebank, "trees", skip=lambda fault: None)
    text = [[token for token in one.tokens if any(map(str.isalnum, token))] for one in sentences]
    for start in range(0, len(text), 1000):
        gold = [words for words in text[start : start + 1000] if words]
        found = sls.morphs(map("".join, gold)).segmentation
        ours, apart = (sls.token_score(gold, cuts).f1 for cuts in (found, {run: tuple(run) for run in found}))
        print(f"from sentence {start + 1:,}: token F1 {ours:.1f}; cut at every character, {apart:.1f}")


if __name__ == "__main__":
    main()
