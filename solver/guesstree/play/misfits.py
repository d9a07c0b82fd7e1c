"""Tell a player why no listed word may fit their clues."""

from collections.abc import Sequence

from guesstree.errors import NoFit, counted
from guesstree.play.setup import Setup
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.knowledge import knowledge


def no_fit(clues: Clues, setup: Setup, words: Sequence[str]) -> NoFit:
    """Return the error with each likely cause: a wrong clue, or an answer that `words` lack."""
    game, won = setup.game, clues[-1].wins
    which = {1: str(clues[0]), 2: "both clues"}.get(len(clues), f"all {len(clues)} clues")
    suspects = _suspects(clues, setup, [clues[-1].guess] if won else words)
    remedies = [f"{clue}, {words_fit(n, game.noun)}" for clue, n in list(suspects.items())[:3]]
    whose, marks = "its" if len(remedies) == 1 else "their", game.feedback.noun
    slip = f"Without {'; without '.join(remedies)}: check {whose} {marks}." if remedies else None
    sentences = [f"no {game.noun} fits {which}."]
    is_telling = game.feedback.reveals_traits and not won
    known = knowledge(clues, game.length, game.letters) if is_telling else None
    if known is None and (is_telling or won):
        sentences.append(slip or f"More than one seems wrong: check their {marks}.")
    else:
        sentences.append(slip or f"Check the {marks}.")
        if known:
            sentences.append(f"If they are right, the answer is {known.describe(game.alphabet)}.")
        if fitting := [w for w in sorted(setup.excluded) if all(clue.fits(w) for clue in clues)]:
            shown, that = game.alphabet.capitals(fitting[0]), "That" if known else "The answer"
            unlisted = f"a {game.noun} that no list has"
            sentences.append(f"{that} may be {shown}, which is excluded, or {unlisted}.")
    likeliest = next(map(str, suspects or (clues if len(clues) == 1 else ())), None)
    return NoFit(" ".join(sentences), clue=likeliest)


def words_fit(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'fits' if count == 1 else 'fit'}"


def _suspects(clues: Clues, setup: Setup, words: Sequence[str]) -> dict[Clue, int]:
    """Return how many words fit without each clue. Those that are one tile off come first."""
    suspects: dict[Clue, list[str]] = {}
    for word in words if len(clues) > 1 else ():
        misfits = (clue for clue in dict.fromkeys(clues) if not clue.fits(word))
        suspect = next(misfits)
        if next(misfits, None) is None:
            suspects.setdefault(suspect, []).append(word)

    def distance(clue: Clue) -> tuple[int, bool]:
        answers = setup.game.weight
        return min((_tiles_apart(clue, word), word not in answers) for word in suspects[clue])

    return {clue: len(suspects[clue]) for clue in sorted(suspects, key=distance)}


def _tiles_apart(clue: Clue, word: str) -> int:
    """Return how many of a clue's tiles must change for `word` to fit it."""
    rule, length = clue.feedback, len(clue.letters)
    true = rule.score(clue.letters, clue.alphabet.letters(word))
    if clue.tiles:
        tiles = zip(rule.tiles(clue.pattern, length), rule.tiles(true, length), strict=True)
        return sum(typed != shown for typed, shown in tiles)
    # A tile that changes takes one from a count and adds one to another.
    counts = zip(rule.tally(clue.pattern, length), rule.tally(true, length), strict=True)
    return sum(abs(typed - shown) for typed, shown in counts) // 2
