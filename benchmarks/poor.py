"""What a default move costs where it is likeliest to be poor: in traps, and among rare words."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.bench import Bench, show
from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER, USUAL_PRICE
from guesstree.engine.searcher import Searcher
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.game import Game
from guesstree.rules.position import Position

FAMILIES, OPENERS = 60, ("cares", "rains", "notes", "tired", "sound")
#: The proof to compare with stops after about ten seconds.
MOST_WORK, TARGET = 25_000_000_000, 0.01


def run(_: Bench) -> None:
    pills = advisor_for(set_up(Options("likely"))).advise("pills:bgggg")
    show("pills:bgggg", f"{pills.guess}, {pills.value:.2f}", "proved", pills.proved)
    for mode in ("normal", "hard"):
        advisor = advisor_for(set_up(Options("likely", mode=mode)))
        positions = list(_positions(advisor.game))
        with ThreadPoolExecutor(2) as threads:
            costs = list(threads.map(_cost, [advisor] * len(positions), positions))
        unproved = [(c, str(p.clues[0])) for c, p in zip(costs, positions, strict=True) if c != -1]
        known = [pair for pair in unproved if pair[0] is not None]
        show(
            f"{len(positions)} positions, {mode}",
            f"{len(unproved)} moves are not proved, and {len(known)} of those could be compared",
        )
        cost, clue = max(known, default=(0, "none"))
        show("  the largest cost", f"{cost:.4f}, after {clue}", f"under {TARGET}", cost < TARGET)


def _positions(game: Game) -> Iterator[Position]:
    """Yield each large family after its rarest word, and every position after the openers."""
    families, start = defaultdict[str, list[str]](list), Position.of(game)
    for word in game.commonest_first(game.answers):
        for place in range(game.length):
            families[f"{word[:place]}?{word[place + 1 :]}"].append(word)
    for family in sorted(families.values(), key=len, reverse=True)[:FAMILIES]:
        yield start.after(game.clue_for(family[-1], family[0]))
    for opener in OPENERS:
        yield from (group for group in start.split(opener).values() if not group.solved)


def _cost(advisor: Advisor, position: Position) -> float | None:
    """Return the default move's cost, or -1 if it is proved, or None if no proof can be had."""
    advice, pool = advisor.advise(position), Pool.of(position)
    if advice.proved:
        return -1
    searcher = Searcher(pool, USUAL_PRICE).within(Limit(work=MOST_WORK))
    try:
        own = searcher.total(pool, NEVER, pool.lexicon.place[str(advice.guess)])
        return (own - min(own, searcher.total(pool, own))) / pool.weight
    except OutOfWork:
        return None
