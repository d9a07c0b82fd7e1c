"""Compare trees side by side, as the referee plays them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from guesstree.errors import BadInput, GuesstreeError, counted
from guesstree.reply import Reply
from guesstree.rules.game import Game
from guesstree.trees.referee import NamedVerdict, examine, verify
from guesstree.trees.replay import Paths
from guesstree.trees.shelf import shelf
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Proof, Tree

#: How many of the answers on which two trees differ most are reported.
_MOST_DIFFERENCES = 10


class Entry(NamedVerdict):
    """A tree in a comparison."""

    optimum: NamedVerdict | None
    """The best proven tree at hand for its game. The proof may cover only that tree's opener."""

    @property
    def game(self) -> str:
        return describe_axis([self])

    @property
    def excess(self) -> float | None:
        """The share by which the total exceeds the optimum's: 0.01 for 1% more guesses."""
        return self.total / self.optimum.total - 1 if self.optimum else None


class Difference(Reply):
    answer: str
    paths: dict[str, list[str]]
    """Each tree's guesses, by its name."""


class HeadToHead(Reply):
    """Two trees on the answers that they share."""

    wins: dict[str, int]
    """On how many answers each tree, by its name, takes fewer guesses than the other."""
    ties: int
    differences: list[Difference]
    """The answers that differ most, the widest first, and among equals each tree's wins in turn."""


class SharedAnswers(Reply):
    """Trees of different lists, on the answers that all of them have."""

    IN_JSON = {"entries": "trees"}

    entries: list[Entry]
    """Each tree's figures on those answers, where each answer counts once."""
    left_out: dict[str, list[str]]
    """The other answers of each tree, by its name."""

    @property
    def answers(self) -> int:
        return self.entries[0].answers

    def title(self) -> str:
        game, shared = self.entries[0].tree.game, counted(self.answers, "answer")
        return f"{game.size}, {game.rules}, the {shared} that all these lists have"


class Comparison(Reply):
    trees: list[Entry]
    head_to_head: HeadToHead | None
    """The two trees answer by answer. Null unless there are just two, and they share an answer."""
    shared: list[SharedAnswers]
    """One for each length, mode and feedback whose trees are for different lists that overlap."""

    @property
    def same_game(self) -> bool:
        return len({entry.tree.game for entry in self.trees}) == 1

    def by_axis(self) -> list[list[Entry]]:
        """Group the trees whose figures compare, since their games differ at most in the limit."""
        axes: dict[Game, list[Entry]] = {}
        for entry in self.trees:
            axes.setdefault(replace(entry.tree.game, max_guesses=1), []).append(entry)
        return list(axes.values())

    def panels(self) -> list[tuple[str, list[Entry]]]:
        """Return what is drawn on each axis, with a title that says which words are counted."""
        together = {name for shared in self.shared for name in shared.left_out}
        apart = (entries for entries in self.by_axis() if entries[0].name not in together)
        return [
            *((shared.title(), shared.entries) for shared in self.shared),
            *((describe_axis(entries), entries) for entries in apart),
        ]

    def warning(self) -> str | None:
        if (games := len(self.by_axis())) == 1:
            return None
        if len(self.panels()) == 1:
            return (
                f"these trees are for {games} different lists. "
                "They compare only on the answers that they share."
            )
        return (
            f"these trees are for {games} different games. "
            "Their figures compare only within a game."
        )


def compare_trees(trees: Mapping[str, Tree], saved_trees: bool = True) -> Comparison:
    """Replay the named trees, and measure each against a proven tree given or on the shelf."""
    if not trees:
        raise BadInput("there is no tree to compare. Give one or more.")
    verdicts, paths = [], {}
    for name, tree in trees.items():
        verdict, paths[name] = examine(tree)
        verdicts.append(NamedVerdict(**vars(verdict), name=name))
    optima = {}
    for game in {tree.game for tree in trees.values()}:
        given = [verdict for verdict in verdicts if verdict.tree.game == game]
        optima[game] = _best_proven([*given, *_proven_on_shelf(game, saved_trees)])
    entries = [Entry(**vars(verdict), optimum=optima[verdict.tree.game]) for verdict in verdicts]
    duel = _head_to_head(paths) if len(trees) == 2 else None
    return Comparison(entries, duel, list(_on_shared_answers(entries)))


