"""Compiling the kernels, in a process of its own: `python -m guesstree.search.compiler`.

Nothing else imports numba. The result is kept for later runs, and written to standard output.
"""

import os
import sys
from contextlib import ExitStack, suppress
from typing import Any

from filelock import FileLock
from llvmlite import binding

from guesstree.errors import GuesstreeError
from guesstree.ranking.pool import Pool
from guesstree.rules.game import Game
from guesstree.rules.position import Position
from guesstree.search import native
from guesstree.search.kernels.state import NEVER, Node
from guesstree.search.layout import lay_out


def compile_kernels() -> native.Code:
    """One build serves every game."""
    module, symbol = _translated()  # which also has LLVM set up
    machine = _target_machine()
    for function in module.functions:
        if not function.is_declaration and function.name != symbol:
            function.linkage = "internal"
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)
    return native.Code(symbol, machine.emit_object(module))


def _translated() -> tuple[binding.ModuleRef, str]:
    """The kernels in LLVM, unoptimised: numba would optimise each again for every caller."""
    os.environ["NUMBA_OPT"] = "0"
    from numba import typeof, types
    from numba.core.datamodel import default_manager

    from guesstree.search.kernels.entry import run
    from guesstree.search.kernels.jit import Borrowed

    example = lay_out(Pool.of(Position.of(Game(("ab",), ("ab",)))), NEVER, memory=0)
    fields = default_manager[typeof(example.cells)]._fields
    assert tuple(fields) == native.ARRAY_FIELDS, "numba has changed how it holds an array"
    node = typeof(Node(*[0] * len(Node._fields)))
    signature = Borrowed(typeof(example)), node, types.int64, types.int64, types.int64
    dispatcher: Any = run
    dispatcher.compile(signature)
    built = dispatcher.overloads[signature]
    return binding.parse_assembly(built.library.get_llvm_str()), built.fndesc.llvm_func_name


def _target_machine() -> binding.TargetMachine:
    triple, cpu, features = native.processor()
    if triple.startswith("x86"):  # the kernels choose without a branch where none is foreseeable
        binding.set_option("", "--x86-cmov-converter=false")
    target = binding.Target.from_triple(triple)
    return target.create_target_machine(cpu, features, opt=3, codemodel="jitdefault", jit=True)


def main() -> None:
    """Of two first runs at once, one compiles and the other waits for its result."""
    with ExitStack() as held:
        folder = native.writable_folder()
        with suppress(OSError, NotImplementedError):
            if folder:
                held.enter_context(FileLock(folder / "kernels.lock"))
        if (code := native.kept_code()) is None:
            code = compile_kernels()
            with suppress(GuesstreeError):  # a full disk must not stop the search
                if folder:
                    native.keep(code, folder)
    sys.stdout.buffer.write(code.packed())


if __name__ == "__main__":
    main()
