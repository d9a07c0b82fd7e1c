"""Check that a certificate proves a tree the best: guesstree-check TREE CERTIFICATE

It exits with 0 if it does, 1 if it does not, and 2 if a file cannot be read. This file stands
alone. It needs numpy and numba, and does no search.

THE GAME. Each answer has a weight. A tree finds an answer with its k-th guess, and pays k times the
weight. If k is over the limit, it pays the weight times the limit, and a penalty. A tree's *total*
is what it pays for all the answers. We find the total T of the given tree by playing it. It then
remains to show that no tree has a total below T.

A *position* is a set of candidates, the turns left, the guesses that the mode still allows, and the
words of a fixed opening that are still to play. V(position) is the least that any tree pays from
there on. A guess parts the candidates into *groups*, by the colours that they show, and

    V(position) = the least, over the guesses allowed, of Q(guess), where
    Q(guess) = the candidates' weight + the sum of V(group) over the groups that it does not win.

THE CERTIFICATE is a list of *claims*, each that V(some position) is at least some bound. Claim 0 is
about the start, and its bound must be T. A claim may have *steps*. Each names a guess, one of its
groups, and a claim about that group. We check every claim by these rules.

Rule 1. In a group, the heaviest candidate pays at least for two guesses, counting the one that made
    the group, and each other pays at least for three.
    Proof. The next guess is the same for the whole group, so it finds at most one of them. A later
    find never costs less, and a third guess adds the most to the cost of the heaviest.

Rule 2. A group that has a step pays at least its weight and the bound of the step's claim.
    Proof. That is the definition of Q, if that claim is true. It is about a position with fewer
    turns left, so all the claims are true by induction on the turns.

Rule 3. Where the player may choose, a guess that leaves every candidate in one group, and cannot
    win, need not be considered.
    Proof. Leave it out of any tree. Each later guess comes a turn sooner, and is still allowed, so
    no answer costs more.

Rule 4. A penalty may be lowered to T.
    Proof. Lowering it raises no total. So a lower bound in that game is one in the real game.

A claim holds if rules 1 and 2 give at least its bound for every guess that rule 3 does not excuse.
"""

import hashlib
import json
import os
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

try:
    from numba import njit
    from numba.typed import List
except ImportError:
    print('error: the checker needs numba. Run: pip install "numba>=0.62"', file=sys.stderr)
    sys.exit(2)

Array = NDArray[Any]

NORMAL, HARD, STRICT = range(3)
MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}
#: The columns of a step. A group is named by its first candidate.
CLAIM, GUESS, FIRST, CITED = range(4)
NONE = -1


class Refused(Exception):
    """The certificate does not prove what the tree claims."""


class Game(NamedTuple):
    """Answers are numbered heaviest first, and guesses by the tree's list."""

    colours: Array  # [answer, guess]
    win: int  # the colours of a win
    weight: Array  # [answer]
    penalty: Array  # [answer]
    guess_of: Array  # [answer]: the same word as a guess
    mode: int
    traits: Array  # [guess]: a set, as bits
    reserve: Array  # [guess]: whether it is too obscure to play freely
    opening: Array  # the fixed guesses


class Position(NamedTuple):
    candidates: Array  # in increasing order
    turns: int
    binding: Array  # the set of traits in which a guess must agree with the candidates
    fixed: int  # the place in the opening of the guess that must be played, or NONE


# The rules of play.


@njit
def colours_of(answers: Array, guesses: Array, colours: Array) -> None:
    """Colour each guess for each answer, as a number in base 3: grey 0, yellow 1 and green 2.

    Greens come first. Then, from the left, a letter is yellow while the answer has one to spare.
    """
    spare = np.zeros(max(answers.max(), guesses.max()) + 1, np.int64)
    for a in range(len(answers)):
        for g in range(len(guesses)):
            answer, guess, shown = answers[a], guesses[g], 0
            for place in range(len(answer)):
                spare[answer[place]] += answer[place] != guess[place]
            for place in range(len(answer)):
                is_green = answer[place] == guess[place]
                is_yellow = not is_green and spare[guess[place]] > 0
                spare[guess[place]] -= is_yellow
                shown = 3 * shown + 2 * is_green + is_yellow
            for place in range(len(answer)):
                spare[answer[place]] = 0
            colours[a, g] = shown


