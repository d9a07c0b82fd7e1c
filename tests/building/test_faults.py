import itertools
import json
import os
import random
import resource
import time

import pytest

from guesstree.building.checkpoint import checkpoint
from guesstree.building.proofs import read_record
from guesstree.engine import memory
from guesstree.errors import BadInput
from guesstree.files import check_writable, write_text
from running import ended, sliced_game, started, wait_for
from support import BUILD, GUESSTREE, ROOT, build, error_of, run, write_list

STAGES = {
    "matrix": ["matrix"],
    "tree": ["tree", "--strategy", "entropy"],
    "openers": ["openers", "--strategy", "entropy", "--only", "aback"],
}


@pytest.fixture(params=STAGES)
def stage(request, tmp_path):
    """A stage's command, up to the path after --out."""
    return [*STAGES[request.param], *sliced_game(tmp_path), "--out"]


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def test_killed_and_rival_builds_leave_the_earlier_file_or_the_right_one(stage, tmp_path):
    out, began = tmp_path / "folder" / "out", time.monotonic()
    assert build(*stage, out).returncode == 0
    right, seconds = out.read_bytes(), time.monotonic() - began
    out.write_bytes(b"earlier")
    for share in (random.Random(stage[0]).uniform(0.6, 1), None):
        with started(BUILD, *stage, out) as process:
            if share:
                time.sleep(share * seconds)
            else:  # as it writes
                wait_for(lambda: len(list(out.parent.iterdir())) > 1 or process.poll() is not None)
            process.kill()
        assert out.read_bytes() in (b"earlier", right)
    with started(BUILD, *stage, out) as one, started(BUILD, *stage, out) as other:
        assert (ended(one).returncode, ended(other).returncode) == (0, 0)
    assert out.read_bytes() == right


def test_a_full_disk_is_named_and_spares_the_earlier_file(stage, tmp_path):
    out = tmp_path / "folder" / "out"
    write_text(out, "earlier")
    assert "cannot write" in error_of(build(*stage, out, **limited(resource.RLIMIT_FSIZE, 1000)))
    assert out.read_text() == "earlier"
    assert not list(out.parent.glob("*.partial"))


def test_an_input_is_never_overwritten(stage, tmp_path):
    (tmp_path / "link").symlink_to("answers.txt")
    assert "would replace" in error_of(build(*stage, "link", cwd=tmp_path))


def test_a_proof_is_not_recorded_over_its_tree(tmp_path):
    assert "would replace" in error_of(build("tree", "--out", "t", "--record", "./t", cwd=tmp_path))


def test_a_pipe_takes_a_tree_and_a_closed_one_ends_the_build_quietly(tmp_path):
    tree = [*STAGES["tree"], *sliced_game(tmp_path), "--out"]
    assert build(*tree, "/dev/stdout").stdout.startswith('{"format":"guesstree-tree"')
    reading, writing = os.pipe()
    os.close(reading)
    with started(BUILD, *tree, tmp_path / "out", stdout=writing) as process:
        os.close(writing)
        result = ended(process)
    assert (result.returncode, result.stderr) == (141, "")
    assert json.loads((tmp_path / "out").read_text())["strategy"] == "entropy"


@pytest.mark.parametrize("name", [".", "file/below", "loop", "x" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_the_job(name, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInput, match="cannot write"):
        check_writable(tmp_path / name)


def test_the_longest_name_has_room_for_its_checkpoint(tmp_path):
    with checkpoint(tmp_path / ("я" * 127), "job") as kept:
        kept.add({"crane": None})
    assert len(list(tmp_path.glob("*.checkpoint"))) == 1


def test_scratch_files_are_cleared_once_they_are_abandoned(tmp_path):
    old, fresh = (tmp_path / f".out.{digit * 8}.partial" for digit in "01")
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    write_text(tmp_path / "out", "")
    assert (old.exists(), fresh.exists()) == (False, True)


DAMAGE = [
    (lambda text: text[:-20], "damaged"),
    (lambda text: "[]", "damaged"),
    (lambda text: text.replace("opener", "other").replace("7", "8"), "damaged"),
    (lambda text: json.dumps(json.loads(text) | {"version": 2}), "Upgrade"),
]


@pytest.mark.parametrize(("damage", "message"), DAMAGE)
def test_a_damaged_or_later_checkpoint_or_proof_is_refused(damage, message, tmp_path):
    with checkpoint(tmp_path / "out", "job") as kept:
        kept.add({"crane": [7930, None]})
    (path,) = tmp_path.glob("*.checkpoint")
    path.write_text(damage(path.read_text()))
    with pytest.raises(BadInput, match=message), checkpoint(tmp_path / "out", "job"):
        pass
    path.write_text(damage((ROOT / "artifacts" / "proofs" / "optimal-5.json").read_text()))
    with pytest.raises(BadInput, match=message):
        read_record(path)


@pytest.mark.parametrize("command", ["matrix", "tree", "openers"])
def test_a_matrix_that_cannot_fit_is_refused_with_its_size(command, tmp_path):
    words = itertools.islice(map("".join, itertools.product("abcdefghij", repeat=5)), 50_000)
    job = [command, "--answers", write_list(tmp_path / "a.txt", words), "--out", tmp_path / "out"]
    assert "needs 2.5 GB" in error_of(build(*job, **limited(resource.RLIMIT_AS, 500 << 20)))


@pytest.mark.parametrize(
    "files",
    [
        {"memory.max": 1000, "memory.current": 700, "memory.stat": "anon 1 inactive_file 100"},
        {
            "memory/memory.limit_in_bytes": 1000,
            "memory/memory.usage_in_bytes": 700,
            "memory/memory.stat": "inactive_file 5 total_inactive_file 100",
        },
    ],
    ids=["cgroup 2", "cgroup 1"],
)
def test_a_containers_limit_counts_less_what_is_in_use(files, tmp_path, monkeypatch):
    (tmp_path / "memory").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(memory, "_CGROUP", tmp_path)
    assert memory._free_memory() == 400


def test_a_closed_standard_output_gets_one_line():
    assert "output is closed" in error_of(run("sh", "-c", '"$0" next >&-', GUESSTREE))
