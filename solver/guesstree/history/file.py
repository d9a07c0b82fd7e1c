"""The history is one file of JSON Lines, which the page exports and imports too.

Every line stands alone and names its own format, so a damaged one costs nothing but itself. A line
that cannot be read stays in the file as it is, for its owner to mend.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from guesstree.errors import BadInput, Note, printable, quoted, some_of
from guesstree.files import MEGABYTE, read_bytes, user_folder
from guesstree.history.lines import GameLine, Line, ListsLine, lines_in

MOST_BYTES = 1024 * MEGABYTE

_LINES_NAMED = 5


class History:
    """The lines of a history file."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines = list(lines)

    def __bytes__(self) -> bytes:
        return b"".join(line.text + b"\n" for line in self.lines)

    @property
    def games(self) -> list[GameLine]:
        """The games, oldest first. Of two that were kept at once, the earlier line is the older."""
        games = (line.content for line in self.lines if isinstance(line.content, GameLine))
        by_id = {game.id: game for game in games}
        return sorted(by_id.values(), key=lambda game: (game.date, game.kept_at))

    def game(self, game_id: str) -> GameLine:
        for game in self.games:
            if game.id == game_id:
                return game
        raise BadInput(
            f"the history has no game {quoted(game_id)}. `guesstree history` shows each game's id."
        )

    def lists_of(self, game: GameLine) -> ListsLine | None:
        stored = (line.content for line in self.lines if isinstance(line.content, ListsLine))
        return next((lists for lists in stored if lists.lists == game.lists), None)

    def twin_of(self, game: GameLine) -> GameLine:
        """Return the history's game that counts as the same one."""
        marks = marks_of(game)
        return next(own for own in self.games if marks & marks_of(own))

    def add(self, lines: Sequence[Line]) -> list[Line]:
        """Add the sound games that the history lacks, with their lists. Return the new lines."""
        known = {mark for line in self.lines if line.content for mark in marks_of(line.content)}

        def new_among(kind: type[GameLine | ListsLine]) -> Iterator[Line]:
            for line in lines:
                if isinstance(line.content, kind) and known.isdisjoint(marks_of(line.content)):
                    known.update(marks_of(line.content))
                    yield line

        games = list(new_among(GameLine))
        needed = {game.lists for game in History([*self.lines, *games]).games}
        lists = [own for own in new_among(ListsLine) if own.content and own.content.lists in needed]
        self.lines += lists + games
        return lists + games

    def forget(self, game_id: str) -> GameLine:
        """Remove a game, and its lists unless another game was played on them."""
        game = self.game(game_id)
        is_last = all(other.lists != game.lists for other in self.games if other.id != game.id)
        gone = {game.key, lists.key if is_last and (lists := self.lists_of(game)) else None}
        self.lines = [own for own in self.lines if not (own.content and own.content.key in gone)]
        return game


def marks_of(content: GameLine | ListsLine) -> frozenset[object]:
    """Return what identifies a line. A game that is kept twice on one day is still one game."""
    if isinstance(content, ListsLine):
        return frozenset([content.key])
    play = content.date, content.practice, content.answer, *content.clues
    return frozenset([content.key, play])


def history_file() -> Path:
    return user_folder() / "history.jsonl"


def load_history(note: Note = lambda _: None) -> History:
    """Return the player's history. `note` is told of the lines that cannot be read."""
    path = history_file()
    lines = lines_in(read_bytes(path, "history", MOST_BYTES) if path.exists() else b"")
    for message in left_out(lines):
        note(f"{printable(str(path))}: {message}")
    return History(lines.values())


def past_answers(note: Note) -> set[str]:
    """Return the answers of the history's games, practice aside."""
    games = (game for game in load_history(note).games if not game.practice)
    return {word for game in games if game.answer for word in game.answer.split(",")}


def check_importable(lines: Mapping[int, Line], name: str) -> None:
    """Refuse a file that has lines, of which none can be read."""
    if lines and not any(line.content for line in lines.values()):
        if any(line.is_from_later_release for line in lines.values()):
            raise BadInput(f"{name} was written by a later guesstree. Upgrade guesstree.")
        raise BadInput(
            f"{name} is not a history file, or all of it is damaged. "
            "Give a file that guesstree exported."
        )


def left_out(lines: Mapping[int, Line]) -> Iterator[str]:
    """Yield the notes that name the lines that cannot be read."""
    later = [number for number, line in lines.items() if line.is_from_later_release]
    damaged = [n for n, line in lines.items() if not (line.content or line.is_from_later_release)]
    if damaged:
        yield f"left out {_numbered(damaged)} as damaged. Mend or delete what is there."
    if later:
        yield f"left out {_numbered(later)}, from a later guesstree. Upgrade guesstree."


def _numbered(numbers: Sequence[int]) -> str:
    named = some_of(list(map(str, numbers)), _LINES_NAMED)
    return f"{'line' if len(numbers) == 1 else 'lines'} {named}"
