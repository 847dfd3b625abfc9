"""Line ends: all alike for reading, and the user's own for writing."""

from lrs.grammar import Source


def plain_text(text: str) -> str:
    """The text without a byte-order mark, and with every line ended by a line feed."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def in_the_manner_of(source: Source, lines: list[str]) -> str:
    """The lines as a file with the source's line ends. If they are its own, it is the source to the byte."""
    text = "\n".join(lines) + "\n"
    if text == plain_text(source.text):
        return source.text
    return text.replace("\n", "\r\n") if "\r\n" in source.text else text
