"""Measure guesstree, beside the fastest C++ solver where one is given."""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from llvmlite import binding

from benchmarks.bench import Bench
from guesstree.kernels import native

USUAL = ["search", "traps", "commands", "games"]
LONG = [
    "moves",
    "played",
    "poor",
    "puzzles",
    "values",
    "totals",
    "tables",
    "proof",
    "certificate",
    "other_rules",
    "pairs",
    "records",
    "release",
    "lists",
    "install",
    "largest",
    "questions",
    "scale",
    "boards",
    "service",
    "mixed",
    "site",
    "history",
    "bulk",
    "logs",
    "pictures",
    "steps",
    "openers",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(USUAL + LONG)}; or all")
    parser.add_argument("--peer", type=Path, help="the program built from alex1770/wordle")
    parser.add_argument("--rival", type=Path, help="mmstrat, from widmaN/mastermind-strategy")
    parser.add_argument(
        "--release", type=Path, help="guesstree-build in an earlier release's clone"
    )
    parser.add_argument("--tables", type=Path, help="a clone of alex1770/wordle, for its results")
    parser.add_argument("--pictures", type=Path, help="a folder of screenshots of games")
    parser.add_argument("--doddle", type=Path, help="the Python of an environment that has Doddle")
    parser.add_argument(
        "--reference",
        type=Path,
        default=os.environ.get("GUESSTREE_REFERENCE"),
        help="the folder of published lists and totals (default: $GUESSTREE_REFERENCE)",
    )
    arguments = parser.parse_args()
    parts = USUAL + LONG if arguments.parts == ["all"] else arguments.parts or USUAL
    if unknown := set(parts) - {*USUAL, *LONG}:
        parser.error(f"there is no part {unknown.pop()}. Choose from: {', '.join(USUAL + LONG)}")
    if not (arguments.reference and (arguments.reference / "answers-2315.txt").is_file()):
        parser.error("set GUESSTREE_REFERENCE to the folder of published lists and totals")
    for program in filter(
        None, (arguments.peer, arguments.rival, arguments.release, arguments.doddle)
    ):
        if not os.access(program, os.X_OK):
            parser.error(f"{program} is not a program")

    vectors = [name for name in ("avx2", "avx512bw") if binding.get_host_cpu_features().get(name)]
    print(f"{os.cpu_count()} cores of {binding.get_host_cpu_name()} {' '.join(vectors)}, ", end="")
    print(f"Python {platform.python_version()}")
    if not arguments.peer:
        print("No peer was given (make bench PEER=path), so there are no ratios to it.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GUESSTREE_HOME"] = scratch
        peer, release = (path and path.absolute() for path in (arguments.peer, arguments.release))
        reference = arguments.reference.resolve()
        bench = Bench(reference, peer, Path(scratch), release, arguments.doddle, arguments.tables)
        bench.pictures = arguments.pictures
        bench.rival = arguments.rival and arguments.rival.absolute()
        native.load()
        for part in parts:
            print(f"\n== {part}", flush=True)
            import_module(f"benchmarks.{part}").run(bench)
    if not arguments.parts:
        print(f"\nLonger parts, as in make bench BENCH=proof: {', '.join(LONG)}.")
    if bench.wrong:
        sys.exit(f"error: {bench.wrong} results are wrong.")


main()
