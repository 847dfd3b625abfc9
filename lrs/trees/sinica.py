"""The notation of the Sinica Treebank: `#1:1.[7] S(agent:NP(Head:Nh:我)|Head:VA:走)#。(PERIODCATEGORY)`."""

import re

SINICA = re.compile(r"#\d+:\S*\s+([^\s(]+\(\S+\))#(.*)")
_PHRASE = re.compile(r"(?:[^:|()]+:)*+([^:|()]+)\(")
_WORD = re.compile(r"(?<=[|\0])(?:[^:|()\0]+:)*?([^:|()\0]+):([^:|()\0]+)(?=[|)])")
_STOP = re.compile(r"\s*([^\s()]+)\s*\((\w+)")


def as_brackets(tree: str, after: str) -> str:
    """The two parts of a line as Penn brackets. Roles are function tags, and go. The closing mark stays."""
    phrases = _PHRASE.sub("(\\1\0", tree)
    brackets = _WORD.sub(r"(\1 \2)", phrases).replace("|", " ").replace("\0", " ")
    stop = _STOP.match(after)
    return f"( {brackets} ({stop[2]} {stop[1]}))" if stop else f"( {brackets})"
