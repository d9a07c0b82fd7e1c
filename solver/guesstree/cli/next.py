"""`guesstree next`. A lookup imports nothing but typer and the standard library."""

from guesstree.advice.options import Options
from guesstree.advice.reports import FEW, Advice
from guesstree.cli.options import EVERY_OPTION, ClueArguments, Json, advisor_for, takes
from guesstree.cli.output import counted, show_json, styled, wrapped
from guesstree.rules.words import capitals


@takes(*EVERY_OPTION)
def next_move(options: Options, clues: ClueArguments = None, as_json: Json = False) -> None:
    """The move to play.

    Example: guesstree next slate:bygbb crony:bbygb
    """
    advisor = advisor_for(options, clues or ())
    advice = advisor.advise(clues or ())
    if as_json:
        show_json(advice.as_json())
    else:
        print(describe_advice(advice, advisor.game.dotless))


def describe_advice(advice: Advice, dotless: bool) -> str:
    if advice.guess is None:
        return f"Solved: the answer is {capitals(advice.candidates[0], dotless)}."
    source = "from the {} tree" if advice.source == "tree" else "ranked live by {}"
    move = styled(capitals(advice.guess, dotless), bold=True)
    lines = [f"Play {move} ({source.format(advice.strategy)})."]
    if advice.widened_to:
        lines.append(widening_notice(advice.widened_to))
    listed = f": {', '.join(advice.candidates)}" if advice.remaining <= FEW else ""
    lines.append(wrapped(f"{counted(advice.remaining, 'word')} left{listed}."))
    if advice.expected is not None and advice.remaining > 1:
        lines.append(f"Expect {advice.expected:.2f} guesses, counting this one.")
    return "\n".join(lines)


def widening_notice(widened_to: str) -> str:
    wider = "guess" if widened_to == "guesses" else widened_to
    return wrapped(f"No answer fits, so the search was widened to the {wider} list.")
