"""The history is one file of JSON Lines, which the page writes and reads too.

Every line stands alone and names its own format, so a damaged one costs nothing but itself. A line
that cannot be read stays in the file as it is, for its owner to mend.
"""

import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from guesstree.errors import BadInput, Note, quoted, some_of
from guesstree.files import MEGABYTE, read_bytes, updating, user_folder, write_bytes
from guesstree.formats import MALFORMED, Format, require

FORMAT = Format("history")
MOST_BYTES = 1024 * MEGABYTE

_LINES_NAMED = 5

#: A text that neither a terminal nor a faulty decoding has had a hand in.
Text = Annotated[str, Field(pattern=r"^[^\p{Cc}\x{fffd}]+$", max_length=1000)]
Count = Annotated[int, Field(ge=1, le=1000)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class KeptTurn(_Stored):
    pattern: Text
    best: Text | None
    cost: float | None


class KeptGame(_Stored):
    """A finished game with the figures of its review. docs/formats.md describes each field."""

    id: Text
    date: datetime.date
    kept_at: Annotated[int, Field(ge=0)]
    practice: bool
    puzzle: Text
    guesses: Annotated[list[Text], Field(min_length=1, max_length=1000)]
    answer: Text | None
    solved: bool
    par: float | None
    cost: float
    luck_guesses: float
    turns: list[KeptTurn]
    solver_guesses: Count | None
    max_guesses: Annotated[int, Field(ge=1)]
    options: dict[str, str | bool | int | float]
    digest: str | None = None
    lists: str | None = None

    @model_validator(mode="after")
    def _has_a_turn_for_each_guess(self) -> "KeptGame":
        require(len(self.turns) == len(self.guesses))
        return self

    @property
    def clues(self) -> list[str]:
        pairs = zip(self.guesses, self.turns, strict=True)
        return [f"{guess}:{turn.pattern}" for guess, turn in pairs]


class KeptLists(_Stored):
    """A player's own lists, which are stored once for all the games that were played on them."""

    lists: str
    game: dict[str, Any]
    accepted: list[str] | None


class Line(NamedTuple):
    text: bytes
    #: What the line holds, or None if it cannot be read.
    content: KeptGame | KeptLists | None
    is_from_later_release: bool = False


class History:
    """The lines of a history file."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines = list(lines)

    @property
    def games(self) -> list[KeptGame]:
        """The games, oldest first. Of two that were kept at once, the earlier line is the older."""
        games = (line.content for line in self.lines if isinstance(line.content, KeptGame))
        by_id = {game.id: game for game in games}
        return sorted(by_id.values(), key=lambda game: (game.date, game.kept_at))

    def game(self, game_id: str) -> KeptGame:
        for game in self.games:
            if game.id == game_id:
                return game
        raise BadInput(
            f"the history has no game {quoted(game_id)}. `guesstree history` shows each game's id."
        )

    def lists_of(self, game: KeptGame) -> KeptLists | None:
        kept = (line.content for line in self.lines if isinstance(line.content, KeptLists))
        return next((lists for lists in kept if lists.lists == game.lists), None)

    def twin_of(self, game: KeptGame) -> KeptGame:
        """Return the kept game that counts as the same one."""
        return next(kept for kept in self.games if _marks(kept) & _marks(game))

    def add(self, lines: Iterable[Line]) -> int:
        """Add the sound lines that the history lacks, and return how many games that brought."""
        known = {mark for line in self.lines if line.content for mark in _marks(line.content)}
        added = 0
        for line in lines:
            if line.content and known.isdisjoint(marks := _marks(line.content)):
                self.lines.append(line)
                known |= marks
                added += isinstance(line.content, KeptGame)
        return added

    def forget(self, game_id: str) -> KeptGame:
        """Remove a game, and its lists unless another game was played on them."""
        game = self.game(game_id)
        is_last = all(other.lists != game.lists for other in self.games if other.id != game.id)
        gone = {("id", game.id), ("lists", game.lists if is_last else None)}
        self.lines = [
            line for line in self.lines if not (line.content and gone & _marks(line.content))
        ]
        return game

    def save(self, path: Path) -> None:
        write_bytes(path, b"".join(line.text + b"\n" for line in self.lines))


def history_file() -> Path:
    return user_folder() / "history.jsonl"


def line_of(content: KeptGame | KeptLists) -> Line:
    fields = FORMAT.stamp | content.model_dump(mode="json")
    return Line(json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(), content)


def load_history(note: Note = lambda _: None) -> History:
    """Return the player's history. `note` is told of the lines that cannot be read."""
    path = history_file()
    content = read_bytes(path, "history", MOST_BYTES) if path.exists() else b""
    lines = _lines_in(content)
    _name_unreadable(lines, path, note)
    return History(lines.values())


@contextmanager
def changing_history(note: Note = lambda _: None) -> Iterator[History]:
    """Yield the player's history, and save it whole afterwards. Other writers wait their turn."""
    with updating(history_file()):
        history = load_history(note)
        yield history
        history.save(history_file())


def read_exported(path: Path, note: Note) -> list[Line]:
    """Return the lines of a file that was exported here or by the page."""
    content = read_bytes(path, "history", MOST_BYTES)
    lines = _lines_in(content.decode(json.detect_encoding(content), "replace").encode())
    if lines and not any(line.content for line in lines.values()):
        if any(line.is_from_later_release for line in lines.values()):
            raise BadInput(f"{path} was written by a later guesstree. Upgrade guesstree.")
        raise BadInput(
            f"{path} is not a history file, or all of it is damaged. "
            "Give a file that `guesstree history --export` or the page wrote."
        )
    _name_unreadable(lines, path, note)
    return list(lines.values())


def past_answers(note: Note) -> set[str]:
    """Return the answers of the kept games, practice aside."""
    games = (game for game in load_history(note).games if not game.practice)
    return {word for game in games if game.answer for word in game.answer.split(",")}


def _marks(content: KeptGame | KeptLists) -> set[tuple[object, ...]]:
    """Return what identifies a line. A game that is kept twice on one day is still one game."""
    if isinstance(content, KeptLists):
        return {("lists", content.lists)}
    play = content.date, content.practice, content.answer, *content.clues
    return {("id", content.id), ("play", *play)}


def _lines_in(content: bytes) -> dict[int, Line]:
    """Return the lines that are not blank, by their numbers."""
    texts = enumerate(map(bytes.strip, content.split(b"\n")), 1)
    return {number: _parsed(text) for number, text in texts if text}


def _parsed(text: bytes) -> Line:
    try:
        fields = json.loads(text)
        require(fields["format"] == FORMAT.stamp["format"] and fields["version"] > 0)
        if fields["version"] > FORMAT.version:
            return Line(text, None, is_from_later_release=True)
        return Line(text, (KeptLists if "game" in fields else KeptGame).model_validate(fields))
    except (*MALFORMED, ValidationError):
        return Line(text, None)


def _name_unreadable(lines: dict[int, Line], path: Path, note: Note) -> None:
    later = [number for number, line in lines.items() if line.is_from_later_release]
    damaged = [n for n, line in lines.items() if not (line.content or line.is_from_later_release)]
    if damaged:
        note(f"{path}: left out {_numbered(damaged)} as damaged. Mend or delete what is there.")
    if later:
        note(f"{path}: left out {_numbered(later)}, from a later guesstree. Upgrade guesstree.")


def _numbered(numbers: Sequence[int]) -> str:
    named = some_of(list(map(str, numbers)), _LINES_NAMED)
    return f"{'line' if len(numbers) == 1 else 'lines'} {named}"
