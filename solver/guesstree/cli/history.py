"""`guesstree history` shows how a player plays, and moves their games in and out."""

from contextlib import nullcontext
from os.path import realpath
from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.cli.drawing import bar, cells, named_table, table
from guesstree.cli.flags import EVERY_OPTION, Json, takes
from guesstree.cli.history_import import read_import
from guesstree.cli.logs import Fields, InvalidMoves, Jobs
from guesstree.cli.output import columns, note, show_json, styled, wrapped
from guesstree.cli.plotting import Plot, check_plot_format, plotting
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.errors import BadInput, NoResult, counted, printable
from guesstree.files import check_writable, is_stream, updating, write_together
from guesstree.history.exports import export_for
from guesstree.history.file import History, described, history_file, load_history
from guesstree.history.sums import GameRow, PuzzleSums, Sums, Totals, sums_of
from guesstree.play.options import Options
from guesstree.reading.dates import day_played
from guesstree.reply import json_names
from guesstree.rules.alphabet import PLAIN

Export = Annotated[
    Path | None,
    Option("--export", metavar="FILE", help="Write the games to a file, which loses none it has."),
]
Imports = Annotated[
    list[str] | None,
    Option(
        "--import",
        metavar="FILE",
        help="Add the games of an export, a log or a folder of pictures. Repeats.",
    ),
]
Forget = Annotated[
    list[str] | None, Option("--forget", metavar="ID", help="Remove a game. Repeats.")
]
Dates = Annotated[
    list[str] | None,
    Option("--date", metavar="ID=DAY", help="Mend a game's date, as in ID=2026-03-10. Repeats."),
]
Last = Annotated[
    int, Option("--last", metavar="N", min=0, help="How many of the latest games to list.")
]

_NONE_YET = "`play`, `practice` and `review --keep` add a finished game."
_MONTHS_SHOWN = 12
_LONGEST_BAR = 24


