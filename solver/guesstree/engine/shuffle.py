"""Shuffle as `numpy.random.RandomState` does, which no version of anything will change.

numpy's own module would add half a megabyte to what a browser must fetch.
"""

import random

_WORDS_OF_STATE = 624


def permutation(count: int, seed: int) -> list[int]:
    """Return the numbers below `count`, in the order of `RandomState(seed).permutation`."""
    twister, numbers = _mersenne_twister(seed), list(range(count))
    for last in reversed(range(1, count)):
        mask = (1 << last.bit_length()) - 1
        while (other := twister.getrandbits(32) & mask) > last:
            pass
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return numbers


def _mersenne_twister(seed: int) -> random.Random:
    """Return Python's generator, seeded as the algorithm's authors do for a single number."""
    state = [seed]
    for place in range(1, _WORDS_OF_STATE):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + place) % 2**32)
    twister = random.Random()
    twister.setstate((3, (*state, _WORDS_OF_STATE), None))
    return twister
