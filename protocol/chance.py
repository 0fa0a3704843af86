"""Random streams that live in records, so that copying a match or a mind copies its future (SplitMix64)."""

import math

import numpy as np

from touchline.protocol.jit import Record, kernel
from touchline.protocol.records import layout

STREAM = layout(state=np.uint64)

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


@kernel
def scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def seed_stream(stream: Record, seed: int, purpose: int) -> None:
    """Streams with one seed and different purposes are independent."""
    stream.state = scramble(scramble(np.uint64(seed) + _STRIDE) + np.uint64(purpose))


@kernel
def uniform(stream: Record, low: float, high: float) -> float:
    stream.state += _STRIDE
    return low + (high - low) * (float(scramble(stream.state) >> np.uint64(11)) / 2.0**53)


@kernel
def happens(stream: Record, probability: float) -> bool:
    return uniform(stream, 0.0, 1.0) < probability


@kernel
def below(stream: Record, count: int) -> int:
    return int(uniform(stream, 0.0, float(count)))


@kernel
def gaussian(stream: Record, mean: float, deviation: float) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(stream, 0.0, 1.0)))
    return mean + deviation * radius * math.cos(uniform(stream, -math.pi, math.pi))
