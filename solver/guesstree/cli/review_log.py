"""`guesstree review --games` reviews a log of games, and sums it up."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import polars as pl

from guesstree.cli.drawing import named_table
from guesstree.cli.flags import advisor_with_notes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.cli.reading import name_of, read_content
from guesstree.cli.spreadsheet import csv_text
from guesstree.cli.working import working
from guesstree.errors import NoResult, counted, printable, unknown
from guesstree.files import MEGABYTE, check_writable, replacing, write_text
from guesstree.formats import Format
from guesstree.play.options import Options
from guesstree.reading.logs import Entry, read_log
from guesstree.reply import Reply
from guesstree.reviewing.bulk import review_log
from guesstree.reviewing.review import for_least_value
from guesstree.reviewing.reviewer import Reviewer
from guesstree.rules.words import split_words

FORMAT = Format("reviews")

_MOST_BYTES = 1024 * MEGABYTE
_OUT_FORMATS = (".parquet", ".csv")
_TURNS_SHOWN = 12


class TurnFigures(Reply):
    turn: int
    played: int
    cost: float | None
    """The mean cost of the guesses on this turn."""
    luck_guesses: float | None


class Summary(Reply):
    games: int
    unreadable: int
    won: int
    lost: int
    mean: float | None
    """The mean guesses of the games won."""
    par: float | None
    cost: float | None
    """The mean cost of a game's choices."""
    luck_guesses: float | None
    estimated: int
    """How many guesses have estimated figures."""
    unlisted: int
    illegal: int
    turns: list[TurnFigures]


def review_games(
    options: Options, file: str, out: Path | None, jobs: int | None, exact: bool, as_json: bool
) -> None:
    if out and out.suffix.lower() not in _OUT_FORMATS:
        raise unknown("format", out.suffix or out.name, _OUT_FORMATS)
    entries = read_log(read_content(file, "log of games", _MOST_BYTES), name_of(file), note)
    typed, boards = _usual_game(entries)
    setup = advisor_with_notes(replace(options, boards=options.boards or boards), typed).setup
    if out:
        check_writable(out)
    with working(None, jobs) as work:
        frame = review_log(Reviewer(for_least_value(setup), exact), entries, work)

    faults = frame.filter(pl.col("error").is_not_null())
    first_fault = (
        "game {}: {}".format(*faults.select("game", "error").row(0)) if len(faults) else ""
    )
    if len(faults) == len(entries):
        raise NoResult(f"no game of {name_of(file)} can be read. The first is {first_fault}")
    if first_fault:
        note(f"{counted(len(faults), 'game')} cannot be read. The first is {first_fault}")
    if out:
        _write(frame, out)
    if as_json:
        show_json(_summary(frame))
    else:
        print(_describe(_summary(frame), out))


def _usual_game(entries: list[Entry]) -> tuple[list[str], int | None]:
    """Return the commonest opener of the commonest length, and the commonest number of boards."""
    games = [entry for entry in entries if not isinstance(entry, str)]
    openers = Counter(str(guesses[0]) for guesses, _ in games if guesses and type(guesses) is list)
    lengths = Counter(map(len, openers.elements()))
    boards = Counter(len(answer) for _, answer in games if answer and type(answer) is list)
    usual = max(openers, key=lambda word: (lengths[len(word)], openers[word]), default="")
    return split_words([usual]), max(boards, key=boards.__getitem__, default=None)


def _write(frame: pl.DataFrame, out: Path) -> None:
    if out.suffix.lower() == ".csv":
        write_text(out, csv_text(frame.columns, frame.iter_rows()))
        return
    import pyarrow.parquet as pq

    with replacing(out) as scratch, scratch.open("wb") as file:
        pq.write_table(frame.to_arrow().replace_schema_metadata(FORMAT.metadata()), file)


def _summary(frame: pl.DataFrame) -> Summary:
    turns, sums = frame.filter(pl.col("error").is_null()), pl.col("cost", "luck_guesses").sum()
    games = turns.group_by("game").agg(sums, pl.col("outcome", "value").first(), pl.len())
    won = games.filter(pl.col("outcome") == "solved")
    by_turn = turns.group_by("turn").agg(pl.len(), pl.col("cost", "luck_guesses").mean())
    par, cost, luck = games.select(pl.col("value", "cost", "luck_guesses").mean().round(9)).row(0)
    return Summary(
        games=frame["game"].n_unique(),
        unreadable=len(frame) - len(turns),
        won=len(won),
        lost=len(games.filter(pl.col("outcome") == "lost")),
        mean=won.select(pl.col("len").mean()).item(),
        par=par,
        cost=cost,
        luck_guesses=luck,
        estimated=len(turns.filter("estimated")),
        unlisted=len(turns.filter(listed=False)),
        illegal=len(turns.filter(legal=False)),
        turns=[TurnFigures(*row) for row in by_turn.sort("turn").iter_rows()],
    )


def _describe(summary: Summary, out: Path | None) -> str:
    read, luck = summary.games - summary.unreadable, summary.luck_guesses or 0
    mean = "" if summary.mean is None else f", in {summary.mean:.3f} guesses on average"
    unfinished = read - summary.won - summary.lost
    sentences = [
        f"Of {counted(read, 'game')}, {summary.won:,} were won{mean}, and {summary.lost:,} lost.",
        f"{unfinished:,} did not finish." if unfinished else "",
        f"Par was {summary.par:.3f}, the choices cost {summary.cost:.3f} a game, and luck "
        f"{'saved' if luck > 0 else 'cost'} {abs(luck):.3f}.",
    ]
    rows = [
        {
            "turn": str(turn.turn),
            "guesses": f"{turn.played:,}",
            "mean cost": "-" if turn.cost is None else f"{turn.cost:.3f}",
            "share of all cost": f"{(turn.cost or 0) * turn.played / (read * summary.cost):.0%}"
            if summary.cost
            else "-",
        }
        for turn in summary.turns[:_TURNS_SHOWN]
    ]
    flags = {
        "in none of the lists": summary.unlisted,
        "against the mode": summary.illegal,
        "with estimated figures": summary.estimated,
    }
    flagged = ", ".join(f"{count:,} {what}" for what, count in flags.items() if count)
    lines = [wrapped(" ".join(filter(None, sentences))), "", *named_table(rows, left=[])]
    if flagged:
        lines += ["", wrapped(f"Guesses that are flagged: {flagged}.")]
    if out:
        lines.append(f"Each turn has a row in {printable(str(out))}.")
    return "\n".join(lines)