@takes(*EVERY_OPTION, "adversary")
def history(
    options: Options,
    export: Export = None,
    imports: Imports = None,
    forget: Forget = None,
    dates: Dates = None,
    last: Last = 10,
    plot: Plot = None,
    fields: Fields = None,
    invalid: InvalidMoves = None,
    jobs: Jobs = None,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """Your games: the streak, and what your choices and your luck have cost.

    The history stays on this machine. The page exports and imports the same file.

    Example: guesstree history --plot history.png
    """
    check_one_format(as_json, as_csv)
    check_plot_format(plot)
    _check_apart([history_file(), *filter(None, [export, plot])])
    if not imports and (options.given() or fields or invalid or jobs is not None):
        raise BadInput("the options of a game or a log are for --import. Leave them out.")
    # Reviews take a while, so they are made before the history is locked.
    additions = [read_import(file, options, fields, invalid, jobs) for file in imports or []]
    with updating(history_file()) if imports or forget or dates else nullcontext():
        games = load_history(note)
        done = [add_to(games) for add_to in additions]
        done += [_move(games, given) for given in dates or []]
        done += [_forget(games, game_id) for game_id in dict.fromkeys(forget or [])]
        sums = sums_of(games.games)
        contents = {history_file(): bytes(games)} if done else {}
        if export:
            check_writable(export)
            exported = export_for(export, games)
            contents[export] = bytes(exported)
            done.append(_describe_export(export, exported, len(sums.games)))
        if plot:
            contents[plot] = _picture(sums, plot)
        write_together(dict(reversed(contents.items())))  # so the history is the last to change

    if done and not (as_json or as_csv or (export and is_stream(export))):
        print("\n".join(done))
        return
    for message in done:
        note(message)
    if as_json:
        show_json(sums)
    elif as_csv:
        names = [name for name in json_names(GameRow) if name != "rounded"]
        show_csv(names, ([getattr(game, name) for name in names] for game in sums.games))
    elif not done:
        print(_describe(sums, last))


def _check_apart(paths: list[Path]) -> None:
    places = list(map(realpath, paths))
    for number, path in enumerate(paths):
        if places[number] in places[:number]:
            raise BadInput(
                f"writing {printable(str(path))} would replace the history or its export. "
                "Choose another path."
            )


def _move(games: History, given: str) -> str:
    game_id, _, day = given.rpartition("=")
    if not game_id:
        raise BadInput("--date takes a game's id and its day. Write them as ID=2026-03-10.")
    before = games.game(game_id)
    kept = games.move(game_id, day_played(day))
    doubled = any(game.id != game_id for game in kept.replaced)
    merged = " That day had the same game, so the two are now one." if doubled else ""
    return f"Moved {described(before)}, to {kept.game.date}.{merged}"


def _forget(games: History, game_id: str) -> str:
    return f"Forgot {described(games.forget(game_id))}."


def _describe_export(path: Path, exported: History, written: int) -> str:
    others = {
        "other game": len(exported.games) - written,
        "unreadable line": sum(line.content is None for line in exported.lines),
    }
    left = " and ".join(counted(count, noun) for noun, count in others.items() if count)
    wrote = f"Wrote {counted(written, 'game')} to {printable(str(path))}"
    return f"{wrote}, beside the {left} that it had." if left else f"{wrote}."


def _picture(sums: Sums, path: Path) -> bytes:
    if not sums.games:
        raise NoResult(f"the history has no game to plot. {_NONE_YET}")
    with plotting():
        from guesstree.history.chart import chart
        from guesstree.plots import picture_of
    return picture_of(chart(sums), path.suffix)


def _describe(sums: Sums, last: int) -> str:
    if not sums.games:
        return wrapped(f"No games are kept yet. {_NONE_YET}")
    sections = [section for puzzle in sums.puzzles for section in _sections(puzzle)]
    if last:
        sections.append(_latest(sums.games[-last:], name_puzzles=len(sums.puzzles) > 1))
    return "\n\n".join(sections)


def _sections(puzzle: PuzzleSums) -> list[str]:
    played = (
        f"Played {puzzle.played:,} and won {puzzle.won:,}. "
        f"The streak is {puzzle.streak:,}, and the best was {puzzle.best_streak:,}."
    )
    summary = [styled(puzzle.title, bold=True), wrapped(played), wrapped(puzzle.account.text)]
    sections = ["\n".join(summary), _distributions(puzzle)]
    if len(puzzle.months) > 1:
        sections.append(_months(puzzle))
    if puzzle.costliest_turns:
        sections.append(_turns(puzzle))
    if puzzle.costliest_openers:
        sections.append(_openers(puzzle))
    return sections


def _distributions(puzzle: PuzzleSums) -> str:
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


def _months(puzzle: PuzzleSums) -> str:
    rows = [
        {
            "month": month.month,
            "played": f"{month.played:,}",
            "won": f"{month.won:,}",
            **_of_wins(month),
        }
        for month in puzzle.months[-_MONTHS_SHOWN:]
    ]
    heading = "By month, with the guesses that choices and luck added to a win:"
    return "\n".join([wrapped(heading), *named_table(rows, left=["month"])])


def _of_wins(totals: Totals) -> dict[str, str]:
    if (wins := totals.account.rounded_wins) is None:
        return {"mean": "-", "choices": "-", "luck": "-"}
    return {"mean": f"{wins.guesses:.2f}", **_added(wins.cost, wins.luck_guesses, digits=2)}


def _turns(puzzle: PuzzleSums) -> str:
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


def _openers(puzzle: PuzzleSums) -> str:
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
            **_added(**game.rounded, digits=1),
            **({"puzzle": puzzle} if name_puzzles else {}),
        }

    lines = named_table(list(map(row, games)), left=["game", "date", "answer", "puzzle"])
    if name_puzzles and max(map(cells, lines)) > columns():
        return _latest(games, name_puzzles=False)
    heading = "The latest games. `guesstree review --game ID` opens one:"
    return "\n".join([wrapped(heading), *lines])


def _added(cost: float, luck_guesses: float, digits: int) -> dict[str, str]:
    """Return the columns for what choices and luck added, where good luck has a minus."""
    return {"choices": f"{cost:+z.{digits}f}", "luck": f"{-luck_guesses:+z.{digits}f}"}


def _capitals(words: str) -> str:
    return PLAIN.capitals(words)
