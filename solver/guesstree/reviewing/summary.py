"""Sum up the rows of a review in bulk."""

import polars as pl

from guesstree.history.account import Account, Finished, account_of
from guesstree.reply import Reply


class TurnFigures(Reply):
    turn: int
    played: int
    cost: float | None
    """The mean cost of the guesses on this turn that have one."""
    luck_guesses: float | None
    cost_share: float | None
    """This turn's share of all the cost; null if no guess cost anything."""


class Summary(Reply):
    games: int
    unreadable: int
    won: int
    lost: int
    mean: float | None
    """The mean guesses of the games won."""
    par: float | None
    cost: float | None
    """The mean cost of a game's choices."""
    luck_guesses: float | None
    account: Account
    """The same figures for the wins and for the losses, where they add up."""
    estimated: int
    """How many guesses have estimated figures."""
    unlisted: int
    illegal: int
    invalid: int
    """How many moves were no word of the right length, and used a turn."""
    widened: int
    """How many games have a turn that was valued on a longer list."""
    turns: list[TurnFigures]


def summary_of(rows: pl.DataFrame, loss_cost: int) -> Summary:
    turns, figures = rows.filter(pl.col("error").is_null()), pl.col("cost", "luck_guesses")
    games = turns.group_by("game", maintain_order=True).agg(
        pl.col("outcome").first(),
        pl.len(),
        pl.col("value").first(),
        figures.sum(),
        pl.col("widened").any(),
    )
    finished = [
        Finished(outcome == "solved", played if outcome == "solved" else loss_cost, *sums)
        for _, outcome, played, *sums, _ in games.iter_rows()
        if outcome != "unfinished"
    ]
    account, all_cost = account_of(finished, digits=3), turns["cost"].sum()
    share = pl.col("cost").sum() / all_cost if all_cost else pl.lit(None)
    by_turn = turns.group_by("turn").agg(pl.len(), figures.mean(), share=share).sort("turn")
    par, cost, luck = games.select(pl.col("value", "cost", "luck_guesses").mean().round(9)).row(0)
    return Summary(
        games=rows["game"].n_unique(),
        unreadable=len(rows) - len(turns),
        won=account.wins.games if account.wins else 0,
        lost=account.losses.games if account.losses else 0,
        mean=account.wins.guesses if account.wins else None,
        par=par,
        cost=cost,
        luck_guesses=luck,
        account=account,
        estimated=len(turns.filter("estimated")),
        unlisted=len(turns.filter(listed=False, valid=True)),
        illegal=len(turns.filter(legal=False)),
        invalid=len(turns.filter(valid=False)),
        widened=len(games.filter("widened")),
        turns=[TurnFigures(*row) for row in by_turn.iter_rows()],
    )


def summaries_by(rows: pl.DataFrame, values: list[str], loss_cost: int) -> dict[str, Summary]:
    """Return a summary for each value, in the order of the log. `values` has one for each game."""
    grouped = rows.with_columns(by=pl.Series(values, dtype=pl.String).gather(rows["game"]))
    groups = grouped.group_by("by", maintain_order=True)
    return {str(value): summary_of(own, loss_cost) for (value,), own in groups}