def _on_shared_answers(entries: Sequence[Entry]) -> Iterator[SharedAnswers]:
    puzzles = defaultdict[object, list[Entry]](list)
    for entry in entries:
        game = entry.tree.game
        puzzles[game.length, game.mode, game.feedback].append(entry)
    for alike in puzzles.values():
        games = [entry.tree.game for entry in alike]
        shared = set(games[0].answers).intersection(*(game.answers for game in games))
        if shared and len({replace(game, max_guesses=1) for game in games}) > 1:
            left_out = {e.name: sorted(e.tree.game.weight.keys() - shared) for e in alike}
            yield SharedAnswers([_only(sorted(shared), entry) for entry in alike], left_out)


def _only(answers: Sequence[str], entry: Entry) -> Entry:
    """Return a tree's figures on some of its answers. What it claims is not claimed for those."""
    game = replace(entry.tree.game, answers=tuple(answers), weights=None, scale=1, reserve=())
    verdict = verify(replace(entry.tree, game=game, proof=Proof.NONE))
    return Entry(**vars(verdict), name=entry.name, optimum=None)


def limits_of(entries: Sequence[Entry]) -> list[int]:
    return sorted({entry.max_guesses for entry in entries})


def describe_axis(entries: Sequence[Entry]) -> str:
    """Describe the trees' game, with each of their limits."""
    game, limits = entries[0].tree.game, " or ".join(map(str, limits_of(entries)))
    guesses = "1 guess" if limits == "1" else f"{limits} guesses"
    return f"{game.size}, {str(game).rpartition(', ')[0]}, {guesses} at most"


def _best_proven(verdicts: list[NamedVerdict]) -> NamedVerdict | None:
    """Return a tree with a full proof, or else the best of those proved for their openers."""
    proven = [verdict for verdict in verdicts if verdict.tree.claims_least_total]
    return min(proven, key=lambda v: (v.proof != Proof.FULL, v.total), default=None)


def _proven_on_shelf(game: Game, saved_trees: bool) -> Iterator[NamedVerdict]:
    """Yield the best proven tree at hand that can be read, so a damaged one spoils nothing."""
    proven = [
        tree
        for tree in shelf(saved_trees)
        if tree.header.game == game.digest and tree.header.proof != Proof.NONE
    ]
    for name, path, *_ in sorted(
        proven, key=lambda t: (t.header.proof != Proof.FULL, t.header.mean)
    ):
        with suppress(GuesstreeError):
            if (tree := load_tree(path).tree).claims_least_total:
                yield NamedVerdict(**vars(verify(tree)), name=name)
                return


def _head_to_head(paths: Mapping[str, Paths]) -> HeadToHead | None:
    (first, ours), (second, theirs) = paths.items()
    by_lead = defaultdict[int, list[str]](list)
    for answer in sorted(ours.keys() & theirs.keys()):
        by_lead[len(theirs[answer]) - len(ours[answer])].append(answer)
    if not by_lead:
        return None
    ties = len(by_lead.pop(0, ()))
    won = sum(len(answers) for lead, answers in by_lead.items() if lead > 0)
    widest = sorted(
        (-abs(lead), turn, -lead, answer)
        for lead, answers in by_lead.items()
        for turn, answer in enumerate(answers)
    )
    differences = [
        Difference(answer, {name: list(games[answer]) for name, games in paths.items()})
        for *_, answer in widest[:_MOST_DIFFERENCES]
    ]
    return HeadToHead({first: won, second: len(widest) - won}, ties, differences)
