"""Put a comparison in a polars frame. This module stands apart since polars takes 30 MB."""

import polars as pl

from guesstree.trees.comparison import Comparison

#: The columns before those of the distribution.
_COLUMNS = pl.Schema(
    {
        "name": pl.String(),
        "game": pl.String(),
        "strategy": pl.String(),
        "opener": pl.String(),
        "answers": pl.Int64(),
        "total": pl.Int64(),
        "mean": pl.Float64(),
        "worst": pl.Int64(),
        "lost": pl.Int64(),
        "proof": pl.String(),
        "excess": pl.Float64(),
        "optimum": pl.String(),
        "optimum_proof": pl.String(),
        "max_guesses": pl.Int64(),
        "weighted": pl.Boolean(),
        "lost_share": pl.Float64(),
    }
)


def comparison_frame(comparison: Comparison) -> pl.DataFrame:
    """Return a row for each tree. `in_3` counts the answers that take three guesses."""
    counts = range(1, max(entry.worst for entry in comparison.trees) + 1)
    rows = [
        entry.as_json()
        | {"optimum": entry.optimum and entry.optimum.name}
        | {"optimum_proof": entry.optimum and entry.optimum.proof.value}
        | {f"in_{count}": entry.distribution.get(count, 0) for count in counts}
        for entry in comparison.trees
    ]
    schema = {**_COLUMNS, **{f"in_{count}": pl.Int64() for count in counts}}
    if any(entry.tree.game.scale > 1 for entry in comparison.trees):
        schema["total"] = pl.Float64()
    return pl.DataFrame(rows, schema)
