"""Settings from YAML and from options, validated."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from sls.errors import SlsError
from sls.settings import Settings

Model = TypeVar("Model", bound=BaseModel)
MAX_BYTES = 1_000_000
MAX_NESTING = 20
_NULLS = "", "~", "null", "Null", "NULL"


def read_settings(path: str | Path | None = None, **options: Any) -> Settings:
    """The settings in a file, under options such as `seed=1, cycle={"control": "1965"}`. None means unset."""
    return read_yaml(Settings, path, **options)


def read_yaml(model: type[Model], path: str | Path | None, /, **options: Any) -> Model:
    """Any validated model from a YAML file, with options laid over it."""
    lines: dict[tuple[str, ...], int] = {}
    values = _overlaid(_document(Path(path), lines) if path else {}, options)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = tuple(map(str, fault["loc"]))
        line = next((lines[where[:n]] for n in range(len(where), 0, -1) if where[:n] in lines), None)
        name = ".".join(where)
        cause = f"unknown setting {name}" if fault["type"] == "extra_forbidden" else f"{name}: {fault['msg']}"
        raise SlsError(f"{path}:{line}: {cause}" if line else cause) from None


def _overlaid(values: Any, options: dict[str, Any]) -> Any:
    if not isinstance(values, dict):
        return values
    return values | {
        name: _overlaid(values.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in options.items()
        if value is not None
    }


def _document(path: Path, lines: dict[tuple[str, ...], int]) -> dict[str, Any]:
    """Every scalar stays text until the model gives it a type, so `no` is a word and `1e-6` a number."""
    if path.stat().st_size > MAX_BYTES:
        raise SlsError(f"{path}: a settings file holds at most {MAX_BYTES:,} bytes")
    content = path.read_bytes()
    try:
        depth = 0
        for event in yaml.parse(content, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING or isinstance(event, yaml.AliasEvent):
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise SlsError(
                    f"{path}:{line}: settings take no aliases, and nest at most {MAX_NESTING} deep"
                )
        root = yaml.compose(content, yaml.BaseLoader)
        if root is not None and not isinstance(root, yaml.MappingNode):
            raise yaml.MarkedYAMLError(problem="expected `name: value` lines", problem_mark=root.start_mark)
        return {} if root is None else _value(root, (), lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SlsError(f"{path}:{line}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise SlsError(f"{path}: {str(error).splitlines()[0]}; save it as UTF-8") from None


def _value(node: yaml.Node, where: tuple[str, ...], lines: dict[tuple[str, ...], int]) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_value(child, (*where, str(index)), lines) for index, child in enumerate(node.value)]
    mapping = {}
    for key, child in node.value:
        name = str(key.value)
        if (*where, name) in lines:
            raise yaml.MarkedYAMLError(problem=f"{name} is set twice", problem_mark=key.start_mark)
        lines[*where, name] = key.start_mark.line + 1
        if child.value not in _NULLS or child.style:  # A null keeps the default.
            mapping[name] = _value(child, (*where, name), lines)
    return mapping
