"""A feedback rule says what a guess shows for an answer. Each rule is one object in one file."""

from guesstree.errors import BadInput, unknown
from guesstree.rules.feedback.colours import COLOURS
from guesstree.rules.feedback.counts import COUNTS
from guesstree.rules.feedback.peaks import PEAKS
from guesstree.rules.feedback.rule import Feedback, Mark

__all__ = [
    "COLOURS",
    "COUNTS",
    "FEEDBACKS",
    "PEAKS",
    "Feedback",
    "Mark",
    "check_in_colours",
    "feedback_named",
]

FEEDBACKS: dict[str, Feedback] = {rule.name: rule for rule in (COLOURS, COUNTS, PEAKS)}


def feedback_named(name: str | None) -> Feedback:
    """Return the rule of that name. Where nothing names one, it is Wordle's."""
    if name is None:
        return COLOURS
    if name.lower() not in FEEDBACKS:
        raise unknown("feedback", name, FEEDBACKS, option="feedback")
    return FEEDBACKS[name.lower()]


def check_in_colours(rule: Feedback, source: str) -> None:
    """Refuse a source of clues, such as `a share text`, that is read only as Wordle's colours."""
    if rule is not COLOURS:
        raise BadInput(
            f"{source} is read only in Wordle's colours, and this game has {rule.name}. "
            f"Type each guess with its {rule.noun}."
        )
