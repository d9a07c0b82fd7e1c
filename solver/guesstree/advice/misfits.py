"""What to tell a player whose clues no listed word fits."""

from collections.abc import Sequence

from guesstree.rules.clues import Clue, Clues
from guesstree.rules.knowledge import knowledge
from guesstree.rules.patterns import colours, score
from guesstree.setup.resolve import Setup


def why_nothing_fits(clues: Clues, setup: Setup, words: Sequence[str]) -> str:
    """Every cause that may hold: a wrong colour, an excluded answer, or one that `words` lack."""
    game, won = setup.game, clues[-1].wins
    which = clues[0] if len(clues) == 1 else "both clues"
    which = which if len(clues) < 3 else f"all {len(clues)} clues"
    sentences = [f"no word fits {which}."]
    slip = _slip(clues, setup, [clues[-1].guess] if won else words)
    known = None if won else knowledge(clues, game.length, game.letters)
    if known is None:
        return f"{sentences[0]} {slip or 'More than one seems wrong: check their colours.'}"
    sentences.append(slip or "Check the colours.")
    shape = known.describe(game.alphabet)
    sentences.append(f"If they are right, the answer is {shape}.")
    if fitting := [w for w in sorted(setup.excluded) if all(clue.fits(w) for clue in clues)]:
        shown = game.alphabet.capitals(fitting[0])
        sentences.append(f"That may be {shown}, which is excluded, or a word that no list has.")
    return " ".join(sentences)


def words_fit(count: int) -> str:
    return "1 word fits" if count == 1 else f"{count:,} words fit"


def _slip(clues: Clues, setup: Setup, words: Sequence[str]) -> str | None:
    """Names the clues that may hold a mistake, those that are one tile from fitting first."""
    suspects: dict[Clue, list[str]] = {}
    for word in words if len(clues) > 1 else ():
        misfits = (clue for clue in dict.fromkeys(clues) if not clue.fits(word))
        suspect = next(misfits)
        if next(misfits, None) is None:
            suspects.setdefault(suspect, []).append(word)

    def distance(clue: Clue) -> tuple[int, bool]:
        answers = setup.game.weight
        return min((_tiles_apart(clue, word), word not in answers) for word in suspects[clue])

    remedies = [f"{c}, {words_fit(len(suspects[c]))}" for c in sorted(suspects, key=distance)[:3]]
    whose = "its" if len(remedies) == 1 else "their"
    return f"Without {'; without '.join(remedies)}: check {whose} colours." if remedies else None


def _tiles_apart(clue: Clue, word: str) -> int:
    shown = colours(score(clue.letters, clue.alphabet.letters(word)), len(clue.letters))
    return sum(colour != typed for colour, (_, typed) in zip(shown, clue.tiles, strict=True))
