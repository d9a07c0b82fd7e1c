"""`guesstree difficulty` helps a puzzle's author to pick fair answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from typer import Option

from guesstree.building import difficulty as measuring
from guesstree.building.difficulty import AnswerDifficulty, Difficulty
from guesstree.cli.drawing import named_table
from guesstree.cli.flags import GAME, STRATEGY, Json, takes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.cli.spreadsheet import Csv, check_one_format, show_csv
from guesstree.cli.working import Jobs, Scheduler, working
from guesstree.engine.strategies import Strategy
from guesstree.errors import counted, percent, some_of
from guesstree.play.options import Options
from guesstree.play.setup import Setup, set_up
from guesstree.reply import json_names
from guesstree.rules.game import Game

#: With more answers than these, an optimal tree for each opener would take too long.
_MOST_FOR_OPTIMAL = 4000
_LOST_NAMED = 30


@takes(*GAME, *STRATEGY, saved_defaults=True)
def difficulty(
    options: Options,
    openers: Annotated[
        int, Option(metavar="N", min=1, help="How many good openers to average over.")
    ] = 60,
    seed: Annotated[int, Option(metavar="N", help="Another number draws other openers.")] = 0,
    top: Annotated[int, Option(metavar="N", min=1, help="How many to show at each end.")] = 10,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_csv: Csv = False,
    as_json: Json = False,
) -> None:
    """How hard each answer is, and which answers can be lost.

    It gives each answer's mean guesses over the best trees from many good openers. --csv and --json
    give every answer.

    Example: guesstree difficulty --mode hard --openers 10
    """
    check_one_format(as_json, as_csv)
    setup = set_up(options, note=note)
    game = setup.game.without(frozenset(filter(setup.game.is_obscure, setup.game.answers)))
    with working(None, jobs, scheduler) as work:
        measured = measuring.difficulty(game, _strategy(setup, game), openers, seed, work)
    if as_json:
        show_json(measured)
    elif as_csv:
        rows = (answer.as_json().values() for answer in measured.answers)
        show_csv(list(json_names(AnswerDifficulty)), rows)
    else:
        print(_describe(measured, top))


def _strategy(setup: Setup, game: Game) -> Strategy:
    """Return the named strategy, or the best that takes no long time. It may lose games."""
    is_large = len(game.answers) > _MOST_FOR_OPTIMAL
    strategy = setup.options.strategy_or("entropy" if is_large else "optimal")
    takes_loss_cost = "loss_cost" in strategy.options
    return replace(strategy, loss_cost=setup.loss_cost) if takes_loss_cost else strategy


def _describe(measured: Difficulty, top: int) -> str:
    answers, lost = measured.answers, measured.can_be_lost
    mean = sum(each.mean for each in answers) / len(answers)
    openers = counted(len(measured.openers), "good opener")
    sections = [
        wrapped(
            f"Over the {measured.strategy} trees from {openers} in {measured.mode} mode, "
            f"an answer takes {mean:.2f} guesses on average."
        )
    ]
    if len(answers) <= 2 * top:
        sections.append(_table("Hardest first:", answers))
    else:
        sections.append(_table(f"The hardest of {len(answers):,}:", answers[:top]))
        sections.append(_table("The easiest:", answers[: -top - 1 : -1]))
    can_be_lost = f"{counted(len(lost), 'answer')} can be lost: {some_of(lost, _LOST_NAMED)}."
    sections.append(wrapped(can_be_lost if lost else "None of these trees loses an answer."))
    return "\n\n".join(sections)


def _table(title: str, answers: Sequence[AnswerDifficulty]) -> str:
    rows = [
        {
            "answer": each.answer,
            "mean": f"{each.mean:.2f}",
            "±": f"{each.error:.2f}",
            "worst": str(each.worst),
            "lost": percent(each.lost, digits=2) if each.lost else "",
            "trap": f"{each.trap} ({each.trap_size})" if each.trap else "",
        }
        for each in answers
    ]
    return "\n".join([title, *named_table(rows, left=["answer", "trap"])])
