"""Find the games in a log, by the few rules that docs/bulk.md states and by the user's fields."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from guesstree.errors import BadInput, Note, printable, quoted, some_of
from guesstree.lists.names import ListSource, matching, spelled, whole_of
from guesstree.reading.dates import days_in
from guesstree.reading.fields import FIELDS, Getter, check_guesses_found, way_to_answers
from guesstree.reading.headings import named, numbered
from guesstree.reading.moves import Move, are_guesses, moves_in, text_of
from guesstree.reading.records import Record, Records, records_in, sample_of

#: A column is passed on if none of its cells is longer, and a log passes on at most so many.
_SHORT, _MOST_COLUMNS = 200, 100
_NAMES_SHOWN = 12
_NO_PAIR = "a game must be a pair of its guesses and its answer, as text."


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
        records: list[Record] = [
            {str(name): own for name, own in game.items()}
            if isinstance(game, Mapping)
            else _NO_PAIR
            for game in games
        ]
        return log_of(records, "the log", fields)
    return Log(list(map(_entry_of_pair, games)))


def _entry_of_pair(game: Any) -> Entry:
    def listed(words: Any) -> Any:
        return words if words is None or isinstance(words, str | int) else list(words)

    try:
        guesses, answer = map(listed, game)
    except (TypeError, ValueError):
        return _NO_PAIR
    return LoggedGame(moves_in(guesses), answer_in(answer))


def log_of(records: Sequence[Record], source: str, fields: Mapping[str, Getter]) -> Log:
    """Return the games of some records. `source` names them in messages."""
    records = [own if isinstance(own, str) else _with_series(own) for own in records]
    sample = [own for own in sample_of(records) if not isinstance(own, str)]
    if not sample:
        cause = f" The first cannot be read: {records[0]}" if records else ""
        raise BadInput(f"{source} has no game. Give each a row with `guesses` and `answer`.{cause}")
    found = _usual_columns(sample, fields)
    getters = {part: _cell(name) for part, name in found.items()} | dict(fields)
    check_guesses_found(getters.get("guesses"), sample, source, getters)
    is_singular = named("word", [found.get("guesses", "")])
    if is_singular and not any(moves_in(getters["guesses"](own))[1:] for own in sample):
        return log_of(_turns_joined(records, found, source), source, fields)
    get_guesses, get_answer, get_colours, get_date = (getters.get(n, _cell(None)) for n in FIELDS)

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
        list(map(date, records)) if "date" in getters else (),
        _short_columns(records, used | {found.get("answer")}),
    )
    if any(isinstance(own, LoggedGame) and own.answer for own in log.entries):
        return log
    return log._replace(way_out=way_to_answers(sample, get_guesses))


def answer_in(value: object) -> str | None:
    """Return a game's answer, with commas between those of several boards."""
    return ",".join(move.text for move in moves_in(value)) or None


def _cell(name: str | None) -> Getter:
    return lambda record: record.get(name)  # type: ignore[arg-type]


def _series(record: dict[str, Any], name: str | None) -> list[str]:
    return numbered(tuple(record)).get(name or "", [])


def _with_series(record: dict[str, Any]) -> dict[str, Any]:
    """Return a record that also has each series of numbered columns as one list."""
    series = numbered(tuple(record))
    lists = {name: [record[own] for own in columns] for name, columns in series.items()}
    return record | lists if lists else record


def _usual_columns(sample: list[dict[str, Any]], given: Iterable[str]) -> dict[str, str]:
    """Return the column that has each part of a game under a usual name, unless that is given."""
    headings = list(dict.fromkeys(name for record in sample for name in record))
    found: dict[str, str] = {}

    def ends_a_game(name: str) -> bool:
        games = (moves_in(own.get(found.get("guesses", ""))) for own in sample)
        last = (moves[-1].text.lower() if moves else None for moves in games)
        return any(
            word == str(own.get(name)).lower() for word, own in zip(last, sample, strict=True)
        )

    tests: dict[str, Callable[[str], object]] = {
        "guesses": lambda name: any(are_guesses(own.get(name)) for own in sample),
        "answer": lambda name: name != "key" or ends_a_game(name),
        "colours": lambda name: True,
        "date": lambda name: name.lower() == "date" or days_in({str(o.get(name)) for o in sample}),
    }
    for part in (part for part in FIELDS if part not in given):
        names = [*named(part, headings), *(["key"] if part == "date" else [])]
        if name := next((n for n in names if n not in found.values() and tests[part](n)), None):
            found[part] = name
    return found


def _turns_joined(records: Sequence[Record], found: Mapping[str, str], source: str) -> list[Record]:
    """Return the games of a log that has a row for each turn. A game starts where its turns do."""
    rows = [own for own in records if not isinstance(own, str)]
    counts = (name for name in named("turn", rows[0]) if text_of(rows[0][name]).isdecimal())
    if (turn := next(counts, None)) is None:
        raise BadInput(
            f"{source} has one guess in each row, and does not say which rows are one game. "
            "Number the guesses of each game in a column `turn`."
        )
    keys = [*named("game", rows[0])[:1], found.get("answer", "")]
    games: list[list[dict[str, Any]]] = []
    under_way: dict[object, tuple[int, list[dict[str, Any]]]] = {}
    for row in rows:
        key, number = str([row.get(name) for name in keys]), text_of(row.get(turn))
        last, turns = under_way.get(key, (0, []))
        if not turns or (number.isdecimal() and int(number) <= last):
            games.append(turns := [])
        turns.append(row)
        under_way[key] = int(number) if number.isdecimal() else last, turns

    def game(turns: list[dict[str, Any]]) -> Record:
        lists = {part: [own.get(found.get(part, "")) for own in turns] for part in FIELDS[::2]}
        return {name: cell for name, cell in turns[0].items() if name in steady} | lists

    varying = {n for turns in games for own in turns for n in own if own[n] != turns[0].get(n)}
    steady = set(rows[0]) - varying - {turn, found["guesses"], found.get("colours")}
    steady.add(found.get("date", ""))
    return [*map(game, games), *(own for own in records if isinstance(own, str))]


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
