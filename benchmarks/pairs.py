"""The five best fixed pairs, proved on two workers: the 2309, the 2315 and our own lists."""

from benchmarks.bench import BUILD, Bench, Run, show, watched
from benchmarks.proof import show_beside_proof

#: The totals of the five best pairs that Alex Selby found for the 2309. He lists LARNT SPICE at
#: 8321, and the other order finds the answer SPICE a turn sooner.
PUBLISHED = [8302, 8313, 8316, 8320, 8321]


def run(bench: Bench) -> None:
    totals = [row["total"] for row in _best(bench, "the 2309", bench.flags(2309)).fields["openers"]]
    bench.expect("the best pairs' totals on the 2309", totals, PUBLISHED)
    show_beside_proof(bench, "  the proof", _best(bench, "the 2315", bench.flags(2315)), most=20)
    _best(bench, "our five-letter lists", [])


def _best(bench: Bench, name: str, lists: list[object]) -> Run:
    job = ["openers", "--pairs", "--top", len(PUBLISHED), *lists, "--jobs", 2, "--json"]
    proved = watched([BUILD, *job, "--out", bench.scratch / "pairs.parquet"])
    pairs = "; ".join(f"{row['opener']} {row['total']}" for row in proved.fields["openers"])
    show(name, f"{pairs}, in {proved.seconds:.0f} s")
    return proved
