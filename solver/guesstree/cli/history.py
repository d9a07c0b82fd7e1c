"""`guesstree history` shows how a player plays, and moves their games in and out."""

from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.cli.drawing import bar, cells, named_table, table
from guesstree.cli.flags import Json
from guesstree.cli.output import columns, note, show_json, styled, wrapped
from guesstree.cli.plotting import Plot, check_plot_format, plotting
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.errors import NoResult, counted, printable
from guesstree.files import is_stream
from guesstree.history.file import (
    History,
    changing_history,
    load_history,
    read_exported,
)
from guesstree.history.sums import GameRow, PuzzleTally, Tally, tally
from guesstree.reply import json_names
from guesstree.rules.alphabet import PLAIN

Export = Annotated[
    Path | None, Option("--export", metavar="FILE", help="Write the games to a file.")
]
Imports = Annotated[
    list[Path] | None,
    Option("--import", metavar="FILE", help="Add the games of an exported file. Repeats."),
]
Forget = Annotated[
    list[str] | None, Option("--forget", metavar="ID", help="Remove a game. Repeats.")
]
Last = Annotated[
    int, Option("--last", metavar="N", min=0, help="How many of the latest games to list.")
]

_NONE_YET = "`play`, `practice` and `review --keep` add a finished game."
_MONTHS_SHOWN = 12
_LONGEST_BAR = 24


