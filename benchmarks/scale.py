"""Time and memory as the lists grow, on made-up words."""

import random
from collections import Counter

from benchmarks.bench import BUILD, Bench, show, watched
from guesstree.play.options import Options
from guesstree.play.setup import set_up

#: Answers and guesses: the usual size, ten times its patterns, and the size that we promise.
SIZES = [(2315, 12972), (7321, 41021), (40_000, 40_000)]


def made_up_words(count: int) -> list[str]:
    """Each place has the letters that English has there, as often."""
    rng, english = random.Random(0), set_up(Options()).game.guesses
    places = [list(Counter(letters).elements()) for letters in zip(*english, strict=True)]
    words: dict[str, None] = {}
    while len(words) < count:
        words["".join(map(rng.choice, places))] = None
    return list(words)


def run(bench: Bench) -> None:
    words, usual = made_up_words(max(guesses for _, guesses in SIZES)), None
    answers_file, guesses_file = bench.scratch / "answers.txt", bench.scratch / "guesses.txt"
    lists, matrix = ["--answers", answers_file, "--guesses", guesses_file], bench.scratch / "matrix"
    for answers, guesses in SIZES:
        answers_file.write_text("\n".join(words[:answers]) + "\n")
        guesses_file.write_text("\n".join(words[:guesses]) + "\n")
        written = watched([BUILD, "matrix", *lists, "--out", matrix])
        grown = watched(
            bench.tree(*lists, "--strategy", "entropy", "--matrix", matrix, "--jobs", 2)
        )
        bench.expect("the answers found", grown.fields["answers"], answers)
        seconds, memory = written.seconds + grown.seconds, max(written.together, grown.together)
        show(
            f"{answers:,} by {guesses:,}",
            f"matrix {written.seconds:.1f} s, {written.together:.0f} MB; "
            f"entropy tree {grown.seconds:.1f} s, {grown.together:.0f} MB in all processes",
            "3 minutes and 3 GB" if answers == 40_000 else "",
            seconds <= 180 and memory <= 3e9 / 2**20,
        )
        if usual:
            patterns, slower, larger = (
                answers * guesses / usual[0],
                seconds / usual[1],
                memory / usual[2],
            )
            figure = f"{slower:.1f} times the time, {larger:.1f} times the memory"
            met = max(slower, larger) <= patterns
            show(f"  {patterns:.0f} times the patterns", figure, "no faster growth", met)
        usual = usual or (answers * guesses, seconds, memory)
    matrix.unlink()
