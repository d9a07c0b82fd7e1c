"""Review the games of a log for the history, each under the day on which it was played."""

import datetime
import json
import time
from functools import partial
from typing import Any, NamedTuple

from guesstree.building.work import Work
from guesstree.errors import BadInput, GuesstreeError, as_flag, quoted
from guesstree.history.lines import NO_COLOURS, Line, TurnFigures, line_of_review
from guesstree.play.setup import Setup
from guesstree.reading.dates import days_in, is_to_come
from guesstree.reading.logs import Entry, Log, LoggedGame
from guesstree.reading.moves import Invalid
from guesstree.reviewing.bulk import Batch, Bulk, Graded, cell_text, in_batches
from guesstree.reviewing.grades import Review
from guesstree.reviewing.history import played_with
from guesstree.rules.feedback import Feedback
from guesstree.rules.game import digest

_OF_REVIEW = "puzzle", "answer", "solved", "par", "cost", "luck_guesses", "max_guesses"


class PastGames(NamedTuple):
    #: The games in the order of the log, after any line of their lists.
    lines: list[Line]
    #: Why each of the other games cannot be kept, by its place in the log.
    faults: dict[int, str]
    #: How many games went on past the limit, after a move that a puzzle may have refused.
    past_limit: int


def past_games(log: Log, setup: Setup, rule: Invalid, work: Work) -> PastGames:
    """Return the lines of a log's finished games. A game gets the same id each time."""
    days, today = days_in(set(log.dates)), datetime.date.today().isoformat()
    dated = zip(log.entries, log.dates, strict=False)
    entries = [_if_dated(entry, date, days.get(date)) for entry, date in dated] or log.entries
    (lists, shared), now = played_with(setup), time.time_ns() // 1_000_000 - len(entries)
    practice = log.columns.get("practice")  # as `history --csv` writes it
    lines, faults, past_limit = dict[int, Line](), dict[int, str](), 0
    for batch in in_batches(partial(_reviews, Bulk(setup), rule), entries, work):
        for index, review in batch:
            if isinstance(review, str):
                faults[index] = review
                continue
            day = days[log.dates[index]] if log.dates else ""
            is_assumed = not day or index in log.assumed
            past_limit += review["is_late"]
            line = line_of_review(
                review,
                id=_id_of(log.entries[index], "" if is_assumed else day, setup.game.feedback),
                date=day or today,
                date_assumed=is_assumed,
                kept_at=now + index,
                practice=practice is not None and cell_text(practice[index]) == "true",
                **shared,
            )
            if line.content:
                lines[index] = line
            else:
                faults[index] = "it is past the limits of a history."
    return PastGames(
        [*filter(None, [lists]), *map(lines.__getitem__, sorted(lines))], faults, past_limit
    )


def _id_of(entry: Entry, day: str, rule: Feedback) -> str:
    """Return an id from the game as the log has it, which stays when the kept game is mended."""
    assert isinstance(entry, LoggedGame)
    moves = [f"{move.text}:{move.colours}".lower() for move in entry.moves]
    logged = json.dumps([day, (entry.answer or "").lower(), moves])
    return digest([logged, *rule.stamp.values()])[:12]


def _if_dated(entry: Entry, date: str, day: str | None) -> Entry:
    """Return a game, unless it has no day in a log that gives them."""
    if isinstance(entry, str) or not entry.moves or (day and not is_to_come(day)):
        return entry
    if day:
        return f"its day, {day}, has not come yet. Check the date."
    cause = f"{quoted(date)} does not name one day." if date else "it has no date."
    return f"{cause} Write the date with the year first, as in 2026-03-10."


def _reviews(bulk: Bulk, rule: Invalid, games: Batch) -> list[tuple[int, dict[str, Any] | str]]:
    """Return what a history needs of each game's review, or else why it cannot be kept."""
    reviews: list[tuple[int, dict[str, Any] | str]] = []
    for index, entry in games:
        try:
            reviews.append((index, _review(bulk.graded(entry, rule), bulk)))
        except GuesstreeError as fault:
            reviews.append((index, fault.worded(as_flag)))
    return reviews


def _review(game: Graded, bulk: Bulk) -> dict[str, Any]:
    setup = game.solver.setup
    review = Review(setup.game, tuple(game.turns), game.answer, setup.loss_cost)
    if review.outcome == "unfinished":
        raise BadInput("it was neither won nor lost.")
    turns = [
        {name: getattr(turn, name) for name in ("guess", *TurnFigures._fields)}
        for turn in game.turns
    ]
    for number, text in game.invalid.items():
        turns[number] |= {"guess": text.replace("\ufffd", "?") or "-", "pattern": NO_COLOURS}
    is_late = len(turns) > review.max_guesses and not all(setup.lists(t.guess) for t in game.turns)
    own = {"turns": turns, "solver_game": bulk.solver_game(game), "is_late": is_late}
    return {name: getattr(review, name) for name in _OF_REVIEW} | own
