"""Find the tables in nested data, whether that was JSON, YAML or the literals of source code."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from guesstree.lists.headings import Heading, meaning_of
from guesstree.lists.names import Name, as_key
from guesstree.lists.tables import Table, rows_of
from guesstree.lists.weights import looks_numeric

_MOST_COLUMNS = 50


class Members:
    """An object, with its keys in order and as often as they were written."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self.pairs: list[tuple[str, Value]] = [(key, as_value(item)) for key, item in pairs]


class Variables(Members):
    """The literals of a source file. Each is a list of its own, however short its name."""


Value: TypeAlias = "str | list[Value] | Members"


def as_value(parsed: Any) -> Value:
    """Return what `json` parsed with every scalar as text, and null as an empty one."""
    if isinstance(parsed, list):
        return list(map(as_value, parsed))
    if isinstance(parsed, bool):
        return str(parsed).lower()
    return parsed.strip() if isinstance(parsed, str) else parsed or ""


def as_plain(value: Value) -> Any:
    """Return a value with a dict for each object."""
    if isinstance(value, Members):
        return {key: as_plain(item) for key, item in value.pairs}
    return list(map(as_plain, value)) if isinstance(value, list) else value


def tables_in_value(value: Value, source: str, name: Name = ()) -> Iterator[Table]:
    """Yield each table that is in the value, named by the keys that lead to it."""
    table, inside = _taken_apart(value)
    if table:
        yield table._replace(source=source, name=name)
    for key, item in inside:
        yield from tables_in_value(item, source, (*name, key) if key else name)


def _taken_apart(value: Value) -> tuple[Table | None, list[tuple[str, Value]]]:
    """Return the table that the value is, if it is one, and what in it may hold further tables."""
    items = _members(value)
    if isinstance(value, str):
        return None, []
    if isinstance(value, Variables):
        return None, value.pairs
    if isinstance(value, Members):
        keys = [key.strip() for key, _ in value.pairs]
        if _is_flat(value):
            lines = [[key, _text(item)] for key, item in zip(keys, items, strict=True)]
            is_aside = _are_settings(lines)
            return _table(lines, [None, None])._replace(is_aside=is_aside), []
        if _are_records(items):
            return _records(items, keys), []
        return None, [(as_key(key), item) for key, item in value.pairs]

    if _are_keyed(items):
        return _taken_apart(Members(own.pairs[0] for own in items if isinstance(own, Members)))
    numbered = [(str(n) if len(items) > 1 else "", item) for n, item in enumerate(items, 1)]
    brackets = [item for item in items if not isinstance(item, str)]
    if not brackets or any(map(_text, items)):
        return _table([[_text(item)] for item in items], [None]), numbered if brackets else []
    if all(isinstance(item, Members) for item in brackets):
        records = _records(items)
        if Heading.WORD in map(meaning_of, records.headings or ()):
            return records, []  # what else a word's record holds, such as synonyms, is about it
        return records, [(n, item) for n, item in numbered if not _is_flat(item)]
    if _are_rows(brackets):
        return _table([list(map(_text, _members(item))) for item in items], None), []
    return None, numbered


def _table(lines: list[list[str]], headings: Sequence[str | None] | None) -> Table:
    return Table("", rows_of(lines), unit="entry", headings=headings)


def _records(items: list[Value], keys: Sequence[str] = ()) -> Table:
    """Return a row for each object, which starts with the key that it is under, if any."""
    records = [dict(item.pairs) if isinstance(item, Members) else {} for item in items]
    found = (key for record in records for key, item in record.items() if _text(item))
    headings = list(dict.fromkeys(found))[:_MOST_COLUMNS]
    lines = [[_text(record.get(heading, "")) for heading in headings] for record in records]
    if not keys:
        return _table(lines, headings)
    return _table([[key, *line] for key, line in zip(keys, lines, strict=True)], [None, *headings])


def _are_settings(lines: list[list[str]]) -> bool:
    """Whether an object is a few texts, such as {"name": "mine"}, and not weights or flags."""
    has_names = any(key.isidentifier() for key, _ in lines)
    texts = [text for _, text in lines if text.lower() not in ("", "true", "false")]
    are_prose = bool(texts) and 2 * sum(map(looks_numeric, texts)) <= len(texts)
    return len(lines) < 10 and has_names and are_prose


def _text(value: Value) -> str:
    return value if isinstance(value, str) else ""


def _is_flat(value: Value) -> bool:
    return all(isinstance(item, str) for item in _members(value))


def _members(value: Value) -> list[Value]:
    if isinstance(value, Members):
        return [item for _, item in value.pairs]
    return value if isinstance(value, list) else []


def _are_keyed(items: list[Value]) -> bool:
    """Whether each is an object with one key of its own, so that together they are one object."""
    keys = {
        item.pairs[0][0] for item in items if isinstance(item, Members) and len(item.pairs) == 1
    }
    return len(keys) == len(items) > 1


def _are_rows(arrays: list[Any]) -> bool:
    """Whether they are such as ["cigar", 120], and not a few long lists or further arrays."""
    if not all(isinstance(array, list) and any(map(_text, array)) for array in arrays):
        return False
    has_numbers = any(looks_numeric(_text(item)) for item in arrays[-1])
    return has_numbers or len(arrays) >= max(map(len, arrays))


def _are_records(items: list[Value]) -> bool:
    """Whether they are objects with few keys between them, as {"count": 120} under each word."""
    if len(items) < 2 or not all(isinstance(item, Members) for item in items):
        return False
    pairs = [pair for item in items if isinstance(item, Members) for pair in item.pairs]
    are_flat = 2 * sum(isinstance(item, str) for _, item in pairs) > len(pairs)
    keys = {key for key, _ in pairs}
    return are_flat and len(keys) <= len(items) and len(keys) < len(pairs)
