"""Decide when two lines are the same game. The terminal and the page both go by this alone.

They are if they have one id. They are too if they have the same clues and answer, and may have been
played on one day. A date that was only assumed says that the game was played on that day or before.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from guesstree.history.lines import GameLine
from guesstree.rules.game import digest

_DAY_IN_MS = 24 * 60 * 60 * 1000


class KnownGames:
    """Some games, among which the twin of another is found without a look at each."""

    def __init__(self, games: Iterable[GameLine] = ()) -> None:
        self._by_id: dict[str, GameLine] = {}
        self._by_play: dict[Hashable, dict[str, GameLine]] = defaultdict(dict)
        self._undated: dict[Hashable, GameLine] = {}
        for game in games:
            self.add(game)

    def add(self, game: GameLine) -> None:
        play = _play_of(game)
        self._by_id[game.id] = self._by_play[play][game.date] = game
        if game.date_assumed:
            self._undated[play] = game

    def twin_of(self, game: GameLine) -> GameLine | None:
        """Return the one of these that is the same game, if any is."""
        play = _play_of(game)
        by_date = self._by_play.get(play, {})
        if twin := self._by_id.get(game.id) or by_date.get(game.date):
            return twin
        others = reversed(by_date.values()) if game.date_assumed else [self._undated.get(play)]
        return next((other for other in others if other and _may_share_a_day(game, other)), None)


def is_mended(new: GameLine, kept: GameLine) -> bool:
    """Whether a game that a player has typed in is a kept one, with one turn or its answer mended.

    A game with another answer is always another game, since players keep to their openings.
    """
    if (new.practice, new.puzzle, len(new.turns)) != (kept.practice, kept.puzzle, len(kept.turns)):
        return False
    is_recent = new.date == kept.date or abs(new.kept_at - kept.kept_at) < _DAY_IN_MS
    if not (is_recent and _may_share_a_day(new, kept)):
        return False
    changed = sum(own != other for own, other in zip(new.clues, kept.clues, strict=True))
    if new.answer == kept.answer:
        return changed <= 1 < len(new.turns)
    return changed == 0 and None in (new.answer, kept.answer)


def mark_of(game: GameLine) -> str:
    """Return a name for a game's day and its play, which gives neither away."""
    return digest([game.date, game.practice, game.answer], game.clues)[:16]


def _play_of(game: GameLine) -> Hashable:
    return game.practice, game.feedback, game.answer, *game.clues


def _may_share_a_day(one: GameLine, other: GameLine) -> bool:
    return one.date == other.date or max(one, other, key=lambda game: game.date).date_assumed
