"""`guesstree review --games` reviews a log of games, and sums it up."""

from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import polars as pl

from guesstree.cli.drawing import named_table
from guesstree.cli.logs import note_faults, note_past_limit, opened_log
from guesstree.cli.output import note, show_json, wrapped
from guesstree.cli.reading import name_of
from guesstree.cli.spreadsheet import csv_text
from guesstree.cli.working import working
from guesstree.errors import BadInput, NoResult, counted, printable, quoted, some_of, unknown
from guesstree.files import check_writable, replacing, write_text
from guesstree.formats import Format
from guesstree.play.options import Options
from guesstree.reading.headings import usual_name
from guesstree.reading.logs import Log, LoggedGame
from guesstree.reading.moves import Invalid, invalid_named
from guesstree.reviewing.bulk import Bulk, cell_text, review_log, with_columns
from guesstree.reviewing.summary import Summary, TurnFigures, summaries_by, summary_of
from guesstree.rules.feedback import Feedback

FORMAT = Format("reviews")

_OUT_FORMATS = (".parquet", ".csv")
_TURNS_SHOWN, _COLUMNS_SHOWN = 12, 12
_MOST_VALUES = 20_000


class Asked(NamedTuple):
    """The options of `review` that are for a log."""

    fields: list[str] | None
    invalid: str | None
    by: str | None
    out: Path | None
    jobs: int | None


def review_games(options: Options, file: str, asked: Asked, exact: bool, as_json: bool) -> None:
    out, rule = asked.out, invalid_named(asked.invalid)
    if out and out.suffix.lower() not in _OUT_FORMATS:
        raise unknown("format", out.suffix or out.name, _OUT_FORMATS)
    log, setup = opened_log(file, asked.fields, options)
    values = None if asked.by is None else _values_of(asked.by, log)
    if out:
        check_writable(out)
    with working(None, asked.jobs) as work:
        frame = review_log(Bulk(setup, exact), log, rule, work)

    faults = frame.filter(pl.col("error").is_not_null()).select("game", "error")
    note_faults(dict(faults.iter_rows()), log, name_of(file))
    if rule == Invalid.SPEND:
        _note_invalid(frame, setup.game.max_guesses, name_of(file))
    if out:
        _write(with_columns(frame, log.columns), out, setup.game.feedback)
    summary = summary_of(frame, setup.loss_cost)
    by = {} if values is None else summaries_by(frame, values, setup.loss_cost)
    if as_json:
        each = {"by": {value: own.as_json() for value, own in by.items()}} if by else {}
        show_json(summary.as_json() | each)
    else:
        print(_describe(summary, _compared(asked.by or "", by), out))


def _values_of(column: str, log: Log) -> list[str]:
    """Return what each game has in a column of the log."""
    answers = [own.answer if isinstance(own, LoggedGame) else None for own in log.entries]
    columns = {**log.columns, "answer": answers}
    alike = [name for name in columns if usual_name(name) == usual_name(column)]
    if not alike:
        names = some_of(list(map(quoted, columns)), _COLUMNS_SHOWN)
        raise BadInput(f"the log has no short column {quoted(column)}. Choose from {names}.")
    cells = columns[column if column in alike else alike[0]]
    values = ["" if cell is None else cell_text(cell) for cell in cells]
    if len(set(values)) > _MOST_VALUES:
        raise BadInput(
            f"{quoted(column)} has over {_MOST_VALUES:,} values. Write the turns with --out, and "
            "group them there."
        )
    return values


def _note_invalid(frame: pl.DataFrame, max_guesses: int, name: str) -> None:
    """Name the first invalid move, and any sign that the puzzle had refused some moves."""
    if len(invalid := frame.filter(valid=False)):
        game, move = invalid.select("game", "guess").row(0)
        first = f"The first is {quoted(move)}, in game {game}."
        if not frame["valid"].any():
            raise NoResult(
                f"no move of {name} is a word of the game's length. {first}",
                "Check {length}, or name the words with {field:guesses=PATH}.",
            )
        note(f"{counted(len(invalid), 'invalid move')} used a turn and told nothing. {first}")
    late = frame.filter(pl.col("turn") == max_guesses + 1)
    if len(late := late.join(frame.filter(listed=False), "game", "semi")):
        note_past_limit(len(late))


def _write(frame: pl.DataFrame, out: Path, rule: Feedback) -> None:
    if out.suffix.lower() == ".csv":
        write_text(out, csv_text(frame.columns, frame.iter_rows()))
        return
    import pyarrow.parquet as pq

    with replacing(out) as scratch, scratch.open("wb") as file:
        stamp = FORMAT.metadata(**rule.stamp)
        pq.write_table(frame.to_arrow().replace_schema_metadata(stamp), file)


def _describe(summary: Summary, compared: list[str], out: Path | None) -> str:
    read = summary.games - summary.unreadable
    unfinished = read - summary.won - summary.lost
    sentences = [
        f"Of {counted(read, 'game')}: {summary.won:,} won, {summary.lost:,} lost"
        + (f", {unfinished:,} unfinished." if unfinished else "."),
        summary.account.text,
    ]
    lines = [wrapped(" ".join(filter(None, sentences))), "", *_by_turn(summary.turns)]
    lines += compared
    flags = {
        "invalid": summary.invalid,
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


def _compared(column: str, by: dict[str, Summary]) -> list[str]:
    """Return a line for each value of a column, with the least costly choices first."""
    if not by:
        return []
    heading = f"by {printable(column)}"
    has_invalid = any(own.invalid for own in by.values())
    has_unread = any(own.unreadable for own in by.values())

    def row(value: str, own: Summary) -> dict[str, str]:
        added_by_luck = None if own.luck_guesses is None else -own.luck_guesses
        figures = {"mean": own.mean, "choices": own.cost, "luck": added_by_luck}
        return {
            heading: printable(value) or "(none)",
            "games": f"{own.games - own.unreadable:,}",
            "won": f"{own.won:,}",
            **{
                name: "-" if figure is None else f"{figure:{'' if name == 'mean' else '+'}z.3f}"
                for name, figure in figures.items()
            },
            **({"invalid": f"{own.invalid:,}"} if has_invalid else {}),
            **({"unread": f"{own.unreadable:,}"} if has_unread else {}),
        }

    ranked = sorted(by.items(), key=lambda pair: (pair[1].cost is None, pair[1].cost or 0))
    key = "The mean guesses of a win, and the guesses that choices and luck added to a game:"
    return ["", wrapped(key), *named_table([row(*pair) for pair in ranked], left=[heading])]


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
