"""Random streams (SplitMix64) that live in records, so that a copy of a match or a mind has the same future."""

import math

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.records import Record, dtype_of

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


class Stream(Record):
    """A stream of random numbers."""

    state: np.uint64


STREAM = dtype_of(Stream)


@kernel
def scramble(bits: np.uint64) -> np.uint64:
    """Mix 64 bits, so that similar inputs give unrelated outputs."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def seed_stream(stream: Stream, seed: int, purpose: int) -> None:
    """Start a stream afresh. Streams with the same seed and different purposes are independent."""
    stream.state = scramble(scramble(np.uint64(seed) + _STRIDE) + np.uint64(purpose))


@kernel
def uniform(stream: Stream, low: float, high: float) -> float:
    """Draw a number from `low` up to, but not including, `high`."""
    stream.state += _STRIDE
    return low + (high - low) * (float(scramble(stream.state) >> np.uint64(11)) / 2.0**53)


@kernel
def happens(stream: Stream, probability: float) -> bool:
    """Return True with this probability."""
    return uniform(stream, 0.0, 1.0) < probability


@kernel
def below(stream: Stream, count: int) -> int:
    """Draw a whole number from 0 to `count` - 1."""
    return int(uniform(stream, 0.0, float(count)))


@kernel
def gaussian(stream: Stream, mean: float, deviation: float) -> float:
    """Draw a number from a normal distribution."""
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(stream, 0.0, 1.0)))
    return mean + deviation * radius * math.cos(uniform(stream, -math.pi, math.pi))
