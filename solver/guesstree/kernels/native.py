"""The kernels as machine code: compiled once for this processor, kept on disk, and called."""

import ctypes
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from guesstree.errors import GuesstreeError
from guesstree.files import write_bytes
from guesstree.kernels import bitcode
from guesstree.kernels.bitcode import binding  # type: ignore[attr-defined]
from guesstree.kernels.state import PROOF_TASKS, Node, Search

_loading = threading.Lock()


class Processor(NamedTuple):
    triple: str
    name: str
    features: str


def bound_to(search: Search) -> Callable[[Node, int, int, int], int]:
    """Return `entry.run` or `entry.prove`, by the task, for a search that must outlive it."""
    load()
    image: list[int] = []
    for field in search:
        if isinstance(field, np.ndarray):
            image += [0, 0, field.size, field.itemsize, field.ctypes.data, *field.shape]
            image += field.strides
        else:
            image += [int(field)]
    state = (ctypes.c_int64 * len(image))(*image)
    result, error = (ctypes.c_int64 * 1)(), (ctypes.c_int64 * 1)()

    def call(node: Node, task: int, word: int, budget: int) -> int:
        run = load(bitcode.PROVE if task in PROOF_TASKS else bitcode.RUN)
        if run(result, error, state, *node, task, word, budget):
            raise AssertionError("a kernel failed")
        return result[0]

    return call


def load(entry: str = bitcode.RUN) -> Any:
    """Return an entry point of the kernels. The first call after an install compiles it."""
    with _loading:
        return _loaded(entry)[0]


def kept_code(edition: str, compile_it: Callable[[], bytes], target: str) -> bytes:
    """Return the code that is kept for this edition, or else compile and keep it."""
    name = f"kernels-{edition[:12]}.bin"
    for folder in _folders():
        if code := bitcode.unsealed(folder / name, edition):
            return code
    _note(f"compiling the search for {target}, which takes a few seconds, once.")
    code = compile_it()
    for folder in _folders():
        with suppress(GuesstreeError):
            write_bytes(folder / name, bitcode.sealed(code, edition))
            return code
    _note("the compiled search could not be kept. Set NUMBA_CACHE_DIR to a writable folder.")
    return code


@cache
def _loaded(entry: str) -> tuple[Any, binding.ExecutionEngine]:
    """Return the function, and the engine that holds its code."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine()
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(_machine_code(entry)))
    engine.finalize_object()
    numbers = [ctypes.c_int64] * (len(Node._fields) + 3)
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *numbers)
    return prototype(engine.get_function_address(entry)), engine


def _machine_code(entry: str) -> bytes:
    processor = _processor()
    sources = repr((bitcode.source_edition(), entry, processor))
    target = "this machine" if entry == bitcode.RUN else "certificates and pairs"
    edition = hashlib.sha256(sources.encode()).hexdigest()
    return kept_code(edition, partial(_compiled, entry, processor), target)


def _compiled(entry: str, processor: Processor) -> bytes:
    if processor.triple.startswith("x86"):
        # The kernels choose without a branch where none is foreseeable, which LLVM would undo.
        binding.set_option("", "--x86-cmov-converter=false")
    machine = binding.Target.from_triple(processor.triple).create_target_machine(
        processor.name, processor.features, opt=3, codemodel="jitdefault", jit=True
    )
    module = bitcode.module(entry)
    bitcode.optimise(module, machine)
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
    yield Path(__file__).parent / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("guesstree", appauthor=False)


def _note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
