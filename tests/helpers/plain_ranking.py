"""The one-turn strategies written out slowly from their definitions, as an oracle."""

import math
import random
from collections import Counter
from operator import eq

from guesstree.rules.feedback import COLOURS
from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode
from guesstree.rules.words import WordList

ONE_TURN = ["entropy", "words-left", "groups", "minimax", "ambiguity", "score", "steps", "letters"]


def colours(guess, answer):
    """A tile is yellow if the answer has more of its letter than greens and earlier tiles use."""
    pairs = list(zip(guess, answer, strict=True))
    spare = Counter(right for played, right in pairs if played != right)
    tiles = ""
    for played, right in pairs:
        spare[played] -= played != right
        tiles += "g" if played == right else "y" if spare[played] >= 0 else "b"
    return tiles


def is_legal(guess, clues, mode):
    """`clues` are pairs of a word and its colours."""
    if mode == "strict":
        return all(colours(word, guess) == shown for word, shown in clues)
    return mode == "normal" or all(
        all(guess[at] == word[at] for at, tile in enumerate(shown) if tile == "g")
        and Counter(letter for letter, tile in zip(word, shown, strict=True) if tile != "b")
        <= Counter(guess)
        for word, shown in clues
    )


def entropy(masses):
    return -sum(mass / sum(masses) * math.log2(mass / sum(masses)) for mass in masses)


def measures(guess, weight):
    """Every measure of a guess. `weight` has an entry for each candidate."""
    groups = {}
    for word in weight:
        groups.setdefault(colours(guess, word), []).append(word)
    mass = {shown: sum(weight[word] for word in group) for shown, group in groups.items()}
    sizes, whole = [len(group) for group in groups.values()], sum(weight.values())
    useful = guess in weight or len(groups) > 1
    miss = 1 - weight.get(guess, 0) / whole
    doubt = sum(mass[s] / whole * entropy([weight[w] for w in groups[s]]) for s in groups)
    factor, power = COLOURS.pace
    still_to_play = miss and 1 + factor * round(doubt / miss, 9) ** power
    tiles = sum(mass[s] * (2 * s.count("g") + s.count("y")) for s in groups) / whole
    shared = sum(
        weight[word] * (len(set(guess) & set(word)) + 2 * sum(map(eq, guess, word)))
        for word in weight
    )
    return {
        "possible": guess in weight,
        "groups": len(groups),
        "largest": max(sizes),
        "singles": sizes.count(1),
        "words_left": sum(mass[shown] * len(groups[shown]) for shown in groups) / whole,
        "bits": entropy(list(mass.values())),
        "tiles": tiles if useful else -1,
        "steps": 1 + miss * still_to_play if useful else math.inf,
        "commonness": shared / whole,
    }


def sort_key(strategy, m, remaining, bonus=0.15):
    """What the strategy wants least of, from the measures `m`, short of the last tie-break."""
    narrows = not m["possible"]
    if remaining <= 2:
        return [narrows]
    if (strategy == "steps" and remaining > 100) or (strategy == "letters" and remaining <= 500):
        strategy = "entropy"
    key = {
        "entropy": (-m["bits"] - bonus * m["possible"], narrows),
        "words-left": (m["words_left"], narrows, m["largest"]),
        "groups": (-m["groups"], narrows, m["largest"]),
        "minimax": (m["largest"], narrows, -m["groups"]),
        "ambiguity": (-m["singles"], narrows, -m["groups"]),
        "score": (-m["tiles"], narrows, -m["bits"]),
        "steps": (m["steps"], narrows, -m["bits"]),
        "letters": (narrows, -m["commonness"]),
    }[strategy]
    return [round(value, 9) for value in key]


def made_up_game(answers, extra=20, length=5, weighted=False, mode="normal", letters="αβγδεζ"):
    """So many answers and extra guesses, in letters that no English word has."""
    chance, words = random.Random(f"{answers} {length} {letters}"), {}
    while len(words) < answers + extra:
        words["".join(chance.choices(letters, k=length))] = None
    listed = tuple(sorted(list(words)[:answers]))
    weights = tuple(chance.choice([1, 1, 2, 7, 300]) for _ in listed) if weighted else None
    return new_game(WordList(listed, weights), words, Mode(mode))
