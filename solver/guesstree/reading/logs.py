"""Find the games in a log, by the few rules that docs/bulk.md states and by the user's fields."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from guesstree.errors import BadInput, Note, printable, quoted, some_of
from guesstree.lists.names import ListSource, matching, spelled, whole_of
from guesstree.reading.dates import days_in
from guesstree.reading.fields import FIELDS, Getter, check_guesses_found, way_to_answers
from guesstree.reading.headings import named, numbered
from guesstree.reading.moves import Move, are_guesses, moves_in
from guesstree.reading.records import Record, Records, records_in, sample_of
from guesstree.reading.turn_rows import turn_column, turns_joined

#: A column is passed on if none of its cells is longer, and a log passes on at most so many.
_SHORT, _MOST_COLUMNS = 200, 100
_NAMES_SHOWN = 12


class LoggedGame(NamedTuple):
    moves: list[Move]
    #: The answer, with a word for each board.
    answer: str | None = None


#: A game, or else why it cannot be read.
Entry = LoggedGame | str


class Log(NamedTuple):
    entries: list[Entry]
    #: What each game has for its date, as it is written. It is empty if the log has no dates.
    dates: Sequence[str] = ()
    #: The log's other short columns, each with a cell for every game.
    columns: Mapping[str, list[Any]] = {}
    #: The way to give the answers, if the log seems to have none.
    way_out: str = ""
    #: The name of each game's picture, if the log is a folder.
    files: Sequence[str] = ()
    #: A sentence that says where the dates of pictures came from.
    about_dates: str = ""
    #: The places of the games that were played on their date or before it.
    assumed: frozenset[int] = frozenset()

    def name_of(self, index: int) -> str:
        """Return what a message calls a game."""
        return printable(self.files[index]) if self.files else f"game {index}"


def read_log(content: bytes, source: ListSource, fields: Mapping[str, Getter], note: Note) -> Log:
    """Return the games in `FILE` or `FILE#NAME`, in order."""

    def is_game(record: dict[str, Any]) -> bool:
        record = _with_series(record)
        if "guesses" in fields:
            return bool(moves_in(fields["guesses"](record)))
        names = (name for name in named("guesses", record) if are_guesses(record[name]))
        # One word alone may be a turn of the game that it is in.
        return any(not named("word", [name]) or moves_in(record[name])[1:] for name in names)

    parts = _chosen(records_in(content, source.path, is_game, note), source)
    records = [record for part in parts for record in part.records]
    log = log_of(records, printable(str(source.path)), fields)
    if len(parts) > 1 and len(records) == len(log.entries):
        names = [spelled(part.name) for part in parts for _ in part.records]
        return log._replace(columns={"part": names, **log.columns})
    return log


def _chosen(parts: list[Records], source: ListSource) -> list[Records]:
    """Return the parts that `FILE#NAME` names, or else the file's one list of games."""
    path, pick = source
    names = [part.name for part in parts]
    shown = some_of([quoted(spelled(name)) for name in names], _NAMES_SHOWN)
    if pick is None:
        if len(set(map(whole_of, names))) > 1:
            ends = {name[-1:] for name in names}
            example = spelled(ends.pop() if len(ends) == 1 else names[0])
            raise BadInput(
                f"{path} has several lists of games: {shown}. Give a name that the ones to read "
                f"have, as in {shlex.quote(f'{path}#{example}')}, or several with commas."
            )
        return parts
    chosen: set[int] = set()
    for name in [pick] if matching(pick, names) else map(str.strip, pick.split(",")):
        if not (places := matching(name, names)):
            way_out = f"Choose from {shown}" if any(names) else "It has one, so leave out the #"
            raise BadInput(f"{path} has no list of games named {quoted(name)}. {way_out}.")
        chosen.update(places)
    return [parts[place] for place in sorted(chosen)]


def log_of_games(games: Iterable[Any], fields: Mapping[str, Getter]) -> Log:
    """Return the log of a program's own games: records, or pairs of guesses and an answer."""
    games = list(games)
    if any(isinstance(game, Mapping) for game in games):
        return log_of(list(map(_record_of, games)), "the log", fields)
    return Log(list(map(_entry_of_pair, games)))


def _record_of(game: object) -> Record:
    if not isinstance(game, Mapping):
        return "it is not a dict, as the other games are."
    return {str(name): own for name, own in game.items()}


def _entry_of_pair(game: Any) -> Entry:
    def listed(words: Any) -> Any:
        return words if words is None or isinstance(words, str | int) else list(words)

    try:
        guesses, answer = map(listed, game)
    except (TypeError, ValueError):
        return "a game must be a pair of its guesses and its answer, as text."
    return LoggedGame(moves_in(guesses), answer_in(answer))


