"""The package carries the kernels as LLVM bitcode, from which `native` and `wasm` make their code.

`guesstree_pipeline.kernels` translates the source into it when the package is built. So only
llvmlite is needed after that, and not numba.
"""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from guesstree.errors import GuesstreeError
from guesstree.formats import MALFORMED, Format, require

try:
    from llvmlite import binding
except ModuleNotFoundError:
    raise GuesstreeError(
        "the search needs llvmlite, which is not installed.",
        "On an Intel Mac it exists only for Python 3.13 and earlier, so use one of those.",
    ) from None

FORMAT = Format("kernels")
#: How numba holds an array.
ARRAY_FIELDS = ("meminfo", "parent", "nitems", "itemsize", "data", "shape", "strides")
#: The names of `entry.run` and `entry.prove` in the bitcode and in the machine code.
RUN, PROVE = "guesstree_run", "guesstree_prove"

_HERE = Path(__file__).parent
FILE = _HERE / "kernels.bc"
#: The modules here that load the kernels. The others are their source.
_LOADERS = ("bitcode", "browser", "native", "wasm")


def module(entry: str) -> binding.ModuleRef:
    """Return the kernels with one public function. Optimising drops all that it does not call."""
    if (bitcode := unsealed(FILE, source_edition())) is None:
        raise GuesstreeError(
            "the kernels of the search are missing, or older than their source.",
            "Install guesstree again, or in a clone, run make.",
        )
    try:
        kernels = binding.parse_bitcode(bitcode)
    except RuntimeError:
        raise GuesstreeError(
            "this guesstree was built for a newer llvmlite than the one that is installed.",
            "Install it from its source, or from a wheel that was built on Python 3.13 or earlier.",
        ) from None
    kernels.get_function(PROVE if entry == RUN else RUN).linkage = "internal"
    return kernels


def optimise(kernels: binding.ModuleRef, machine: binding.TargetMachine) -> None:
    """Optimise the kernels for a machine, whose layout of data they take on first."""
    kernels.triple, kernels.data_layout = machine.triple, str(machine.target_data)
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(3))
    pruning = binding.create_new_module_pass_manager()
    pruning.add_global_dead_code_eliminate_pass()  # first, so that no time goes on unused kernels
    pruning.run(kernels, passes)
    passes.getModulePassManager().run(kernels, passes)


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
    own = (path for path in sorted(_HERE.glob("*.py")) if path.stem not in _LOADERS)
    sources = [*own, _HERE.parent / "engine" / "layout.py"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
