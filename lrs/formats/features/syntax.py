"""The lines of a .fcfg file, as rules over feature structures."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from lrs import limits
from lrs.errors import LrsError
from lrs.formats.features.structures import FALSE, SLASH, TRUE, TYPE, Node
from lrs.formats.nltk.lines import lines_of, quoting, unescaped
from lrs.grammar import Source, Word

_SPACE = re.compile(r"\s*")
_CATEGORY = re.compile(r"(?:\((\d+)\)\s*)?(\??\w(?:\w|-(?!-?>))*+)?(\[)?")
_FEATURE = re.compile(r"""([+-]?)([^\s()<>"'=\[\],-]+)""")
_NAMED = re.compile(rf"[+-][^\W\d]|{_FEATURE.pattern}\s*(?:=|->)|\]")
_VALUE = re.compile(r"\??\w+|-\d+")
_CONSTANTS = re.compile(r"\(([\w\s,']*)\)|\{([\w\s,']*)/?\}")
_TRUTHS = {"True": TRUE, "False": FALSE}
_UNBOUNDED = {"<": "a term of logic, such as a lambda term", "(": "a sequence", "{": "a set"}


class FeatureRule(NamedTuple):
    """Its structures share the nodes of its variables."""

    line: int
    left: Node
    right: tuple[Node | Word, ...]


def read_rules(source: Source) -> tuple[FeatureRule | None, list[FeatureRule]]:
    """The `%start` line, as a rule with that category on both sides, and the rules."""
    start, rules = None, []
    for number, text, *_ in lines_of(source):
        content = unicodedata.normalize("NFC", text.replace("\\\n", " ").strip())
        reader = _Reader(content, f"{source.name}:{number}")
        if content.startswith("%"):
            reader.expect(r"%\s*start\b", "`%start CATEGORY`, which is the only directive")
            start = FeatureRule(number, category := reader.category(), (category,))
            reader.expect(r"#|$", "the end of the line")
        elif content and content[0] != "#":
            left = reader.category()
            reader.expect("-?->|→", "`->`")
            rules += [FeatureRule(number, left, right) for right in reader.alternatives()]
    return start, rules


class _Reader:
    """Reads one line from left to right."""

    def __init__(self, text: str, where: str) -> None:
        self._text, self._where, self._at = text, where, 0
        self._quoted = quoting(text)
        self._variables: dict[str, Node] = {}
        self._marked: dict[str, Node] = {}

    def expect(self, pattern: str | re.Pattern[str], wanted: str) -> re.Match[str]:
        if found := self._take(pattern):
            return found
        raise self._unexpected(wanted)

    def alternatives(self) -> Iterator[tuple[Node | Word, ...]]:
        right: list[Node | Word] = []
        while not self._take("#|$"):
            if self._take(r"\|"):
                yield tuple(right)
                right = []
            elif word := self._take(self._quoted):
                right += [Word(unescaped(word[0], self._quoted)[1:-1])] * (len(word[0]) > 2)
            else:
                right.append(self.category())
        yield tuple(right)

    def category(self) -> Node:
        self._marked = {}
        return self._structure(1)

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := self._ahead(pattern):
            self._at = found.end()
        return found

    def _ahead(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        space = _SPACE.match(self._text, self._at)
        return re.compile(pattern).match(self._text, space.end() if space else self._at)

    def _unexpected(self, wanted: str) -> LrsError:
        rest = self._text[self._at : self._at + 40].strip()
        return LrsError(f"{self._where}: expected {wanted}, and found {repr(rest) if rest else 'nothing'}")

    def _structure(self, depth: int) -> Node:
        if depth > limits.MAX_FEATURE_DEPTH:
            raise LrsError(f"{self._where}: features nest at most {limits.MAX_FEATURE_DEPTH} deep")
        if not any((self._ahead(_CATEGORY) or self.expect(_CATEGORY, "")).groups()[1:]):
            raise self._unexpected("a category, or a word in straight quotes")
        mark, kind, opening = self.expect(_CATEGORY, "").groups()
        features: dict[str, Node] = {}
        node = Node(features)
        if mark:
            self._marked[mark] = node
        if opening:
            self._features(features, depth, is_list=not kind and depth > 1 and not self._ahead(_NAMED))
        if kind:
            features[TYPE] = self._simple(kind)
        if self._take("/"):
            features[SLASH] = self._structure(depth + 1)
        elif kind or depth == 1:
            features[SLASH] = Node(FALSE)
        return node

    def _features(self, features: dict[str, Node], depth: int, is_list: bool) -> None:
        """The items of a list are features named by their positions."""
        while not self._take(r"\]"):
            sign, name = (
                ("", str(len(features) + 1)) if is_list else self.expect(_FEATURE, "a feature").groups()
            )
            if name in features:
                raise LrsError(f"{self._where}: the feature {name[:40]} is given twice")
            if sign:
                features[name] = Node(sign)
            elif mark := self._take(r"->\s*\((\d+)\)"):
                if mark[1] not in self._marked:
                    raise LrsError(f"{self._where}: no value of this category is marked ({mark[1][:20]})")
                features[name] = self._marked[mark[1]]
            else:
                self.expect("" if is_list else "=", f"= and a value after {name[:40]}")
                features[name] = self._value(name, depth)
            self.expect(r",|(?=\])", "a comma or ]")
        if is_list:
            features["length"] = Node(str(len(features)))

    def _value(self, feature: str, depth: int) -> Node:
        if (found := self._ahead(_CATEGORY)) and found[3]:
            return self._structure(depth + 1)
        if found := self._take(_VALUE):
            return self._simple(found[0])
        if found := self._take(self._quoted):
            return Node(_atom(unescaped(found[0], self._quoted)[1:-1]))
        if found := self._take(_CONSTANTS):
            items = re.findall(r"\w+", found[0])
            return Node(
                "{" + ",".join(sorted(set(items))) + "}" if found[1] is None else f"<{','.join(items)}>"
            )
        if found := self._ahead("[<({]"):
            raise LrsError(
                f"{self._where}: {feature[:40]} holds {_UNBOUNDED[found[0]]}, which has no bound "
                f"on its values; only finite features are read, so take {feature[:40]} out"
            )
        raise self._unexpected(f"a value for {feature[:40]}")

    def _simple(self, text: str) -> Node:
        return self._variables.setdefault(text, Node()) if text[0] == "?" else Node(_TRUTHS.get(text, text))


def _atom(text: str) -> str:
    """As in NLTK, `'sg'` is `sg`, but `'3'` is not `3`. A name has no space or parenthesis."""
    if text.isidentifier() and text not in _TRUTHS:
        return text
    return "'" + re.sub(r"[\s()%']", lambda found: f"%{ord(found[0]):02X}", text) + "'"
