"""How kernels are compiled: no allocation, no reference counts, and one pointer to their state."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.cpython import slicing
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _once_for_constants(njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    return _once_for_constants(njit(forceinline=True, **_OPTIONS)(function))


def _once_for_constants(dispatcher: Any) -> Any:
    """Left to itself, numba compiles a function again for each constant that it is passed."""
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template(
        tuple(map(types.unliteral, kinds)), named
    )
    return dispatcher


class Borrowed(types.Type):
    """A pointer to a named tuple. Passed by value, its arrays would be 200 arguments a call."""

    def __init__(self, owned: Any) -> None:
        self.owned = owned
        super().__init__(f"Borrowed({owned.instance_class.__name__})")


@register_model(Borrowed)
class _BorrowedModel(models.PrimitiveModel):
    def __init__(self, manager: Any, borrowed: Borrowed) -> None:
        pointer = manager.lookup(borrowed.owned).get_value_type().as_pointer()
        super().__init__(manager, borrowed, pointer)


@infer_getattr
class _BorrowedFields(AttributeTemplate):
    key = Borrowed

    def generic_resolve(self, borrowed: Borrowed, field: str) -> Any:
        return borrowed.owned[borrowed.owned.fields.index(field)]


@lower_getattr_generic(Borrowed)
def _load_field(context: Any, builder: Any, borrowed: Borrowed, pointer: Any, field: str) -> Any:
    place = borrowed.owned.fields.index(field)
    return _load_fixed(builder, cgutils.gep_inbounds(builder, pointer, 0, place))


def _load_fixed(builder: Any, pointer: Any) -> Any:
    """Load a value that never changes. Unless told so, LLVM loads it again after every store."""
    kind = pointer.type.pointee
    if not isinstance(kind, ir.Aggregate):
        value = builder.load(pointer)
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value
    whole = kind(ir.Undefined)
    for place in range(len(kind)):
        part = _load_fixed(builder, cgutils.gep_inbounds(builder, pointer, 0, place))
        whole = builder.insert_value(whole, part, place)
    return whole


def without_negative_indices() -> None:
    """Spare every index its test for a sign, in all that this process compiles from now on."""
    slicing.fix_index = lambda builder, index, size: index
