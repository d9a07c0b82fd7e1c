"""The first exact move after a plain install, from a wheel and from a git URL."""

import statistics
import sys
from pathlib import Path

from benchmarks.bench import Bench, show, timed

CHECKOUT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")


def run(bench: Bench) -> None:
    timed([UV, "build", "--wheel", CHECKOUT, "--out-dir", bench.scratch])
    commit = timed(["git", "-C", CHECKOUT, "rev-parse", "HEAD"]).output.strip()
    for name, requirement in {
        "a wheel": next(bench.scratch.glob("*.whl")),
        "a git URL": f"guesstree @ git+{CHECKOUT.as_uri()}@{commit}",
    }.items():
        folder = bench.scratch / name.replace(" ", "-")
        timed([UV, "venv", folder, "--python", sys.executable])
        timed([UV, "pip", "install", "--compile-bytecode", requirement, "--python", folder])
        bench.expect(f"numba beside {name}", list(folder.rglob("site-packages/numba")), [])
        moves, floors = [], []
        for _ in range(5):
            for kept in folder.rglob("kernels-*.bin"):
                kept.unlink()
            moves.append(timed([folder / "bin" / "guesstree", "next", "adieu:bbbbb", "--json"]))
            floors.append(timed([folder / "bin" / "python", "-c", "import typer, numpy"]).seconds)
        bench.expect(f"the first move from {name} is proved", moves[0].fields["proved"], True)
        seconds = statistics.median(move.seconds for move in moves)
        ratio = seconds / statistics.median(floors)
        figure = f"{seconds:.1f} s, {ratio:.0f} times `import typer, numpy`"
        show(f"the first exact move from {name}", figure, "30 times", ratio <= 30)
