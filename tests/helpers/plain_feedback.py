"""Each feedback rule as its puzzle words it, sharing nothing with guesstree."""

from plain_ranking import colours


def counts(guess, answer):
    """Knuth's definition: the white pegs are the letters in common, less the black ones."""
    black = sum(ours == theirs for ours, theirs in zip(guess, answer, strict=True))
    common = sum(min(guess.count(letter), answer.count(letter)) for letter in set(guess))
    return f"{black}{common - black}"


def peaks(guess, answer):
    pairs = zip(guess, answer, strict=True)
    return "".join(
        "e" if theirs < ours else "l" if theirs > ours else "g" for ours, theirs in pairs
    )


SCORERS = {"colours": colours, "counts": counts, "peaks": peaks}
