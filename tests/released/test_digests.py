"""A seed plays differently only under a new engine number."""

import platform
import tomllib
from pathlib import Path

import pytest

from released.seeds import GAMES, play

RECORDED = tomllib.loads(Path(__file__).with_name("digests.toml").read_text())


@pytest.mark.skipif(
    (platform.libc_ver()[0], platform.machine()) != ("glibc", "x86_64"), reason="other systems round sines differently"
)
@pytest.mark.parametrize(("game", "name"), [(game, name) for game, names in GAMES.items() for name in names])
def test_a_seed_plays_as_recorded_for_its_engine(game, name):
    result = play(game, name)
    assert str(result["engine"]) in RECORDED[game], "add the new engine's digests to digests.toml"
    assert result["digest"] == RECORDED[game][str(result["engine"])][name], "play has changed, so raise ENGINE_VERSION"
