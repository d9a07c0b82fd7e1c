"""Join the rows of a log that has one for each turn, and not one for each game."""

from collections.abc import Mapping, Sequence
from typing import Any

from guesstree.reading.fields import Getter
from guesstree.reading.headings import named
from guesstree.reading.moves import text_of

Row = dict[str, Any]


def turn_column(row: Row) -> str | None:
    """Return the column that numbers a row's turn, if it has one."""
    return next((name for name in named("turn", row) if text_of(row[name]).isdecimal()), None)


def turns_joined(rows: Sequence[Row], turn: str, getters: Mapping[str, Getter]) -> list[Row]:
    """Return a record for each game, with its parts under their own names.

    It keeps the other columns too, but for those that change in the course of a game.
    """
    ids, games = named("game", rows[0])[:1], list[list[Row]]()
    under_way: dict[str, tuple[int, list[Row]]] = {}
    for row in rows:
        game_id, answer = [row.get(name) for name in ids], getters["answer"](row)
        last, turns = under_way.get(key := str([game_id, answer]), (0, []))
        number = int(text) if (text := text_of(row.get(turn))[:9]).isdecimal() else last + 1
        # A turn's number comes twice where a puzzle refused a move, but that needs an id to tell.
        if not turns or number < last or (number == last and not ids):
            games.append(turns := [])
        turns.append(row)
        under_way[key] = number, turns
    varying = {n for turns in games for row in turns for n in row if row[n] != turns[0].get(n)}
    return [
        {name: cell for name, cell in turns[0].items() if name not in varying and name != turn}
        | {part: list(map(getters[part], turns)) for part in ("guesses", "colours")}
        | {part: cell for part in ("answer", "date") if (cell := getters[part](turns[0]))}
        for turns in games
    ]
