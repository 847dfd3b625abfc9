from itertools import permutations

import lark
import pytest

from benchmarks.translation import round_trip_ranks
from sls.bench.bundled import BUNDLED
from sls.bench.translate import bundled_languages, language, translate

PARALLEL = [
    ("The dog sees a cat.", "Der Hund sieht eine Katze.", "El perro ve un gato."),
    ("Does the man help the girls?", "Hilft der Mann den Mädchen?", "¿El hombre ayuda a las niñas?"),
    ("The child is hungry.", "Das Kind hat Hunger.", "El niño tiene hambre."),
    ("The houses are old.", "Die Häuser sind alt.", "Las casas son viejas."),
    (
        "Today the woman says that an old owl hunted the mice.",
        "Heute sagt die Frau, dass eine alte Eule die Mäuse jagte.",
        "Hoy la mujer dice que un búho viejo cazó los ratones.",
    ),
    (
        "The king that sleeps cannot see me.",
        "Der König, der schläft, kann mich nicht sehen.",
        "El rey que duerme no puede verme.",
    ),
]


@pytest.mark.parametrize(("home", "abroad"), list(permutations(bundled_languages(), 2)))
def test_sampled_sentences_come_back_among_the_n_best(home, abroad):
    assert all(round_trip_ranks(home, abroad, 25, seed=1965))


@pytest.mark.parametrize("row", PARALLEL)
def test_agreement_and_word_order(row):
    for (source, sentence), (target, expected) in permutations(zip(("en", "de", "es"), row, strict=True), 2):
        [[found]] = translate([sentence], source, target)
        assert (found.text, found.complete) == (expected, True)


@pytest.mark.parametrize("sentence", ["Der Hund sehen die Katze.", "Ich weiß, dass er sieht den Hund."])
def test_wrong_agreement_and_wrong_order_have_no_parse(sentence):
    assert not language("german").parser.parse(sentence).trees


@pytest.mark.parametrize("name", bundled_languages())
def test_each_language_has_the_same_few_hundred_names_and_is_stock_lark(name):
    names = language(name).by_name.keys()
    assert len(names) > 300
    assert names == language("english").by_name.keys()
    lark.Lark((BUNDLED / "languages" / f"{name}.lark").read_text("utf-8"), parser=None, lexer="basic")
