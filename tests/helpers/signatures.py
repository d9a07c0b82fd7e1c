"""Searches whose totals and node counts must be the same wherever the kernels run."""

from exhaustive import by_rule, code_game, random_game, trap_game
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST, NEVER
from guesstree.engine.searcher import Searcher
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.feedback import COUNTS, PEAKS
from guesstree.rules.position import Position

TABLE = 1 << 22


def small_games():
    """Each with the price of a loss. The larger ones fill more than one block of lanes."""
    for seed in range(600):
        yield random_game(seed), NEVER if seed % 2 else 14
    for seed in range(60):
        yield trap_game(seed), 14
    for seed in range(30):
        yield random_game(seed, answers=22, probes=130), NEVER
    yield from games_of_other_rules()


def games_of_other_rules():
    for seed in range(60):
        yield code_game(seed, [(3, 3), (3, 5), (4, 4)]), 14
        yield by_rule(random_game(seed, answers=45, probes=90), [COUNTS, PEAKS][seed % 2]), 14


def signature(game, price, opener=None, **options):
    pool = Pool.of(Position.of(game))
    searcher = Searcher(pool, price, TABLE, **options)
    total = searcher.total(pool, NEVER, opener and pool.lexicon.place[opener])
    return [None if total == NEVER else total, searcher.nodes, searcher.count("work")]


def of_small_games():
    games = enumerate(small_games())
    return [signature(game, price, eager=number % 3 == 0) for number, (game, price) in games]


def of_large_games(answers, guesses):
    """SALET on published lists in two modes, and a game whose patterns take two bytes."""
    games = (set_up(Options(answers, guesses, mode=mode)).game for mode in ("normal", "hard"))
    found = [signature(game, NEVER, "salet") for game in games]
    return [*found, signature(set_up(Options(length=6)).game, 14, "planet")]


def games_of_every_kind():
    """Each with a price: the kinds that the tests of the search hold to an exhaustive one."""
    prices = [NEVER, NEVER, DEAREST, 1, 2, 7, 500]
    for seed in range(3500):
        limit = None if prices[seed % 7] == NEVER else 1 + seed % 4
        yield random_game(seed, max_guesses=limit, reserve=seed % 11 == 0), prices[seed % 7]
    for seed in range(700):
        yield trap_game(seed), prices[seed % 7]
    for answers in (30, 41, 63, 64, 65, 130, 255, 256, 257):
        for seed in range(7):
            yield random_game(seed, answers, 60, 3 + seed % 3, reserve=seed == 1), prices[seed]
    yield from games_of_other_rules()


def of_every_kind():
    """For each game: a guess within a budget, the total, the moves, and the work of all three."""
    found = []
    for number, (game, price) in enumerate(games_of_every_kind()):
        pool = Pool.of(Position.of(game))
        options = {"many_openers": number % 5 == 0, "eager": number % 3 == 0}
        searcher = Searcher(pool, price, 1 << 18, **options)
        bounded = searcher.total(pool, 3 * sum(game.weight.values()), number % len(game.guesses))
        total = searcher.total(pool)
        moves = searcher.moves(pool) if total < NEVER else None
        found.append([bounded, total, moves, searcher.nodes, searcher.count("work")])
    return found
