"""`guesstree rank` and `guesstree explain`: how guesses split the words that are left."""

import textwrap
from typing import Annotated

from typer import Argument, Option

from guesstree.advice.advisor import Advisor
from guesstree.advice.options import Options
from guesstree.advice.reports import FEW, Ranking
from guesstree.cli.drawing import HighContrast, cells, split_table, tiles
from guesstree.cli.options import EVERY_OPTION, ClueArguments, Json, advisor_for, takes
from guesstree.cli.output import (
    columns,
    note,
    show_json,
    styled,
    widening_notice,
    words_left,
    wrapped,
)
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.errors import counted
from guesstree.ranking.report import Split
from guesstree.ranking.strategies import STRATEGIES
from guesstree.rules.clues import Clue, clue_for
from guesstree.rules.modes import why_illegal
from guesstree.rules.words import capitals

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
    advisor = advisor_for(options, clues or ())
    ranking = advisor.rank(clues or (), top)
    if as_json:
        show_json(ranking.as_json())
    elif as_csv:
        _show_csv(ranking)
    elif ranking.splits:
        print(_describe(ranking, advisor))
    else:
        print(f"Solved: the answer is {capitals(ranking.candidates[0], advisor.game.dotless)}.")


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
    advisor = advisor_for(options, words)
    clues, dotless = advisor.clues(after or ()), advisor.game.dotless
    ranking = advisor.explain(words, clues)
    for split in ranking.splits:
        if rule := why_illegal(split.word, clues, advisor.game.mode, dotless):
            note(f"{capitals(split.word, dotless)} is illegal in {advisor.game.mode} mode: {rule}.")
    if as_json:
        show_json(ranking.as_json("splits"))
    elif as_csv:
        _show_csv(ranking)
    else:
        print(_describe(ranking, advisor))
        for split in ranking.splits if ranking.remaining <= _LISTED else ():
            print("\n" + _describe_groups(split, ranking.candidates, dotless, high_contrast))


def _describe(ranking: Ranking, advisor: Advisor) -> str:
    """The position, the ranking in force, and the table."""
    strategy = STRATEGIES[ranking.strategy]
    order = f"Ranked by {strategy.name}: {strategy.summary}."
    if ranking.remaining <= 2:
        order = "With so few left, a possible answer comes first."
    elif strategy.name != advisor.strategy.name:
        order = f"With this many left, {advisor.strategy.name} ranks by {strategy.name}."
    lines = [widening_notice(ranking.widened_to)] if ranking.widened_to else []
    lines += [words_left(ranking.candidates), wrapped(order), ""]
    return "\n".join([*lines, split_table(ranking.splits, advisor.game.dotless)])


def _describe_groups(
    split: Split, candidates: tuple[str, ...], dotless: bool, high_contrast: bool
) -> str:
    """Each pattern that the word can show, with the words that it leaves; largest first."""
    groups: dict[Clue, list[str]] = {}
    for candidate in candidates:
        groups.setdefault(clue_for(split.word, candidate), []).append(candidate)
    word = styled(capitals(split.word, dotless), bold=True)
    lines = [f"{word} makes {counted(split.groups, 'group')}:"]
    for clue in sorted(groups, key=lambda clue: (-len(groups[clue]), clue)):
        row = f"  {tiles(clue, dotless, high_contrast)}  "
        members = textwrap.wrap(", ".join(groups[clue]), max(columns() - cells(row), 12))
        lines.append(row + ("\n" + " " * cells(row)).join(members))
    return "\n".join(lines)


def _show_csv(ranking: Ranking) -> None:
    if ranking.widened_to:
        note(widening_notice(ranking.widened_to))
    rows = (
        (split.as_json() | {"sizes": " ".join(map(str, split.sizes))}).values()
        for split in ranking.splits
    )
    show_csv(Split._fields, rows)
