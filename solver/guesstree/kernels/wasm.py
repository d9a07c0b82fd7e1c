"""Compile the kernels to WebAssembly, for `browser` to call.

No linker is needed. The object file is a whole module as long as it has no data of its own, and it
imports only Python's memory and a stack pointer.
"""

import hashlib
import re
from pathlib import Path

from llvmlite import binding

from guesstree.kernels import bitcode, native

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"

#: LLVM 22 compiles this instruction wrongly for WebAssembly, in silence: totals come out too high.
_LANES_TO_BITS = re.compile(r"bitcast <64 x i1> (%[\w.]+) to i64")
#: The same by four vectors of sixteen lanes, which the machine has an instruction for.
_BY_QUARTERS = """
declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)

define internal i64 @lanes_to_bits(<64 x i1> %lanes) alwaysinline {{
  %bytes = sext <64 x i1> %lanes to <64 x i8>
  %below0 = add i64 0, 0
{quarters}
  ret i64 %below4
}}
"""
_QUARTER = """
  %lanes{n} = shufflevector <64 x i8> %bytes, <64 x i8> poison, <16 x i32> <{places}>
  %bits{n} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %lanes{n})
  %wide{n} = zext i32 %bits{n} to i64
  %placed{n} = shl i64 %wide{n}, {first}
  %below{next} = or i64 %below{n}, %placed{n}
"""
#: Where a kernel would say which exception it raises. That is the module's only data.
_EXCEPTION = re.compile(r"ptr @\.const\.picklebuf\.[\w.]+")


def module() -> bytes:
    """Return the kernels as a WebAssembly module, which exports `bitcode.RUN`."""
    sources = bitcode.source_edition(), Path(__file__).read_bytes(), binding.llvm_version_info
    edition = hashlib.sha256(repr(sources).encode()).hexdigest()
    return native.kept_code(edition, _compiled, "browsers")


def _compiled() -> bytes:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(
        "generic", _FEATURES, opt=3, reloc="static", codemodel="default"
    )
    kernels = binding.parse_assembly(_rewritten(str(bitcode.module(bitcode.RUN))))
    for variable in kernels.global_variables:
        variable.linkage = "internal"
    bitcode.optimise(kernels, machine)
    assert not _LANES_TO_BITS.search(str(kernels)), "the optimiser brought the faulty cast back"
    assert not list(kernels.global_variables), "data would need a linker to find it a place"
    return machine.emit_object(kernels)


def _rewritten(text: str) -> str:
    """Return the kernels' text with their entry point exported, and fit to stand alone."""
    text = _LANES_TO_BITS.sub(r"call i64 @lanes_to_bits(<64 x i1> \1)", text)
    text = _EXCEPTION.sub("ptr null", text)
    entry = re.compile(rf"^(define .*@{bitcode.RUN}\(.*) {{$", re.MULTILINE)
    text = entry.sub(rf'\1 "wasm-export-name"="{bitcode.RUN}" {{', text)
    return text + _BY_QUARTERS.format(quarters="".join(map(_quarter, range(4))))


def _quarter(number: int) -> str:
    first = 16 * number
    places = ", ".join(f"i32 {place}" for place in range(first, first + 16))
    return _QUARTER.format(n=number, next=number + 1, first=first, places=places)
