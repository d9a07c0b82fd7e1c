"""Call the kernels under Pyodide, where `static/python.js` has loaded the module from `wasm`."""

from collections.abc import Callable

import numpy as np
from guesstree_host import run_kernel

from guesstree.kernels.state import Node, Search

#: The kernels' own stack, apart from Python's. The deepest search takes a small part of it.
_STACK = np.zeros(1 << 20, np.uint8)
_STACK_TOP = (_STACK.ctypes.data + _STACK.nbytes) // 16 * 16


def bound_to(search: Search) -> Callable[[Node, int, int, int], int]:
    """Return what `native.bound_to` does, for the tasks of `entry.run`."""
    image: list[int] = []
    for field in search:
        if isinstance(field, np.ndarray):
            # A pointer has 32 bits here: the first two share a word, and `data` is padded to one.
            image += [0, field.size, field.itemsize, field.ctypes.data, *field.shape]
            image += field.strides
        else:
            image += [int(field)]
    state = np.array(image, np.int64)

    def call(node: Node, task: int, word: int, budget: int) -> int:
        # They go through memory, since a number of JavaScript's has too few bits for them.
        block = np.array([0, 0, *node, task, word, budget], np.int64)
        if run_kernel(_STACK_TOP, state.ctypes.data, block.ctypes.data, len(block)):
            raise AssertionError("a kernel failed")
        return int(block[0])

    return call