def history(
    export: Export = None,
    imports: Imports = None,
    forget: Forget = None,
    last: Last = 10,
    plot: Plot = None,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """Your games: the streak, and what your choices and your luck have cost.

    The history stays on this machine. The page exports and imports the same file.

    Example: guesstree history --plot history.png
    """
    check_one_format(as_json, as_csv)
    check_plot_format(plot)
    if imports or forget:
        kept, done = _changed(imports or [], forget or [])
    else:
        kept, done = load_history(note), []
    figures = tally(kept.games)
    if export:
        History(line for line in kept.lines if line.content).save(export)
        done.append(f"Wrote {counted(len(figures.games), 'game')} to {printable(str(export))}.")
    if plot:
        _plot(figures, plot)

    if done and not (as_json or as_csv or (export and is_stream(export))):
        print("\n".join(done))
        return
    for message in done:
        note(message)
    if as_json:
        show_json(figures)
    elif as_csv:
        show_csv(list(json_names(GameRow)), (game.as_json().values() for game in figures.games))
    elif not done:
        print(describe_tally(figures, last))


def _changed(imports: list[Path], forget: list[str]) -> tuple[History, list[str]]:
    """Make all the changes or none. Return the history, and a sentence for each change."""
    done = []
    with changing_history(note) as kept:
        for path in imports:
            lines = read_exported(path, note)
            added = kept.add(lines)
            known = len(History(lines).games) - added
            others = f" The history already had {known:,}." if known > 0 else ""
            done.append(f"Added {counted(added, 'game')} from {printable(str(path))}.{others}")
        for game_id in dict.fromkeys(forget):
            game = kept.forget(game_id)
            done.append(f"Forgot the game of {game.date}: {_capitals(' '.join(game.guesses))}.")
    return kept, done


def _plot(figures: Tally, path: Path) -> None:
    if not figures.games:
        raise NoResult(f"the history has no game to plot. {_NONE_YET}")
    with plotting():
        from guesstree.history.chart import chart
        from guesstree.plots import save_plot
    save_plot(chart(figures), path)


def describe_tally(figures: Tally, last: int) -> str:
    if not figures.games:
        return wrapped(f"No games are kept yet. {_NONE_YET}")
    sections = [section for puzzle in figures.puzzles for section in _sections(puzzle)]
    if last:
        sections.append(_latest(figures.games[-last:], name_puzzles=len(figures.puzzles) > 1))
    return "\n\n".join(sections)


def _sections(puzzle: PuzzleTally) -> list[str]:
    mean = "" if puzzle.mean is None else f", in {puzzle.mean:.2f} guesses on average"
    luck = puzzle.luck_guesses or 0
    summary = (
        f"Played {puzzle.played:,} and won {puzzle.won:,}{mean}. "
        f"The streak is {puzzle.streak:,}, and the best was {puzzle.best_streak:,}. "
        f"In a game your choices cost {puzzle.cost:.2f} guesses, "
        f"and luck {'saved' if luck > 0 else 'cost'} {abs(luck):.2f}."
    )
    sections = [f"{styled(puzzle.title(), bold=True)}\n{wrapped(summary)}", _distributions(puzzle)]
    if len(puzzle.months) > 1:
        sections.append(_months(puzzle))
    if puzzle.costliest_turns:
        sections.append(_turns(puzzle))
    if puzzle.costliest_openers:
        sections.append(_openers(puzzle))
    return sections


def _distributions(puzzle: PuzzleTally) -> str:
    own, solver = puzzle.distribution, puzzle.solver_distribution
    most = max(*own.values(), *solver.values())
    width = max(1, min(_LONGEST_BAR, (columns() - 25) // 2))
    rows = [["guesses", "you", "", "solver", ""]]
    for result in own:
        drawn = [(f"{side[result]:,}", bar(side[result] / most, width)) for side in (own, solver)]
        rows.append([result, *drawn[0], *drawn[1]])
    lines = table(rows, ">><><")
    if unknown := puzzle.played - sum(solver.values()):
        games = counted(unknown, "game")
        lines.append(wrapped(f"The solver's side lacks {games} whose answer it does not know."))
    return "\n".join(lines)


def _months(puzzle: PuzzleTally) -> str:
    rows = [
        {
            "month": month.month,
            "played": f"{month.played:,}",
            "won": f"{month.won:,}",
            "mean": "-" if month.mean is None else f"{month.mean:.2f}",
            **_added(month.cost or 0, month.luck_guesses or 0),
        }
        for month in puzzle.months[-_MONTHS_SHOWN:]
    ]
    heading = "By month, with the guesses that choices and luck added to a game:"
    return "\n".join([wrapped(heading), *named_table(rows, left=["month"])])


def _turns(puzzle: PuzzleTally) -> str:
    rows = [
        {
            "game": turn.id,
            "date": turn.date,
            "turn": str(turn.turn),
            "guess": _capitals(turn.guess),
            "best": _capitals(turn.best or "-"),
            "cost": f"{turn.cost:.2f}",
        }
        for turn in puzzle.costliest_turns
    ]
    lines = named_table(rows, left=["game", "date", "guess", "best"])
    return "\n".join(["The turns that cost the most:", *lines])


def _openers(puzzle: PuzzleTally) -> str:
    rows = [
        {
            "opener": _capitals(opener.opener),
            "played": f"{opener.played:,}",
            "a game": f"{opener.cost / opener.played:.2f}",
            "in all": f"{opener.cost:.2f}",
        }
        for opener in puzzle.costliest_openers
    ]
    return "\n".join(["The openers that cost the most:", *named_table(rows, left=["opener"])])


def _latest(games: list[GameRow], name_puzzles: bool) -> str:
    def row(game: GameRow) -> dict[str, str]:
        first, *others = _capitals(game.answer or "?").split(",")
        puzzle = f"{'practice, ' if game.practice else ''}{game.puzzle}"
        return {
            "game": game.id,
            "date": game.date,
            "answer": f"{first}…" if others else first,
            "took": str(len(game.guesses)) if game.solved else "lost",
            **_added(game.cost, game.luck_guesses),
            **({"puzzle": puzzle} if name_puzzles else {}),
        }

    lines = named_table(list(map(row, games)), left=["game", "date", "answer", "puzzle"])
    if name_puzzles and max(map(cells, lines)) > columns():
        return _latest(games, name_puzzles=False)
    heading = "The latest games. `guesstree review --game ID` opens one:"
    return "\n".join([wrapped(heading), *lines])


def _added(cost: float, luck_guesses: float) -> dict[str, str]:
    """Return the columns for what choices and luck added, where good luck has a minus."""
    return {"choices": f"{cost:+z.2f}", "luck": f"{-luck_guesses:+z.2f}"}


def _capitals(words: str) -> str:
    return PLAIN.capitals(words)
