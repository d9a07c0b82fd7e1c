"""`review --games` and `history --import` open a log in this way, and with these options."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from guesstree.cli.flags import advisor_with_notes
from guesstree.cli.output import note
from guesstree.cli.reading import name_of, read_content
from guesstree.errors import NoResult, counted, printable
from guesstree.play.options import Options
from guesstree.play.setup import Setup

if TYPE_CHECKING:
    from guesstree.reading.logs import Log

MANY = "Many games"

Fields = Annotated[
    list[str] | None,
    Option(
        "--field",
        metavar="NAME=PATH",
        help="Where a game has its guesses, answer, colours or date, in JMESPath. Repeats.",
        rich_help_panel=MANY,
    ),
]
InvalidMoves = Annotated[
    str | None,
    Option(
        "--invalid",
        metavar="spend|skip",
        help="Whether a move that is no word used a turn, or was refused, as unlisted ones were.",
        rich_help_panel=MANY,
    ),
]
Jobs = Annotated[
    int | None, Option("--jobs", metavar="N", help="The worker processes.", rich_help_panel=MANY)
]


def opened_log(
    file: str, fields: list[str] | None, options: Options, content: bytes | None = None
) -> tuple["Log", Setup]:
    """Return a log, and the setup that its games suit. `content` is the file's, if that is read."""
    from guesstree.reading.fields import fields_of
    from guesstree.reading.sources import MOST_BYTES, load_log

    getters = fields_of(fields or [])
    if file == "-" and content is None:
        content = read_content(file, "log of games", MOST_BYTES)
    log = load_log(name_of(file), getters, options, note, content)
    typed, boards = _usual_game(log)
    return log, advisor_with_notes(replace(options, boards=options.boards or boards), typed).setup


def _usual_game(log: "Log") -> tuple[list[str], int | None]:
    """Return a word or a clue of the commonest length, and the commonest number of boards."""
    games = [entry for entry in log.entries if not isinstance(entry, str)]
    answers = [game.answer.split(",") for game in games if game.answer]
    openers = (game.moves[0] for game in games if game.moves)
    words = Counter(words[0] for words in answers) or Counter(
        f"{move.text}:{move.colours}" if "/" in move.colours else move.text for move in openers
    )
    lengths, boards = Counter(map(len, words.elements())), Counter(map(len, answers))
    usual = max(words, key=lambda word: (lengths[len(word)], words[word]), default="")
    return usual.split()[:1], max(boards, key=boards.__getitem__, default=None)


def note_faults(faults: Mapping[int, str], log: "Log", name: str, verb: str = "read") -> None:
    """Tell of the games that cannot be read, which come by their places. Refuse a log of those."""
    from guesstree.reading.moves import NO_GUESS

    causes = [f"{log.name_of(index)}: {cause}" for index, cause in sorted(faults.items())]
    if log.files:
        for cause in causes:
            note(cause)
    if len(faults) == len(log.entries):
        first = "" if log.files else f" The first is {causes[0]}"
        raise NoResult(f"no game of {printable(name)} can be {verb}.{first}", log.way_out)
    if log.files:
        return
    empty = [index for index, cause in faults.items() if cause == NO_GUESS]
    if empty:
        have = "has" if len(empty) == 1 else "have"
        note(f"{counted(len(empty), 'game')} {have} no guess. The first is game {min(empty)}.")
    if others := [cause for cause in causes if not cause.endswith(NO_GUESS)]:
        note(f"{counted(len(others), 'game')} cannot be {verb}. The first is {others[0]}")


def note_past_limit(games: int) -> None:
    note(
        f"{counted(games, 'game')} went on past the limit, after a move that is in no list. "
        "If the puzzle refused such moves, add --invalid skip."
    )
