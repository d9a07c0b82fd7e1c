"""`guesstree review --games` reviews a log of games, and sums it up."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise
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
from guesstree.reviewing.bulk import Bulk, review_log
from guesstree.reviewing.summary import Summary, TurnFigures, summary_of
from guesstree.rules.words import split_words

FORMAT = Format("reviews")

_MOST_BYTES = 1024 * MEGABYTE
_OUT_FORMATS = (".parquet", ".csv")
_TURNS_SHOWN = 12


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
        frame = review_log(Bulk(setup, exact), entries, work)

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
    summary = summary_of(frame, setup.loss_cost)
    if as_json:
        show_json(summary)
    else:
        print(_describe(summary, out))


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


def _describe(summary: Summary, out: Path | None) -> str:
    read = summary.games - summary.unreadable
    unfinished = read - summary.won - summary.lost
    sentences = [
        f"Of {counted(read, 'game')}: {summary.won:,} won, {summary.lost:,} lost"
        + (f", {unfinished:,} unfinished." if unfinished else "."),
        summary.account.text,
    ]
    lines = [wrapped(" ".join(filter(None, sentences))), "", *_by_turn(summary.turns)]
    flags = {
        "in none of the lists": summary.unlisted,
        "against the mode": summary.illegal,
        "with estimated figures": summary.estimated,
    }
    remarks = []
    if flagged := ", ".join(f"{count:,} {what}" for what, count in flags.items() if count):
        remarks.append(f"Guesses that are flagged: {flagged}.")
    if summary.widened:
        remarks.append(
            f"In {counted(summary.widened, 'game')} no answer fitted, so some turns were valued "
            "on a longer list."
        )
    if remarks:
        lines += ["", *map(wrapped, remarks)]
    if out:
        lines.append(f"Each turn has a row in {printable(str(out))}.")
    return "\n".join(lines)


def _by_turn(turns: list[TurnFigures]) -> list[str]:
    """Return a line for each of the first turns, and one for all the later ones."""
    parts = {str(turn.turn): [turn] for turn in turns[:_TURNS_SHOWN]}
    if later := turns[_TURNS_SHOWN:]:
        parts["later"] = later
    shares = [sum(turn.cost_share or 0 for turn in part) for part in parts.values()]
    # Rounding the running sum, and not each share, makes them add up to 100.
    edges = pairwise(round(100 * share) for share in accumulate(shares, initial=0))
    rows = [
        {
            "turn": name,
            "guesses": f"{sum(turn.played for turn in part):,}",
            "mean cost": "-" if part is later or part[0].cost is None else f"{part[0].cost:.3f}",
            "share of all cost": f"{end - start}%" if any(shares) else "-",
        }
        for (name, part), (start, end) in zip(parts.items(), edges, strict=True)
    ]
    return named_table(rows, left=[])
