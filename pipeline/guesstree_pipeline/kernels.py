"""Translate the kernels into LLVM bitcode: `python -m guesstree_pipeline.kernels [FILE]`.

This takes most of the time of a compile, and its result suits any processor. So it is done when the
package is built, and nothing else imports numba.
"""

import os
import sys
from pathlib import Path
from typing import Any

from llvmlite import binding

from guesstree.engine.layout import lay_out
from guesstree.engine.pool import Pool
from guesstree.files import write_bytes
from guesstree.kernels import bitcode
from guesstree.kernels.state import INFINITE, Node
from guesstree.rules.game import Game
from guesstree.rules.position import Position


def main() -> None:
    """Write the bitcode to FILE, or else beside the kernels' source, unless it is up to date."""
    edition = bitcode.source_edition()
    path = Path(sys.argv[1]) if sys.argv[1:] else bitcode.FILE
    if bitcode.unsealed(path, edition) is None:
        write_bytes(path, bitcode.sealed(_translated().as_bitcode(), edition))


def _translated() -> binding.ModuleRef:
    """Return the kernels, with `entry.run` and `entry.prove` as their only public functions."""
    # numba would optimise each kernel again for every caller. A user's settings must not count.
    for setting in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[setting]
    os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_DISABLE_JIT": "0"}
    from numba import typeof, types
    from numba.core.datamodel import default_manager

    from guesstree.kernels.entry import prove, run
    from guesstree.kernels.jit import Borrowed, without_negative_indices

    without_negative_indices()
    example = lay_out(Pool.of(Position.of(Game(("ab",), ("ab",)))), INFINITE, memory=0)
    fields = default_manager[typeof(example.cells)]._fields
    assert tuple(fields) == bitcode.ARRAY_FIELDS, "numba has changed how it holds an array"
    node = typeof(Node(*[0] * len(Node._fields)))
    signature = Borrowed(typeof(example)), node, types.int64, types.int64, types.int64
    kernels = _public(run, signature, bitcode.RUN)
    kernels.link_in(_public(prove, signature, bitcode.PROVE))
    return kernels


def _public(dispatcher: Any, signature: tuple[Any, ...], name: str) -> binding.ModuleRef:
    """Return a kernel under this name, with a private copy of all that it calls."""
    dispatcher.compile(signature)
    built = dispatcher.overloads[signature]
    module = binding.parse_assembly(built.library.get_llvm_str())
    for function in module.functions:
        if function.name == built.fndesc.llvm_func_name:
            function.name = name
        elif not function.is_declaration:
            function.linkage = "internal"
    for variable in module.global_variables:
        variable.linkage = "internal"
    return module


if __name__ == "__main__":
    main()
