"""The blocks that a run leaves for its report, as JSON."""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from ims.report import model

_KINDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        *(
            model.Heading,
            model.Paragraph,
            model.Note,
            model.Items,
            model.Code,
            model.Table,
            model.Mono,
            model.Folded,
        ),
        *(model.Lines, model.Series, model.Bars, model.Matrix, model.Dendrogram, model.Diagram, model.Branch),
    )
}


def to_json(blocks: Sequence[model.Block]) -> str:
    """Each record is an object with one key, its kind, which holds its fields in order."""
    return json.dumps(_encoded(blocks))


def from_json(text: str) -> list[model.Block]:
    """The inverse of `to_json`, with tuples for sequences."""
    return list(_decoded(json.loads(text)))


def _encoded(value: Any) -> Any:
    if isinstance(value, model.Mono):
        return {"Mono": [str(value)]}
    if isinstance(value, model.Series | model.Branch):
        return {type(value).__name__: list(map(_encoded, value))}
    if is_dataclass(value):
        return {type(value).__name__: [_encoded(getattr(value, field.name)) for field in fields(value)]}
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars.
        return value.tolist()
    return list(map(_encoded, value)) if isinstance(value, list | tuple | range) else value


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        [(kind, parts)] = value.items()
        return _KINDS[kind](*map(_decoded, parts))
    return tuple(map(_decoded, value)) if isinstance(value, list) else value
