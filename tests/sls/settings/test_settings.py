import pytest

from sls.errors import SlsError
from sls.settings import Settings
from sls.settings.reading import read_settings


@pytest.fixture
def read(tmp_path):
    def call(content, **options):
        path = tmp_path / "settings.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_settings(path, **options)

    return call


def test_words_stay_words_and_numbers_are_numbers(read):
    cycle = read("cycle:\n  protect: [no, null, on, 12]\n  tolerance: 1e-6\n  control: 1965\n").cycle
    assert (cycle.protect, cycle.tolerance, cycle.control) == (("no", "null", "on", "12"), 1e-6, "1965")


@pytest.mark.parametrize(
    "content",
    [
        "",
        "workers: null\ncycle: ~\n",
        "# nothing\n",
        "cycle:\n",
        b"\xef\xbb\xbfseed: 1965\r\n",
        "seed: 1965".encode("utf-16"),
    ],
)
def test_saved_in_any_way_the_defaults_are_the_defaults(read, content):
    assert read(content) == Settings()


def test_options_lie_over_the_file(read):
    settings = read("seed: 3\ncycle: {cycles: 2, trials: 9}", seed=None, cycle={"cycles": 5})
    assert (settings.seed, settings.cycle.cycles, settings.cycle.trials) == (3, 5, 9)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("seed: 1\ncycle:\n  cycels: 2", ":3: unknown setting cycle.cycels"),
        ("seed: 1\nseed: 2", ":2: seed is set twice"),
        ("cycle:\n  k: 2", ":2: cycle.k"),
        ("- seed", ":1: expected `name: value`"),
        ("a: &a [1]\nb: *a", ":2: settings take no aliases"),
        ("[" * 5000, "nest at most"),
        (b"seed: \xe9", "UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, content, cause):
    with pytest.raises(SlsError, match=cause):
        read(content)
