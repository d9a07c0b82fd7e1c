"""Write and check the certificate that salet is the best opener on the 2315, on two cores."""

from benchmarks.bench import BUILD, Bench, show, watched
from benchmarks.proof import show_beside_proof
from guesstree.files import MEGABYTE


def run(bench: Bench) -> None:
    file = bench.scratch / "tree.certificate"
    written = watched(bench.tree(*bench.flags(2315), "--jobs", 2, "--certificate", file))
    bench.expect("the best total", written.fields["total"], 7920)
    show_beside_proof(bench, "the proof and its certificate", written, most=4)
    checked = watched([BUILD.with_name("guesstree-check"), bench.scratch / "tree.json", file])
    show_beside_proof(bench, "the check", checked, most=12)
    show(f"  of {file.stat().st_size / MEGABYTE:.1f} MB", checked.output.strip())
