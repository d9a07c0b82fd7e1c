"""The compiled kernels: kept on disk, checked, and run without numba."""

import ctypes
import hashlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding

from guesstree.errors import GuesstreeError
from guesstree.files import check_writable, write_bytes
from guesstree.formats import MALFORMED, Format, require
from guesstree.search.kernels.state import Node, Search

FORMAT = Format("kernels")
#: How numba holds an array, in whole numbers of the machine.
ARRAY_FIELDS = ("meminfo", "parent", "nitems", "itemsize", "data", "shape", "strides")

_HERE = Path(__file__).parent
_loading = threading.Lock()


class Code(NamedTuple):
    """An object file, and the name in it of `entry.run`."""

    symbol: str
    machine_code: bytes

    def packed(self) -> bytes:
        checksum = hashlib.sha256(self.symbol.encode() + self.machine_code).hexdigest()
        header = FORMAT.stamp | {"edition": _edition(), "symbol": self.symbol, "checksum": checksum}
        return json.dumps(header).encode() + b"\n" + self.machine_code

    @classmethod
    def unpacked(cls, content: bytes) -> "Code | None":
        """None unless it is whole, and of these kernels and this processor."""
        header, _, machine_code = content.partition(b"\n")
        with suppress(*MALFORMED):
            code = cls(json.loads(header)["symbol"], machine_code)
            require(code.packed() == content)
            return code
        return None


def bound_to(search: Search) -> Callable[..., int]:
    """`entry.run` for this search, which must outlive it. A Node is passed field by field."""
    image: list[int] = []
    for field in search:
        if isinstance(field, np.ndarray):
            image += [0, 0, field.size, field.itemsize, field.ctypes.data, *field.shape]
            image += field.strides
        else:
            image += [int(field)]
    state, run = (ctypes.c_int64 * len(image))(*image), load()
    result, error = (ctypes.c_int64 * 1)(), (ctypes.c_int64 * 1)()

    def call(*arguments: int) -> int:
        if run(result, error, state, *arguments):
            raise AssertionError("a kernel failed")
        return result[0]

    return call


def load() -> Any:
    """The kernels' entry point, compiled first if need be."""
    with _loading:
        return _loaded()[0]


def is_ready() -> bool:
    """Whether `load` has no compile to wait for."""
    return bool(_loaded.cache_info().currsize or kept_code())


@cache
def compile_meanwhile() -> bool:
    """Start a compile that outlives this process. False if its result could not be kept."""
    if writable_folder() is None:
        return False
    _start_compiler(subprocess.DEVNULL).returncode = 0  # as if ended, since nobody waits for it
    return True


@cache
def processor() -> tuple[str, str, str]:
    """What to compile for: this machine, unless numba's settings name another processor."""
    cpu, features = os.environ.get("NUMBA_CPU_NAME"), ""
    if cpu is None:
        with suppress(RuntimeError):  # some systems do not tell
            features = binding.get_host_cpu_features().flatten()
    features = os.environ.get("NUMBA_CPU_FEATURES", features)
    return binding.get_process_triple(), cpu or binding.get_host_cpu_name(), features


def kept_code() -> Code | None:
    for folder in _folders():
        with suppress(OSError):
            if code := Code.unpacked(_file_in(folder).read_bytes()):
                return code
    return None


def keep(code: Code, folder: Path) -> None:
    write_bytes(_file_in(folder), code.packed())


def writable_folder() -> Path | None:
    for folder in _folders():
        with suppress(GuesstreeError):
            check_writable(_file_in(folder))
            return folder
    return None


@cache
def _loaded() -> tuple[Any, binding.ExecutionEngine]:
    """The function, and the engine that holds its code."""
    code = kept_code() or _compiled()
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine()
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(code.machine_code))
    engine.finalize_object()
    numbers = [ctypes.c_int64] * (len(Node._fields) + 3)
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *numbers)
    return prototype(engine.get_function_address(code.symbol)), engine


def _compiled() -> Code:
    kept = writable_folder() is not None
    promise = "This happens once" if kept else "Set NUMBA_CACHE_DIR to a writable folder to keep it"
    print(f"note: compiling the search for this machine. {promise}.", file=sys.stderr)
    with _start_compiler(subprocess.PIPE) as compiler:
        try:
            output, errors = compiler.communicate()
        finally:  # also on Ctrl-C
            compiler.kill()
            compiler.wait()
    if code := Code.unpacked(output):
        return code
    cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped"
    raise GuesstreeError(f"the search could not be compiled: {cause}. Check the install of numba.")


def _start_compiler(output: int) -> "subprocess.Popen[bytes]":
    """From the same modules as this process, and in a session that Ctrl-C does not reach."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "guesstree.search.compiler"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(_HERE.parents[1]), *sys.path[1:]])},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )


def _folders() -> list[Path]:
    """Beside the source, or else in the user's cache."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen)]
    cached = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return [_HERE / "__pycache__", Path(os.path.expanduser(cached), "guesstree")]  # noqa: PTH111


def _file_in(folder: Path) -> Path:
    """One for each processor, so that an older edition is replaced and not left behind."""
    return folder / f"kernels-{hashlib.sha256(repr(processor()).encode()).hexdigest()[:12]}.bin"


@cache
def _edition() -> str:
    """A digest of all that the machine code depends on."""
    sources = [*sorted(_HERE.glob("kernels/*.py")), _HERE / "layout.py", _HERE / "compiler.py"]
    content = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(content + repr(processor()).encode()).hexdigest()
