"""The kernels as machine code: compiled once for this processor, kept on disk, and called.

The package carries the kernels as LLVM bitcode, which `guesstree_pipeline.kernels` translates from
their source when the package is built. So only llvmlite is needed here, and not numba.
"""

import ctypes
import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from guesstree.errors import GuesstreeError
from guesstree.files import write_bytes
from guesstree.formats import MALFORMED, Format, require
from guesstree.kernels.state import Node, Search

try:
    from llvmlite import binding
except ModuleNotFoundError:
    raise GuesstreeError(
        "the search needs llvmlite, which is not installed.",
        "On an Intel Mac it exists only for Python 3.13 and earlier, so use one of those.",
    ) from None

FORMAT = Format("kernels")
#: How numba holds an array, in whole numbers of the machine.
ARRAY_FIELDS = ("meminfo", "parent", "nitems", "itemsize", "data", "shape", "strides")
#: The name of `entry.run` in the bitcode and in the machine code.
SYMBOL = "guesstree_run"

_HERE = Path(__file__).parent
BITCODE = _HERE / "kernels.bc"

_loading = threading.Lock()


class Processor(NamedTuple):
    triple: str
    name: str
    features: str


def bound_to(search: Search) -> Callable[..., int]:
    """Return `entry.run` for this search, which must outlive it. A Node goes field by field."""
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
    """Return the kernels' entry point. The first call after an install compiles them."""
    with _loading:
        return _loaded()[0]


def sealed(code: bytes, edition: str) -> bytes:
    """Return code under a header that says what it was made from, and shows any damage."""
    header = FORMAT.stamp | {"edition": edition, "checksum": hashlib.sha256(code).hexdigest()}
    return json.dumps(header).encode() + b"\n" + code


def unsealed(path: Path, edition: str) -> bytes | None:
    """Return the code in a file, unless it is missing, damaged or of another edition."""
    with suppress(OSError, *MALFORMED):
        content = path.read_bytes()
        code = content.partition(b"\n")[2]
        require(sealed(code, edition) == content)
        return code
    return None


@cache
def source_edition() -> str:
    """Return a digest of all the source that the bitcode depends on."""
    sources = [*sorted(_HERE.glob("*.py")), _HERE.parent / "engine" / "layout.py"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def optimise(module: binding.ModuleRef, machine: binding.TargetMachine) -> None:
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)


@cache
def _loaded() -> tuple[Any, binding.ExecutionEngine]:
    """Return the function, and the engine that holds its code."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine()
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(_machine_code()))
    engine.finalize_object()
    numbers = [ctypes.c_int64] * (len(Node._fields) + 3)
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *numbers)
    return prototype(engine.get_function_address(SYMBOL)), engine


def _machine_code() -> bytes:
    """Return the object file that is kept for this processor, or else compile and keep one."""
    processor = _processor()
    edition = hashlib.sha256(repr((source_edition(), processor)).encode()).hexdigest()
    name = f"kernels-{edition[:12]}.bin"
    for folder in _folders():
        if code := unsealed(folder / name, edition):
            return code
    _note("compiling the search for this machine, which takes a few seconds, once.")
    code = _compiled(processor)
    for folder in _folders():
        with suppress(GuesstreeError):
            write_bytes(folder / name, sealed(code, edition))
            return code
    _note("the compiled search could not be kept. Set NUMBA_CACHE_DIR to a writable folder.")
    return code


def _compiled(processor: Processor) -> bytes:
    if (bitcode := unsealed(BITCODE, source_edition())) is None:
        raise GuesstreeError(
            "the kernels of the search are missing, or older than their source.",
            "Install guesstree again, or in a clone, run make.",
        )
    if processor.triple.startswith("x86"):
        # The kernels choose without a branch where none is foreseeable, which LLVM would undo.
        binding.set_option("", "--x86-cmov-converter=false")
    machine = binding.Target.from_triple(processor.triple).create_target_machine(
        processor.name, processor.features, opt=3, codemodel="jitdefault", jit=True
    )
    module = binding.parse_bitcode(bitcode)
    module.triple, module.data_layout = processor.triple, str(machine.target_data)
    optimise(module, machine)
    return machine.emit_object(module)


def _processor() -> Processor:
    """Return what to compile for: this machine, unless numba's settings name another."""
    name, features = os.environ.get("NUMBA_CPU_NAME"), ""
    if name is None:
        with suppress(RuntimeError):  # some systems do not tell
            features = binding.get_host_cpu_features().flatten()
    features = os.environ.get("NUMBA_CPU_FEATURES", features)
    return Processor(binding.get_process_triple(), name or binding.get_host_cpu_name(), features)


def _folders() -> Iterator[Path]:
    """Yield where machine code may be kept: beside the source, or else in the user's cache."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield _HERE / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("guesstree", appauthor=False)


def _note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
