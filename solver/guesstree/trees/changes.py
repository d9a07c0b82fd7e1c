"""What changed from one tree to another: its lists, its moves, and the games that it plays."""

from collections.abc import Iterator

from guesstree.errors import BadInput
from guesstree.reply import Reply
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves
from guesstree.trees.referee import NamedVerdict, examine
from guesstree.trees.tree import Tree


class ChangedAnswer(Reply):
    answer: str
    before: int
    """The guesses that the old tree takes."""
    after: int
    paths: tuple[tuple[str, ...], tuple[str, ...]]
    """Those guesses, in the old tree and in the new."""


class Changes(Reply):
    trees: tuple[NamedVerdict, NamedVerdict]
    """The referee's figures for the old tree and for the new."""
    added: list[str]
    """The answers that only the new tree has."""
    removed: list[str]
    guesses_added: list[str]
    """The other words that only the new tree may play."""
    guesses_removed: list[str]
    reweighted: list[str]
    """The shared answers whose weight changed."""
    moves_shared: int
    """How many positions both trees reach by the same guesses and colours."""
    moves_changed: int
    """In how many of those they play different words."""
    changed: list[ChangedAnswer]
    """The shared answers that take more or fewer guesses, the largest changes first."""

    @property
    def openers(self) -> tuple[str, str]:
        return self.trees[0].opener, self.trees[1].opener


def changes_between(trees: dict[str, Tree]) -> Changes:
    """Return the changes from the first of two named trees to the second."""
    (old_name, old), (new_name, new) = trees.items()
    if old.game.length != new.game.length:
        raise BadInput(
            f"{old_name} is for words of {old.game.length} letters and {new_name} for "
            f"{new.game.length}, so they share nothing. `guesstree compare` takes any trees."
        )
    if old.game.feedback != new.game.feedback:
        raise BadInput(
            f"{old_name} plays by {old.game.feedback.name} and {new_name} by "
            f"{new.game.feedback.name}, so they share no move. `guesstree compare` takes any trees."
        )
    (old_verdict, old_paths), (new_verdict, new_paths) = examine(old), examine(new)
    shared = sorted(old_paths.keys() & new_paths.keys())
    added, removed = sorted(new_paths.keys() - shared), sorted(old_paths.keys() - shared)
    pairs = ((answer, old_paths[answer], new_paths[answer]) for answer in shared)
    changed = [ChangedAnswer(w, len(a), len(b), (a, b)) for w, a, b in pairs if len(a) != len(b)]
    agreements = list(_agreements(old.moves, new.moves))
    return Changes(
        trees=(
            NamedVerdict(**vars(old_verdict), name=old_name),
            NamedVerdict(**vars(new_verdict), name=new_name),
        ),
        added=added,
        removed=removed,
        guesses_added=sorted(new.game.guess_set.difference(old.game.guesses, added)),
        guesses_removed=sorted(old.game.guess_set.difference(new.game.guesses, removed)),
        reweighted=[word for word in shared if not _weigh_alike(word, old.game, new.game)],
        moves_shared=len(agreements),
        moves_changed=agreements.count(False),
        changed=sorted(changed, key=lambda each: -abs(each.after - each.before)),
    )


def _weigh_alike(word: str, old: Game, new: Game) -> bool:
    return old.weight[word] * new.scale == new.weight[word] * old.scale


def _agreements(old: Moves, new: Moves) -> Iterator[bool]:
    """Yield, for each position that both reach, whether they play the same word there."""
    waiting = [(old, new)]
    while waiting:
        ours, theirs = waiting.pop()
        yield ours["guess"] == theirs["guess"]
        if ours["guess"] == theirs["guess"]:
            own, other = ours.get("then", {}), theirs.get("then", {})
            waiting += [(own[pattern], other[pattern]) for pattern in own.keys() & other.keys()]