def log_of(records: Sequence[Record], source: str, fields: Mapping[str, Getter]) -> Log:
    """Return the games of some records. `source` names them in messages."""
    records = [own if isinstance(own, str) else _with_series(own) for own in records]
    sample = [own for own in sample_of(records) if not isinstance(own, str)]
    if not sample:
        cause = f" The first cannot be read: {records[0]}" if records else ""
        raise BadInput(f"{source} has no game. Give each a row with `guesses` and `answer`.{cause}")
    found = _usual_columns(sample, fields)
    known = {part: _cell(name) for part, name in found.items()} | dict(fields)
    check_guesses_found(known.get("guesses"), sample, source, known)
    getters = {part: known.get(part, _cell(None)) for part in FIELDS}
    get_guesses, get_answer, get_colours, get_date = getters.values()
    if all(_is_one_word(get_guesses(own)) for own in sample):
        if turn := turn_column(sample[0]):
            games = turns_joined([own for own in records if isinstance(own, dict)], turn, getters)
            return log_of([*games, *(own for own in records if isinstance(own, str))], source, {})
        if named("word", [found.get("guesses", "")]):
            raise BadInput(
                f"{source} has one guess in each row, and does not say which rows are one game. "
                "Number the guesses of each game in a column `turn`."
            )

    def entry(record: dict[str, Any]) -> LoggedGame:
        moves = moves_in(get_guesses(record), get_colours(record))
        if "answer" in fields:  # so that `guesses[-1]` is the last word, however they are written
            record = record | {"guesses": [move.text for move in moves]}
        return LoggedGame(moves, answer_in(get_answer(record)))

    def date(record: Record) -> str:
        value = None if isinstance(record, str) else get_date(record)
        return "" if value is None else str(value).strip()

    used = {found.get(part) for part in ("guesses", "colours")}
    used.update(name for own in sample for n in used & own.keys() for name in _series(own, n))
    log = Log(
        [own if isinstance(own, str) else entry(own) for own in records],
        list(map(date, records)) if "date" in known else (),
        _short_columns(records, used | {found.get("answer")}),
    )
    if any(isinstance(own, LoggedGame) and own.answer for own in log.entries):
        return log
    return log._replace(way_out=way_to_answers(sample, get_guesses))


def answer_in(value: object) -> str | None:
    """Return a game's answer, with commas between those of several boards."""
    return ",".join(move.text for move in moves_in(value)) or None


def _is_one_word(value: object) -> bool:
    return not isinstance(value, list) and len(moves_in(value)) < 2


def _cell(name: str | None) -> Getter:
    return lambda record: record.get(name)  # type: ignore[arg-type]


def _series(record: dict[str, Any], name: str | None) -> list[str]:
    return numbered(tuple(record)).get(name or "", [])


def _with_series(record: dict[str, Any]) -> dict[str, Any]:
    """Return a record that also has each series of numbered columns as one list."""
    series = numbered(tuple(record))
    lists = {name: [record[own] for own in columns] for name, columns in series.items()}
    return record | lists if lists else record


def _usual_columns(sample: list[dict[str, Any]], given: Mapping[str, Getter]) -> dict[str, str]:
    """Return the column that has each part of a game under a usual name, unless that is given."""
    headings = list(dict.fromkeys(name for record in sample for name in record))
    found: dict[str, str] = {}

    def guesses(record: dict[str, Any]) -> Any:
        return given.get("guesses", _cell(found.get("guesses")))(record)

    def ends_a_game(name: str) -> bool:
        ends = ((moves_in(guesses(own))[-1:], str(own.get(name))) for own in sample)
        return any(last and last[0].text.lower() == word.lower() for last, word in ends)

    def colours_most_games(name: str) -> bool:
        games = [moves for own in sample if (moves := moves_in(guesses(own), own.get(name)))]
        return 2 * sum(bool(moves[0].colours) for moves in games) > len(games)

    tests: dict[str, Callable[[str], object]] = {
        "guesses": lambda name: any(are_guesses(own.get(name)) for own in sample),
        "answer": lambda name: name != "key" or ends_a_game(name),
        "colours": colours_most_games,
        "date": lambda name: name.lower() == "date" or days_in({str(o.get(name)) for o in sample}),
    }
    for part in (part for part in FIELDS if part not in given):
        names = [*named(part, headings), *(["key"] if part == "date" else [])]
        if name := next((n for n in names if n not in found.values() and tests[part](n)), None):
            found[part] = name
    return found


def _short_columns(records: Sequence[Record], used: set[str | None]) -> dict[str, list[Any]]:
    """Return the columns of short, plain cells. Those of an inner object are named as `a.b`."""

    def cells(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, value in record.items():
            if isinstance(value, dict) and name not in used:
                yield from ((f"{name}.{key}", own) for key, own in value.items())
            elif name and name not in used:
                yield name, value

    columns: dict[str, list[Any]] = {}
    unfit = set()
    for place, record in enumerate(records):
        for name, value in () if isinstance(record, str) else cells(record):
            if isinstance(value, dict | list | bytes) or len(str(value)) > _SHORT:
                unfit.add(name)
            elif name in columns or (name not in unfit and len(columns) < _MOST_COLUMNS):
                if name not in columns:
                    columns[name] = [None] * len(records)
                columns[name][place] = None if value == "" else value
    return {name: own for name, own in columns.items() if name not in unfit}
