"""UDPipe 1 with its default settings, for a Python that has `ufal.udpipe`.

python benchmarks/udpipe.py train TRAIN.conllu MODEL
python benchmarks/udpipe.py parse MODEL TEST.conllu
"""

import sys
from pathlib import Path

from ufal import udpipe


def train(treebank: str, model: str) -> None:
    """A tagger and a parser. The words are given, so there is no tokenizer."""
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(Path(treebank).read_text("utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    trained = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), "none", "", "")
    Path(model).write_bytes(
        trained if isinstance(trained, bytes) else trained.encode("utf-8", "surrogateescape")
    )


def parse(model: str, text: str) -> None:
    """Tag and parse the words, and print CoNLL-U."""
    loaded = udpipe.Model.load(model)
    print(udpipe.Pipeline(loaded, "conllu", "", "", "conllu").process(Path(text).read_text("utf-8")), end="")


if __name__ == "__main__":
    {"train": train, "parse": parse}[sys.argv[1]](*sys.argv[2:])
