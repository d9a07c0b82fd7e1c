"""`guesstree rank` and `guesstree explain` show how guesses split the words that are left."""

import textwrap
from typing import Annotated

from typer import Argument, Option

from guesstree.cli.drawing import HighContrast, cells, split_table, tiles
from guesstree.cli.flags import EVERY_OPTION, ClueArguments, Json, advisor_with_notes, takes
from guesstree.cli.output import (
    columns,
    in_order,
    note,
    show_json,
    styled,
    widening_notice,
    wrapped,
)
from guesstree.cli.situation import solution, warn_of_wait, words_left
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.engine.splits import Split, TotalledSplit
from guesstree.engine.strategies import STRATEGIES, Strategy
from guesstree.errors import counted
from guesstree.play.advisor import Advisor
from guesstree.play.options import Options
from guesstree.play.reports import FEW, Splits
from guesstree.reply import json_names
from guesstree.rules.boards import AnyPosition, Boards
from guesstree.rules.position import Position

#: With this many words left or fewer, `explain` lists the words of each group.
_LISTED = 2 * FEW


@takes(*EVERY_OPTION)
def rank(
    options: Options,
    clues: ClueArguments = None,
    top: Annotated[int, Option(metavar="N", help="How many guesses to show.")] = 10,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """The best guesses, with their splits.

    Example: guesstree rank slate:bygbb --top 5 --strategy words-left
    """
    check_one_format(as_json, as_csv)
    advisor = advisor_with_notes(options, clues or ())
    position = advisor.position(clues or ())
    warn_of_wait(position)
    _show(advisor.rank(position, top), position, advisor, as_json, as_csv)


@takes(*EVERY_OPTION)
def explain(
    options: Options,
    words: Annotated[
        list[str], Argument(metavar="WORD...", help="Any words, in the lists or not.")
    ],
    after: Annotated[
        list[str] | None,
        Option(metavar="CLUE", help="A clue so far, as slate:bygbb. Repeat it for each clue."),
    ] = None,
    high_contrast: HighContrast = False,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """The splits of some words, side by side.

    Example: guesstree explain blimp match --after catch:bgggg
    """
    check_one_format(as_json, as_csv)
    advisor = advisor_with_notes(options, [*(after or ()), *words])
    game, position = advisor.game, advisor.position(after or ())
    warn_of_wait(position)
    explained = advisor.explain(words, position)
    for split in explained.splits:
        if rule := advisor.why_illegal(split.word, position.clues):
            note(f"{game.alphabet.capitals(split.word)} is illegal in {game.mode} mode: {rule}.")
    _show(explained, position, advisor, as_json, as_csv)
    if (
        not (as_json or as_csv)
        and explained.remaining <= _LISTED
        and isinstance(position, Position)
    ):
        for split in explained.splits:
            print("\n" + _describe_groups(split.word, position, high_contrast))


def _show(
    reply: Splits, position: AnyPosition, advisor: Advisor, as_json: bool, as_csv: bool
) -> None:
    wider = advisor.widened_to(position)
    if as_json:
        show_json(reply)
    elif as_csv:
        if wider:
            note(widening_notice(wider))
        heading = json_names(type(reply.splits[0]) if reply.splits else Split)
        show_csv(list(heading), (split.as_json().values() for split in reply.splits))
    elif position.solved:
        print(solution(position))
    else:
        lines = [widening_notice(wider)] if wider else []
        order = _order_in(position, advisor)
        if isinstance(position, Position):
            order += _where_unproved(reply.splits, _in_force(position, advisor))
        lines += [words_left(position), wrapped(order), ""]
        print("\n".join([*lines, split_table(reply.splits, advisor.game)]))
        totalled = (split for split in reply.splits if isinstance(split, TotalledSplit))
        if any(split.win_chance not in (None, 1) for split in totalled):
            print(wrapped(_in_force(position, advisor).loss_text))


def _in_force(position: AnyPosition, advisor: Advisor) -> Strategy:
    return advisor.strategy.in_force(len(position.candidates), position.turns_left)


def _order_in(position: AnyPosition, advisor: Advisor) -> str:
    if isinstance(position, Boards):
        summed = f"Ranked by {advisor.strategy.name}, added up over the boards."
        return (
            "Ranked by the guesses still to play; ~ marks an estimate."
            if advisor.mover.proves
            else summed
        )
    strategy = _in_force(position, advisor)
    if strategy.summary != STRATEGIES[strategy.name].summary:
        return f"{strategy.summary.capitalize()} comes first."
    if strategy.name != advisor.strategy.name:
        return f"From here, {advisor.strategy.name} ranks by {strategy.name}."
    return f"Ranked by {strategy.name}: {strategy.summary}."


def _where_unproved(splits: list[Split], strategy: Strategy) -> str:
    """Say how a search within a limit orders the guesses that it has no exact figures for."""
    totalled = [split for split in splits if isinstance(split, TotalledSplit)]
    if not strategy.makes_do or all(split.total is not None for split in totalled):
        return ""
    words = " Its move comes first."
    if any(split.estimated for split in totalled):
        words += " ~ marks an estimate."
    if any(split.mean is None for split in totalled):
        words += " Guesses with no mean come last, by their bits."
    return words


def _describe_groups(guess: str, position: Position, high_contrast: bool) -> str:
    """List each pattern that the word can show, with the words that it leaves, largest first."""
    groups, alphabet = position.split(guess), position.game.alphabet
    lines = [
        f"{styled(alphabet.capitals(guess), bold=True)} makes {counted(len(groups), 'group')}:"
    ]
    for clue, group in groups.items():
        row = f"  {tiles(clue, high_contrast)}  "
        members = textwrap.wrap(", ".join(group.candidates), max(columns() - cells(row), 12))
        lines.append(row + in_order(("\n" + " " * cells(row)).join(members)))
    return "\n".join(lines)
