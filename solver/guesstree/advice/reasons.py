"""The one sentence that sets the solver's move beside the player's."""

from guesstree.advice.costs import Outlooks, is_better, risks_differ
from guesstree.errors import percent
from guesstree.ranking.split import Split
from guesstree.rules.position import Position


def reason(position: Position, own: Split, pick: Split, outlooks: Outlooks | None) -> str:
    yours, its = map(position.game.alphabet.capitals, (own.word, pick.word))
    if position.candidates == (pick.word,):
        return f"{its} was the only listed word left."
    if own.groups == 1 and not own.possible:
        return f"{yours} was none of the words left and could not tell them apart, unlike {its}."
    if len(position.candidates) == 2 and pick.possible > own.possible:
        return f"{its} tells the last two words apart as well as {yours}, and might have won."
    edge = _edge(position, own, pick)
    if outlooks is None:
        if edge and pick.bits <= own.bits and pick.possible > own.possible:
            return f"{its} splits the words no better, but gets a bonus since it could win."
        return f"{its} {edge}." if edge else f"{yours} splits the words as well as {its}."
    mine, theirs, _ = outlooks
    if not is_better(theirs, mine):
        verdict = "even better than" if is_better(mine, theirs) else "as well as"
        return f"{yours} does {verdict} {its}."
    about = "about " * mine.estimated
    if risks_differ(theirs, mine):
        wins, against = (
            f"about {1 - o.risk:.0%}" if about else percent(1 - o.risk) for o in (theirs, mine)
        )
        return f"{its} wins {wins} of the games from here, and {yours} {against}."
    digits = 2 if mine.mean - theirs.mean >= 0.02 else 3
    means = f"{about}{theirs.mean:.{digits}f} guesses on average, against {mine.mean:.{digits}f}"
    return f"{its} finishes in {means}: it {edge or 'leaves groups that are easier to finish'}."


def _edge(position: Position, own: Split, pick: Split) -> str | None:
    """The plainest figure in which the solver's move is ahead."""
    weight = position.game.weight
    if pick.groups > own.groups:
        return f"splits the words into {pick.groups} groups, not {own.groups}"
    if pick.possible > own.possible:
        return "could be the answer itself"
    if pick.possible and weight[pick.word] > weight[own.word]:
        return "is likelier to be the answer"
    if pick.largest < own.largest:
        return f"leaves at most {pick.largest:,} of the words, not {own.largest:,}"
    return "splits the words more evenly" if pick.bits > own.bits else None
