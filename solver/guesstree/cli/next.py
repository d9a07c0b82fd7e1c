"""`guesstree next`. A lookup imports nothing but typer and the standard library."""

from guesstree.advice.reports import Advice
from guesstree.cli.flags import EVERY_OPTION, ClueArguments, Json, advisor_for, takes
from guesstree.cli.output import note, show_json, styled, widening_notice, words_left
from guesstree.errors import counted
from guesstree.rules.alphabet import Alphabet
from guesstree.setup.options import Options


@takes(*EVERY_OPTION)
def next_move(options: Options, clues: ClueArguments = None, as_json: Json = False) -> None:
    """The move to play.

    Example: guesstree next slate:bygbb crony:bbygb
    """
    advisor = advisor_for(options, clues or ())
    position = advisor.position(clues or ())
    advice = advisor.advise(position)
    if position.turns_left <= 0 and not position.solved:
        note(f"the game is lost: it allows {counted(advisor.game.max_guesses, 'guess')}.")
    if as_json:
        show_json(advice)
    else:
        opens = advisor.setup.opener is not None and not position.clues
        print(_describe(advice, advisor.game.alphabet, opens))


def _describe(advice: Advice, alphabet: Alphabet, is_own_opener: bool) -> str:
    if advice.guess is None:
        return f"Solved: the answer is {alphabet.capitals(advice.candidates[0])}."
    if advice.source == "tree":
        source = f"from the {advice.strategy} tree"
    else:
        source = "your opener" if is_own_opener else f"ranked live by {advice.strategy}"
    move = styled(alphabet.capitals(advice.guess), bold=True)
    lines = [f"Play {move} ({source})."]
    if advice.widened_to:
        lines.append(widening_notice(advice.widened_to))
    lines.append(words_left(advice.candidates))
    if advice.expected is not None and advice.remaining > 1:
        lines.append(f"Expect {advice.expected:.2f} guesses, counting this one.")
    return "\n".join(lines)
