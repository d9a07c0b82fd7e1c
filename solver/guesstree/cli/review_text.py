"""Print a review: each turn in a line or two, or with all its details, and then the sum."""

from guesstree.cli.drawing import cells, tiles
from guesstree.cli.output import columns, styled, widening_notice, wrapped
from guesstree.reviewing.grades import Review
from guesstree.reviewing.turns import Grade, Turn

_GRADE_COLOURS = {Grade.BEST: "green", Grade.RANKED: None, Grade.WASTED: "red"}


def show_turn(turn: Turn, details: bool, high_contrast: bool) -> None:
    """Print the guess with its verdict, the best word and any luck that mattered, or else all."""
    row = tiles(turn.clue, high_contrast)
    colour = None if high_contrast or turn.best is None else _GRADE_COLOURS[turn.grade]
    verdict = styled(turn.grade_text if details else turn.verdict, bold=True, fg=colour)
    is_beside = "\n" not in row and cells(f"{row}   {verdict}") <= columns()
    lines = [f"{row}   {verdict}" if is_beside else f"{row}\n{verdict}"]
    if details:
        lines += _details_of(turn)
    elif turn.brief_text:
        lines.append(wrapped(f"  {turn.brief_text}"))
    print(*lines, sep="\n", end="\n\n" if details or "\n" in row else "\n", flush=True)


def show_outcome(review: Review, details: bool) -> None:
    lines = [styled(wrapped(review.sum_text), bold=True)] if review.sum_text else []
    lines.append(wrapped(review.summary))
    if details and review.skill is not None:
        luck = f", luck {review.luck} of 100" if any(t.had_chance for t in review.turns) else ""
        lines.append(f"Skill {review.skill} of 99{luck}.")
    if not details:
        lines += (widening_notice(turn.widened_to) for turn in review.turns if turn.widened_to)
    if review.solver_game:
        guesses = review.game.alphabet.capitals(" ".join(review.solver_game))
        loses = ", which loses" if len(review.solver_game) > review.game.max_guesses else ""
        lines.append(wrapped(f"The solver's game{loses}: {guesses}."))
    is_parted = details or not review.turns or "\n" in tiles(review.turns[-1].clue)
    print(*([] if is_parted else [""]), *lines, sep="\n")


def _details_of(turn: Turn) -> list[str]:
    """Return the turn's cost and its luck, and last the lesser facts."""
    if turn.best is None:
        return []
    comparison = " ".join(filter(None, [turn.cost_text, turn.reason]))
    lines = list(
        map(wrapped, filter(None, [comparison, turn.luck_text if turn.had_chance else None]))
    )
    if turn.widened_to:
        lines.append(widening_notice(turn.widened_to))
    return [*lines, styled(wrapped(turn.facts_text or ""), dim=True)]