def traits_of(words: Sequence[Sequence[str]]) -> Array:
    """A *trait* is a fact such as "E in third place" or "at least two Es".

    A guess's colours say just which of its traits the answer has: the greens give the places, and a
    letter with n tiles coloured is in the answer at least n times. In hard mode, later guesses must
    have the traits that the answer was shown to have. In strict mode they must be words that would
    have given the same colours, and so must also lack the traits that it was shown to lack.
    """
    number: dict[tuple[object, ...], int] = {}
    sets = []
    for word in words:
        counts = (
            (letter, "times", n) for letter, most in Counter(word).items() for n in range(most)
        )
        sets.append(
            [number.setdefault(trait, len(number)) for trait in (*enumerate(word), *counts)]
        )
    traits, numbers = (
        np.zeros((len(words), len(number) // 64 + 1), np.int64),
        np.array(sets, np.int64),
    )
    np.bitwise_or.at(traits, (np.arange(len(words))[:, None], numbers // 64), 1 << numbers % 64)
    return traits


@njit(inline="always")
def is_legal(traits: Array, binding: Array, candidate: int, guess: int) -> bool:
    """Whether a guess agrees with a candidate in the traits that bind. All candidates do."""
    differing = 0
    for part in range(len(binding)):
        differing |= (traits[guess, part] ^ traits[candidate, part]) & binding[part]
    return differing == 0


@njit
def after(game: Game, position: Position, guess: int, answer: int) -> Position:
    """The position after a guess, in the group of this answer."""
    shown, candidates = game.colours[:, guess], position.candidates
    binding, word = position.binding, game.guess_of[answer]
    if game.mode == HARD:
        binding = binding | (game.traits[guess] & game.traits[word])
    if game.mode == STRICT:
        binding = binding | game.traits[guess]
    # An opening ends at its last word, or at the first that the mode forbids.
    fixed = NONE if position.fixed in (NONE, len(game.opening) - 1) else position.fixed + 1
    if fixed != NONE and not is_legal(game.traits, binding, word, game.opening[fixed]):
        fixed = NONE
    group = candidates[shown[candidates] == shown[answer]]
    return Position(group, position.turns - 1, binding, fixed)


@njit
def paid(game: Game, answer: int, guesses: int, turns: int) -> int:
    """What an answer costs if it takes so many more guesses, with so many turns left."""
    return game.weight[answer] * min(guesses, turns) + game.penalty[answer] * (guesses > turns)


# The four rules.


@njit
def follow_steps(game: Game, start: Position, bounds: Array, steps: Array) -> Any:
    """Return each claim's position, what each step adds to rule 1, and a faulty step or NONE.

    The first step that cites a claim says which position it is about. Any other must agree.
    """
    positions, gains = List([start]), np.zeros(len(steps), np.int64)
    for _ in range(1, len(bounds)):
        positions.append(Position(start.candidates[:0].copy(), 0, start.binding, NONE))
    for at in range(len(steps)):
        claim, guess, first, cited = steps[at]
        position = positions[claim]
        group = after(game, position, guess, first)
        is_group = len(group.candidates) > 0 and group.candidates[0] == first
        if not is_group or group.turns < 1 or game.colours[first, guess] == game.win:
            return positions, gains, at
        if len(positions[cited].candidates) == 0:
            positions[cited] = group
        elif not is_same(positions[cited], group):
            return positions, gains, at
        gains[at] = bounds[cited]
        for answer in group.candidates:  # rule 2, less rule 1
            by_rule_1 = paid(game, answer, 2 if answer == first else 3, position.turns)
            gains[at] += game.weight[answer] - by_rule_1
    return positions, gains, NONE


@njit
def is_same(one: Position, other: Position) -> bool:
    sets = np.array_equal(one.candidates, other.candidates)
    rules = one.turns == other.turns and one.fixed == other.fixed
    return sets and rules and np.array_equal(one.binding, other.binding)


@njit(nogil=True)
def cheaper_guess(game: Game, position: Position, bound: int, guesses: Array, gains: Array) -> int:
    """Return a guess for which the rules give less than `bound`, or NONE if the claim holds.

    `guesses` and `gains` are those of the claim's steps.
    """
    candidates, turns, traits = position.candidates, position.turns, game.traits
    likeliest, is_free = game.guess_of[candidates[0]], position.fixed == NONE
    # A word in reserve may be played only if it is a candidate, and the first is in reserve too.
    is_held = game.reserve.copy()
    is_held[game.guess_of[candidates]] &= not game.reserve[likeliest]

    # Start as if every candidate paid for three guesses. The heaviest of each group is spared the
    # third, and one that is the guess itself is spared the second too. Then the steps add.
    lightest_first = candidates[::-1]
    rows, third = game.colours[lightest_first], np.zeros(len(candidates), np.int64)
    for_three, extra = 0, np.zeros(len(traits), np.int64)
    for i, answer in enumerate(lightest_first):
        for_three += paid(game, answer, 3, turns)
        third[i] = paid(game, answer, 3, turns) - paid(game, answer, 2, turns)
        extra[game.guess_of[answer]] = paid(game, answer, 1, turns) - paid(game, answer, 2, turns)
    for at in range(len(guesses)):
        extra[guesses[at]] += gains[at]

    spared = np.zeros(game.win + 1, np.int64)  # by a group's colours
    for guess in range(len(traits)):
        if is_free and (is_held[guess] or not is_legal(traits, position.binding, likeliest, guess)):
            continue
        if not is_free and guess != game.opening[position.fixed]:
            continue
        shown, total = rows[:, guess], for_three + extra[guess]
        for i in range(len(shown)):
            spared[shown[i]] = third[i]  # the heaviest of each group writes last
        for i in range(len(shown)):
            total -= spared[shown[i]]
            spared[shown[i]] = 0
        if total < bound and not (is_free and shown[0] != game.win and (shown == shown[0]).all()):
            return guess
    return NONE


# From the two files to a verdict.


def check(tree: dict[str, Any], header: dict[str, Any], bounds: Array, steps: Array) -> str:
    """Return what the certificate proves, or raise Refused."""
    claimed = [] if tree["proof"] == "full" else [tree["opener"], *tree.get("followers", ())]
    require(tree["proof"] in ("full", "opener"), "the tree claims no proof")
    require(header["opening"] == claimed[: len(header["opening"])], "it is for another opening")
    game, start = game_of(tree, header)

    total = total_of(tree, game, start, header["answers"])
    require(total * (len(game.weight) + 1) < 2**60, "the total is too large to check in 64 bits")
    game.penalty[:] = [min(price_of(tree) * weight, total) for weight in game.weight.tolist()]
    require(bounds[0] >= total, f"it shows only {bounds[0]}, and the tree's total is {total}")
    require(0 <= bounds.min() <= bounds.max() <= total, "a bound is not from 0 to the tree's total")

    limits = len(bounds), len(tree["guesses"]), len(game.weight), len(bounds)
    require(((steps >= 0) & (steps < limits)).all(), "a step names something that does not exist")
    change = np.sign(np.diff(steps[:, :CITED], axis=0)) @ np.array([4, 2, 1])
    require((change > 0).all(), "the steps are out of order, or one comes twice")
    positions, gains, faulty = follow_steps(game, start, bounds, steps)
    require(faulty == NONE, f"step {faulty} does not lead to the position of its claim")
    require(
        len({0, *np.unique(steps[:, CITED]).tolist()}) == len(bounds), "a claim has no position"
    )

    starts = np.searchsorted(steps[:, CLAIM], np.arange(len(bounds) + 1))
    guesses = steps[:, GUESS].copy()

    def check_claims(first: int) -> None:
        for claim in range(first, min(first + 100, len(bounds))):
            own = slice(starts[claim], starts[claim + 1])
            guess = cheaper_guess(game, positions[claim], bounds[claim], guesses[own], gains[own])
            require(guess == NONE, f"claim {claim} fails for the guess {tree['guesses'][guess]}")

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(check_claims, range(0, len(bounds), 100)))
    rivals = f"that opens with {','.join(header['opening'])} " if header["opening"] else ""
    return (
        f"Proved by {len(bounds):,} claims: no tree {rivals}has a total below this one's {total}, "
        f"for its {len(game.weight):,} answers and {len(tree['guesses']):,} guesses in "
        f"{tree['mode']} mode."
    )


def game_of(tree: dict[str, Any], header: dict[str, Any]) -> tuple[Game, Position]:
    """Return the tree's game and its start. The certificate gives only the order of the answers,
    and the letters of any words that do not read as they are spelled."""
    words, letters, answers = tree["guesses"], header["letters"], header["answers"]
    respelled = [" ".join(letters[word]) for word in words if word in letters]
    rules = tree["scale"], tree["mode"], tree["max_guesses"]
    lists = [tree["answers"], words, tree["weights"] or (), tree["reserve"], rules]
    text = "\n\n".join("\n".join(map(str, each)) for each in [*lists, *filter(None, [respelled])])
    digest = hashlib.sha256(text.encode()).hexdigest()
    is_same_game = digest == header["game"] == tree["game"] and sorted(answers) == tree["answers"]
    require(is_same_game, "it is for other lists or rules")

    weight_of = dict(zip(tree["answers"], tree["weights"] or [1] * len(answers), strict=True))
    weight = np.array([weight_of[answer] for answer in answers], np.int64)
    require(weight[-1] > 0 and (np.diff(weight) <= 0).all(), "its answers are not heaviest first")
    number = {word: place for place, word in enumerate(words)}
    guess_of = np.array([number[answer] for answer in answers])
    spelled = [list(letters.get(word, word)) for word in words]
    coded = np.unique(spelled, return_inverse=True)[1].reshape(len(words), -1)
    require(len(np.unique(coded[guess_of], axis=0)) == len(answers), "two answers read alike")
    win = 3 ** coded.shape[1] - 1
    colours = np.zeros((len(answers), len(words)), np.min_scalar_type(win))
    colours_of(coded[guess_of], coded, colours)

    traits, reserve = traits_of(spelled), np.isin(words, tree["reserve"])
    opening = np.array([number[word] for word in header["opening"]], np.int64)
    penalty, mode = np.zeros_like(weight), MODES[tree["mode"]]
    game = Game(colours, win, weight, penalty, guess_of, mode, traits, reserve, opening)
    everyone, fixed = np.arange(len(answers), dtype=np.int32), 0 if len(opening) else NONE
    return game, Position(everyone, tree["max_guesses"], np.zeros_like(traits[0]), fixed)


def price_of(tree: dict[str, Any]) -> int:
    """What a lost game costs beyond the limit, for each unit of its weight.

    With no loss cost, losses come first. The price is then more than the guesses of any whole tree,
    so a tree with the least total loses the least, and among those that do has the fewest guesses.
    """
    limit, weight = tree["max_guesses"], sum(tree["weights"] or [len(tree["answers"])])
    loss_cost = tree["settings"].get("loss_cost")
    require(loss_cost is None or loss_cost > limit, "the loss cost is not above the limit")
    return limit * weight + 1 if loss_cost is None else int(loss_cost) - limit


def total_of(tree: dict[str, Any], game: Game, start: Position, answers: Sequence[str]) -> int:
    """Play the tree for every answer, as far as the limit."""
    number, limit = {word: place for place, word in enumerate(tree["guesses"])}, start.turns
    may_lose = tree["strategy"] != "optimal" or "loss_cost" in tree["settings"]
    length, total = len(np.base_repr(game.win, 3)), 0
    for answer, word in enumerate(answers):
        position, move = start, tree["moves"]
        for turn in range(1, limit + 1):
            require(move is not None, f"the tree has no move for {word} on turn {turn}")
            guess = number.get(move["guess"], NONE)
            own = game.guess_of[answer]
            is_allowed = guess != NONE and is_legal(game.traits, position.binding, own, guess)
            require(is_allowed, f"the tree plays {move['guess']}, which is not allowed there")
            if game.colours[answer, guess] == game.win:
                break
            digits = np.base_repr(game.colours[answer, guess], 3).zfill(length)
            move = move.get("then", {}).get(digits.translate(str.maketrans("012", "byg")))
            position = after(game, position, guess, answer)
        else:
            require(may_lose, f"the tree does not find {word} within {limit} guesses")
            turn = limit + price_of(tree)
        total += turn * int(game.weight[answer])
    return total


def require(holds: bool | np.bool_, otherwise: str) -> None:
    if not holds:
        raise Refused(otherwise)


def read_tree(path: str) -> dict[str, Any]:
    tree = json.loads(Path(path).read_bytes())
    if tree["format"] != "guesstree-tree" or tree["version"] not in (1, 2, 3):
        raise ValueError("it is not a tree of version 1, 2 or 3")
    return tree


def read_certificate(path: str) -> tuple[dict[str, Any], Array, Array]:
    with np.load(path) as file:
        header, bounds, steps = json.loads(file["header"].tobytes()), file["bounds"], file["steps"]
    if (header["format"], header["version"]) != ("guesstree-certificate", 1):
        raise ValueError("it is not a certificate of version 1")
    if (bounds.dtype, bounds.ndim, steps.dtype, steps.shape[1:]) != (np.int64, 1, np.int32, (4,)):
        raise ValueError("its arrays have the wrong form")
    return header, bounds, np.ascontiguousarray(steps)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(__doc__)
        return 0
    if len(arguments) != 2:
        print("error: give two files, as in guesstree-check TREE CERTIFICATE", file=sys.stderr)
        return 2
    reading, certificate = arguments
    try:
        tree, reading = read_tree(reading), certificate
        contents, reading = read_certificate(certificate), "the tree or its certificate"
        print(check(tree, *contents))
    except Refused as cause:
        print(f"error: the certificate does not prove the tree: {cause}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as cause:  # whatever goes wrong, nothing is proved
        why = (
            cause.strerror if isinstance(cause, OSError) else f"it is cut off or damaged ({cause})"
        )
        print(f"error: cannot read {reading}: {why}.".splitlines()[0], file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
