"""Work out how much memory a search may take, and whether the machine has it."""

from contextlib import suppress
from pathlib import Path

from guesstree.engine.limit import MOVE_WORK, Limit
from guesstree.errors import BadInput
from guesstree.files import MEGABYTE
from guesstree.rules.game import Game

#: The bytes for each worker's table of known positions.
DEFAULT_MEMORY = 512 * MEGABYTE

_SURELY_FITS = 256 * MEGABYTE
_CGROUP = Path("/sys/fs/cgroup")
#: For each version of cgroups: the limit, what is in use, and the part of that which caches files.
_CGROUPS = [
    ("memory.max", "memory.current", "inactive_file"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "total_inactive_file"),
]


def table_memory(allowed: int) -> int:
    """Return what a table may take here. A generous allowance stops at half of the free memory."""
    if allowed <= DEFAULT_MEMORY:
        return allowed
    return min(allowed, max(DEFAULT_MEMORY, _free_memory() // 2))


def bounded_memory(limit: Limit) -> int:
    """Return the bytes for a search whose work is bounded, which a player's move does not fill.

    They follow from the limit alone, since the work depends on them.
    """
    return (64 if (limit.work or MOVE_WORK) > 2 * MOVE_WORK else 16) * MEGABYTE


def check_matrix_fits(answers: int, guesses: int, game: Game, copies: int = 1) -> None:
    """Refuse a job that needs more memory for its patterns than there is."""
    needed = answers * guesses * game.pattern_bytes * copies
    if needed > _SURELY_FITS and needed > (free := _free_memory()):
        for_workers = f" for {copies} workers" if copies > 1 else ""
        raise BadInput(
            f"the matrix of {answers:,} answers by {guesses:,} guesses needs {needed / 1e9:.1f} GB "
            f"of memory{for_workers}, and {free / 1e9:.1f} GB is free.",
            "Use shorter lists or fewer {jobs}." if copies > 1 else "Use shorter lists.",
        )


def _free_memory() -> int:
    """Return the least that the machine, the container and this process's own limit leave."""
    import psutil

    limits = [psutil.virtual_memory().available]
    for limit_file, use_file, cache in _CGROUPS:
        with suppress(OSError, ValueError):
            most, used = (int((_CGROUP / name).read_text()) for name in (limit_file, use_file))
            counts = (_CGROUP / limit_file).with_name("memory.stat").read_text().split()
            limits.append(max(0, most - used + int(counts[counts.index(cache) + 1])))
    with suppress(ImportError):
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        if limit != resource.RLIM_INFINITY:
            limits.append(max(0, limit - psutil.Process().memory_info().vms))
    return min(limits)
