"""YAML and JSON in and out. Scalars stay text, so that the schema gives the types."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import yaml

from rules.errors import Path, Unreadable, quoted

MOST_BYTES = 4_000_000
MOST_FOREIGN_BYTES = 10_000_000
MOST_DEPTH = 20
MOST_VALUES = 200_000
_CURLY = re.compile(r"“([^“”]*)”|‘([^‘]*)’")
_SLIPS = {
    b": !": "Put text that starts with ! in quotes.",
    b"\n\t": "Indent with spaces, not tabs.",
    "\xa0".encode(): "Replace the non-breaking space here with a plain one.",
    b"\n```": "Remove the ``` lines.",
}
_PLAIN_TAGS = {None} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null")
}
_TAGGED = "Put text that starts with ! or & in quotes, or YAML drops its first word."
_TOO_DEEP = f"The file is nested more than {MOST_DEPTH} levels deep."


class Limits(NamedTuple):
    bytes: int = MOST_BYTES
    values: int = MOST_VALUES


def _is_a_list(content: bytes) -> bool:
    return content[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")


def limits_for(content: bytes) -> Limits:
    """A JSON list is of many creatures, so it may be larger than one character."""
    return Limits(MOST_FOREIGN_BYTES) if _is_a_list(content) else Limits()


@contextmanager
def opened(name: str, content: bytes, limits: Limits = Limits()) -> Iterator[Any]:
    """A file's data. An `Unreadable` raised while it is open gets file and line."""
    lines: dict[Path, int] = {}
    try:
        if len(content) > limits.bytes:
            raise Unreadable(f"The file is over the limit of {limits.bytes:,} bytes.")
        if content.startswith(b"%PDF"):
            raise Unreadable(
                "This is a PDF, which is for printing. Muster reads the YAML or JSON"
                " file that is downloaded under More."
            )
        is_json = name.lower().endswith(".json") or limits.bytes == MOST_FOREIGN_BYTES
        data = _parse_json(content) if is_json else _parse_yaml(content, lines, limits)
        if data is None:
            raise Unreadable("The file is empty.")
        yield data
    except Unreadable as error:
        error.file = name
        error.line = error.line or _line_of(error.path, lines)
        raise


def _line_of(path: Path, lines: dict[Path, int]) -> int | None:
    while path and path not in lines:
        path = path[:-1]
    return lines.get(path)


def _parse_json(content: bytes) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping = {}
        for name, value in pairs:
            if name in mapping:
                raise Unreadable(f"{quoted(name)} is given twice.")
            mapping[name] = value
        return mapping

    try:
        return json.loads(
            content, object_pairs_hook=without_repeats, parse_int=str, parse_float=str
        )
    except json.JSONDecodeError as error:
        raise Unreadable(f"This is not valid JSON: {error.msg}.", line=error.lineno)
    except UnicodeDecodeError as error:
        raise Unreadable(f"Byte {error.start} is not text. Save the file as UTF-8.")
    except RecursionError:
        raise Unreadable(_TOO_DEEP)


def _parse_yaml(content: bytes, lines: dict[Path, int], limits: Limits) -> Any:
    try:
        events = _limited(yaml.parse(content, Loader=yaml.CBaseLoader), limits.values)
        found = [
            _node(next(events), events, (), lines)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        advice = _advice(content, line or 0)
        raise Unreadable(f"This is not valid YAML: {error.problem}.{advice}", line=line)
    except UnicodeDecodeError:  # Only a tag's %-escapes are decoded so late.
        raise Unreadable(_TAGGED)
    except yaml.reader.ReaderError as error:
        raise Unreadable(
            "This is not plain text. Save the file as UTF-8.",
            line=content.count(b"\n", 0, error.position) + 1,
        )
    found = [document for document in found if document is not None]
    if len(found) > 1:
        raise Unreadable("The file holds several documents. Keep one to a file.")
    return found[0] if found else None


def _advice(content: bytes, line: int) -> str:
    """Names what the eye misses on a bad line, or on the one before."""
    near = b"\n" + b"\n".join(content.split(b"\n", line)[max(line - 2, 0) : line])
    return next((f" {advice}" for sign, advice in _SLIPS.items() if sign in near), "")


def _limited(events: Iterator[Any], most: int) -> Iterator[Any]:
    for count, event in enumerate(events):
        if count > most:
            raise Unreadable(f"The file holds more than {most:,} values.")
        yield event


def _node(event: Any, rest: Iterator[Any], path: Path, lines: dict[Path, int]) -> Any:
    line = event.start_mark.line + 1
    lines.setdefault(path, line)
    if isinstance(event, yaml.ScalarEvent):
        if event.anchor or event.tag not in _PLAIN_TAGS:
            raise Unreadable(_TAGGED, path, line)
        return event.value if event.style else _unquoted(event.value)
    if isinstance(event, yaml.AliasEvent):
        raise Unreadable(
            "Aliases (*name) are not read. Write the value out.", path, line
        )
    if len(path) >= MOST_DEPTH:
        raise Unreadable(_TOO_DEEP, line=line)
    if isinstance(event, yaml.SequenceStartEvent):
        items: list[Any] = []
        while not isinstance(event := next(rest), yaml.SequenceEndEvent):
            items.append(_node(event, rest, (*path, len(items)), lines))
        return items
    mapping = {}
    while not isinstance(event := next(rest), yaml.MappingEndEvent):
        line = event.start_mark.line + 1
        if not isinstance(event, yaml.ScalarEvent):
            raise Unreadable("A key must be plain text.", path, line)
        place = (*path, event.value)
        if event.value in mapping:
            raise Unreadable(f"{quoted(event.value)} is given twice.", place, line)
        lines[place] = line
        mapping[event.value] = _node(next(rest), rest, place, lines)
    return mapping


def _unquoted(text: str) -> str | None:
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    # Word processors turn the quotes around a value into curly ones.
    curly = _CURLY.fullmatch(text)
    return (curly[1] or curly[2]) if curly else text


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text_node(dumper: Any, text: str) -> Any:
    style = "|" if "\n" in text else '"' if _CURLY.fullmatch(text) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _text_node)


def as_yaml(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def as_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
