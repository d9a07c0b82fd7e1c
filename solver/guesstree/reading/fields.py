"""Follow the fields that a user names in a log, and find one to offer where the guesses are not."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError

from guesstree.errors import BadInput, quoted, some_of, unknown
from guesstree.formats import MALFORMED
from guesstree.reading.headings import usual_name
from guesstree.reading.moves import are_guesses, moves_in, text_of, words_in

FIELDS = ("guesses", "answer", "colours", "date")

_NAMES_SHOWN = 12
_LAST_WORD = "{field:answer=guesses[-1]}"
#: So many of an object's keys are looked into.
_MOST_KEYS = 100

#: A function that takes one field from a record.
Getter = Callable[[dict[str, Any]], Any]


def fields_of(given: Iterable[str]) -> dict[str, Getter]:
    """Read texts such as `guesses=turns[].word`."""
    fields = {}
    for text in given:
        name, has_path, path = (part.strip() for part in text.partition("="))
        name = "colours" if name == "colors" else name
        if not has_path:
            raise BadInput(f"{quoted(text)} names no field.", "Write {field:guesses=PATH}.")
        if name not in FIELDS:
            raise unknown("field", name, FIELDS, option="field")
        fields[name] = _getter(path)
    return fields


def _getter(path: str) -> Getter:
    """Return what follows a JMESPath expression. A column's own name serves too, as it stands."""
    try:
        expression = jmespath.compile(path or "`null`")
    except (JMESPathError, RecursionError):
        if not re.fullmatch(r"[\w #-]+", path):
            raise BadInput(
                f"{quoted(path)} is not a JMESPath expression. Write one such as turns[].word, "
                "with an unusual name in double quotes.",
                option="field",
            ) from None
        expression = jmespath.compile(json.dumps(path))

    def get(record: dict[str, Any]) -> Any:
        try:
            return expression.search(record)
        except MALFORMED:  # such as a function that got a value of another type
            return None

    return get


def check_guesses_found(
    get: Getter | None, sample: list[dict[str, Any]], source: str, known: Mapping[str, Getter]
) -> None:
    """Refuse a log in which no guess is found. Name its columns, and a field that has words."""
    if get and any(are_guesses(get(record)) for record in sample):
        return
    paths = dict(_paths(sample))
    merits = {path: _merit(own) for path, own in paths.items() if any(map(are_guesses, own))}
    best = max(merits, key=merits.__getitem__, default="")
    is_chat = any(path.endswith("[].role") for path in paths)
    if not merits.get(best) and is_chat:
        raise BadInput(
            f"{source} holds transcripts, which are not read, since only their own program knows "
            "which words were moves. Save each game's moves as a list `guesses`, with its `answer`."
        )
    headings = dict.fromkeys(name for record in sample for name in record)
    has = some_of([quoted(name) for name in headings], _NAMES_SHOWN) or "nothing"
    lacks = "no guess in the field that was given" if get else "no `guesses`"
    if not get and "guesses" in map(usual_name, headings):
        lacks = "no word in `guesses`"
    way_out = "None of those holds a game's words. Give a log that has them."
    if merits.get(best):
        moves = (move for value in paths[best] for move in moves_in(value))
        guesses = f"{{field:guesses={best}}}"
        if known.keys() & {"answer", "colours"} or any(m.colours or ":" in m.text for m in moves):
            way_out = f"Try {guesses}."
        elif answer := _answer_field(sample, _getter(best)):
            way_out = f"Try {guesses} {answer}."
        else:
            way_out = f"If each game ends on its answer, try {guesses} {_LAST_WORD}."
    raise BadInput(f"{source} has {lacks}. Its columns are {has}.", way_out, option="field")


def way_to_answers(sample: list[dict[str, Any]], get_guesses: Getter) -> str:
    if field := _answer_field(sample, get_guesses):
        return f"To give the answers, try {field}."
    return f"If each game ends on its answer, add {_LAST_WORD}."


def _answer_field(sample: list[dict[str, Any]], get_guesses: Getter) -> str:
    """Return the option for the field that most often has a game's last word, and no other."""
    games = [[move.text.lower() for move in moves_in(get_guesses(own))] for own in sample]
    wins = Counter[str]()
    for path, values in _paths(sample):
        pairs = [(text_of(value).lower(), game) for value, game in zip(values, games, strict=True)]
        if not any(word in game[:-1] or (game and not word) for word, game in pairs):
            wins[path] = sum([word] == game[-1:] for word, game in pairs)
    return f"{{field:answer={wins.most_common(1)[0][0]}}}" if wins.total() else ""


def _paths(sample: list[dict[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Yield the expressions that lead to the records' fields, each with what it finds in each."""

    def inside(value: object, path: str, depth: int) -> Iterator[str]:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            if "role" in value[0]:
                yield from (f"{path}[].role", f"{path}[?role=='assistant'].content")
            else:
                yield from inside(value[0], f"{path}[]", depth)
        elif isinstance(value, dict):
            for key in list(value)[:_MOST_KEYS] if depth else ():
                if key.isprintable() and not set(key) & set("{}"):
                    step = key if key.isascii() and key.isidentifier() else json.dumps(key)
                    yield from inside(value[key], f"{path}.{step}" if path else step, depth - 1)
        else:
            yield path

    paths = dict.fromkeys(path for record in sample[:20] for path in inside(record, "", 4))
    found = {path: list(map(_getter(path), sample)) for path in paths}
    yield from found.items()
    # Columns with a word each, such as `first` and `second`, may be the guesses together.
    singles = [path for path, values in found.items() if _has_one_word_each(values)]
    if len(singles) > 2:
        while len(singles) > 2 and all(found[singles[-1]]) and not all(found[singles[-2]]):
            singles.pop()  # a full column after one with gaps has the answer
        path = f"[{', '.join(singles)}]"
        yield path, list(map(_getter(path), sample))


def _has_one_word_each(values: list[Any]) -> bool:
    words = [words_in(value) if isinstance(value, str) else [] for value in values if value]
    return bool(words) and all(len(own) == 1 and own[0].isalpha() for own in words)


def _merit(values: list[Any]) -> int:
    """Return how many words there are, if these look like games: several words of one length."""
    games = list(map(moves_in, values))
    texts = [move.text.partition(":")[0].lower() for moves in games for move in moves]
    words = [text for text in texts if text.isalpha() and not set(text) <= set("bgxy")]
    size, count = Counter(map(len, words)).most_common(1)[0] if words else (0, 0)
    are_games = size > 2 and 4 * count >= 3 * len(texts) and max(map(len, games)) > 1
    return len(set(words)) if are_games and len(set(words)) > 1 else 0
