import msgpack
import numpy as np
import pytest

from touchline.protocol import native, packed_percept
from touchline.protocol.percepts import LISTS, MAX_SAY, PERCEPT
from touchline.protocol.records import new_records
from touchline.protocol.text.templates import Template


@pytest.mark.parametrize("fullness", [0, 0.5, 1])
def test_the_kernel_packs_what_python_does(fullness):
    chance, percepts = np.random.default_rng(1), new_records(PERCEPT, 2)
    words = percepts.view(np.int64, np.ndarray)
    words[:] = chance.choice([0, -1, -32, -33, 127, 128, 2**40, *np.array([1.5, np.nan]).view(np.int64)], len(words))
    percept = percepts.view(PERCEPT, np.ndarray)[1]
    for name, count in LISTS.items():
        percept[count] = int(len(percept[name]) * fullness)
    percept["heard"]["length"], percept["heard"]["text"] = int(MAX_SAY * fullness), ord("a")
    packed = Template(packed_percept.percept(), percepts, 1).text()
    assert native.pack(msgpack.unpackb(packed)) == native.pack(native.percept_message(percept))
