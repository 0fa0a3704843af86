import sys

import pytest

from touchline.clients import sdk

SOURCE = """
from touchline.clients.sdk import Player

class Striker(Player):
    def act(self, percept): ...

class Unfinished(Player): ...

class Fussy(Striker):
    def __init__(self, style): ...
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_eleven.py").write_text(SOURCE)
    (tmp_path / "my_broken.py").write_text("import a_missing_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_eleven", None)


def test_a_class_is_found_in_the_current_folder():
    assert sdk.load_agent("my_eleven:Striker", sdk.RecordPlayer).__name__ == "Striker"


@pytest.mark.parametrize(
    ("name", "kind", "reason"),
    [
        ("my_eleven", None, "not of the form module:Class"),
        ("my_eleven.py:Striker", None, "not of the form module:Class"),
        ("nowhere.deep:Striker", None, "no module named 'nowhere.deep'"),
        ("my_eleven:Stryker", None, "has no Stryker; it has Striker, Fussy"),
        ("my_eleven:Striker", sdk.Coach, "not a subclass of Coach"),
        ("my_eleven:Unfinished", None, "must define act"),
        ("my_eleven:Fussy", None, "callable without arguments.*style"),
    ],
)
def test_a_wrong_name_is_explained(name, kind, reason):
    with pytest.raises(sdk.LoadError, match=reason):
        sdk.load_agent(name, kind)


def test_the_modules_own_errors_keep_their_traceback():
    with pytest.raises(ModuleNotFoundError, match="a_missing_library"):
        sdk.load_agent("my_broken:Striker")
