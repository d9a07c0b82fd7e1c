"""The history is one file of JSON Lines, which the page exports and imports too.

Every line stands alone and names its own format, so a damaged one costs nothing but itself. A line
that cannot be read stays in the file as it is, for its owner to mend.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import BadInput, Note, listed, printable, quoted, some_of
from guesstree.files import MEGABYTE, read_bytes, user_folder
from guesstree.history.lines import (
    FORGOTTEN,
    ForgottenLine,
    GameLine,
    Line,
    ListsLine,
    lines_in,
    new_line,
)
from guesstree.history.sameness import KnownGames, is_mended, mark_of
from guesstree.rules.alphabet import PLAIN
from guesstree.rules.feedback import Feedback

MOST_BYTES = 1024 * MEGABYTE

_LINES_NAMED = 5


class Kept(NamedTuple):
    """What came of keeping a game."""

    #: The game as the history now has it.
    game: GameLine
    #: The games that it has taken the place of.
    replaced: list[GameLine]
    is_new: bool

    @property
    def text(self) -> str:
        """A sentence that gives the game's date, and says what it has replaced."""
        dated = f"Its date is {self.game.date}"
        if self.replaced:
            return f"{dated}, and it replaces {listed(map(described, self.replaced), 'and')}."
        return f"{dated}." if self.is_new else f"{dated}, and it was kept already."


class Logged(NamedTuple):
    """How many games of a log were added, how many mended, and how many left out as forgotten."""

    added: int
    mended: int
    forgotten: int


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

    def add(self, lines: Sequence[Line]) -> list[Line]:
        """Add the sound games that the history lacks, with their lists. Return the new lines."""
        known, games = KnownGames(self.games), []
        for line in lines:
            if isinstance(line.content, GameLine) and not known.twin_of(line.content):
                known.add(line.content)
                games.append(line)
        return self._store(games, lines)

    def add_logged(self, lines: Sequence[Line]) -> Logged:
        """Add the games of a log, but for those that the history has or was told to forget.

        One that an earlier import gave other turns, by another rule for invalid moves, is mended.
        """
        gone = [own.content for own in self.lines if isinstance(own.content, ForgottenLine)]
        ids, marks = {own.id for own in gone}, {own.mark for own in gone}
        kept, wanted, mended, forgotten = {game.id: game for game in self.games}, [], {}, 0
        for line in lines:
            if not isinstance(game := line.content, GameLine):
                wanted.append(line)
            elif (old := kept.get(game.id)) and len(old.turns) != len(game.turns):
                mended[old.id] = old
                wanted.append(line.changed(date=old.date, date_assumed=old.date_assumed))
            elif not old and (game.id in ids or (marks and mark_of(game) in marks)):
                forgotten += 1
            else:
                wanted.append(line)
        self._remove(set(mended))
        added = {game.id for game in History(self.add(wanted)).games}
        self._drop_lists_of(mended.values())
        return Logged(len(added - mended.keys()), len(mended), forgotten)

    def keep(self, line: Line, lists: Line | None = None, may_mend: bool = False) -> Kept:
        """Add a game in place of the same one, whose id it takes, and its date unless it has one.

        With `may_mend` it was typed in after it was played, and so may mend a slip in a kept game.
        """
        new, games = _game_of(line), self.games
        mended = (game for game in reversed(games) if may_mend and is_mended(new, game))
        old = KnownGames(games).twin_of(new) or next(mended, None)
        if old is None:
            self._store([line], [lists] if lists else [])
            return Kept(new, [], is_new=True)
        if new.clues == old.clues and new.answer is None:
            line = line.changed(answer=old.answer, solver_guesses=old.solver_guesses)
        dated = old if new.date_assumed else new
        line = line.changed(
            id=old.id, date=dated.date, date_assumed=dated.date_assumed, kept_at=old.kept_at
        )
        new = _game_of(line)
        # Once it is mended, a game may prove to be one that the history has besides.
        double = KnownGames(g for g in games if g.date == new.date and g is not old).twin_of(new)
        gone = [old, double] if double else [old]
        self._remove({game.key for game in gone})
        self._store([line], [lists] if lists else [])
        self._drop_lists_of(gone)
        is_changed = _as_shown(new) != _as_shown(old)
        return Kept(new, gone if is_changed else gone[1:], is_new=False)

    def move(self, game_id: str, date: str) -> Kept:
        """Give a game the day on which it was played."""
        return self.keep(self.line_of(self.game(game_id)).changed(date=date, date_assumed=False))

    def forget(self, game_id: str) -> GameLine:
        """Remove a game, and its lists unless another game was played on them."""
        game = self.game(game_id)
        self._remove({game.key})
        self._drop_lists_of([game])
        self.lines.append(new_line(**FORGOTTEN.stamp, id=game.id, mark=mark_of(game)))
        return game

    def line_of(self, game: GameLine) -> Line:
        return next(line for line in self.lines if line.content is game)

    def _store(self, games: list[Line], others: Iterable[Line]) -> list[Line]:
        """Append games, and such lists among `others` as the history needs. Return those lines."""
        lacking = {game.lists for game in History([*self.lines, *games]).games}
        lacking -= {own.content.lists for own in self.lines if isinstance(own.content, ListsLine)}
        lists = []
        for line in others:
            if isinstance(line.content, ListsLine) and line.content.lists in lacking:
                lacking.remove(line.content.lists)
                lists.append(line)
        self.lines += lists + games
        return lists + games

    def _remove(self, keys: set[str]) -> None:
        self.lines = [own for own in self.lines if not (own.content and own.content.key in keys)]

    def _drop_lists_of(self, gone: Iterable[GameLine]) -> None:
        """Remove the lists of games that are gone, unless another game was played on them."""
        in_use = {game.lists for game in self.games}
        self._remove({f"lists {game.lists}" for game in gone if game.lists not in in_use})


def described(game: GameLine) -> str:
    """Return the words by which a message names a game."""
    return f"the game of {game.date}: {PLAIN.capitals(' '.join(game.guesses))}"


def _game_of(line: Line) -> GameLine:
    if not isinstance(line.content, GameLine):
        raise BadInput("this game is past the limits of a history, and cannot be kept.")
    return line.content


def _as_shown(game: GameLine) -> object:
    """Return what a player sees of a game in the history."""
    return game.date, game.puzzle, game.clues, game.answer, round(game.cost, 2)


def history_file() -> Path:
    return user_folder() / "history.jsonl"


def load_history(note: Note = lambda _: None) -> History:
    """Return the player's history. `note` is told of the lines that cannot be read."""
    path = history_file()
    lines = lines_in(read_bytes(path, "history", MOST_BYTES) if path.exists() else b"")
    for message in left_out(lines):
        note(f"{printable(str(path))}: {message}")
    return History(lines.values())


def past_answers(note: Note, rule: Feedback) -> set[str]:
    """Return the answers of the history's games with this feedback, practice aside."""
    name = rule.stamp.get("feedback")
    games = (g for g in load_history(note).games if not g.practice and g.feedback == name)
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
