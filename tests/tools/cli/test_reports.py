import json
from pathlib import Path

from support import touchline

from touchline.clients.player.style import load_style, style_names


def test_a_bundled_style_can_be_listed_and_copied(tmp_path):
    names = json.loads(touchline("teams", "--json").stdout)
    assert names == style_names()
    rows = [line.split()[:2] for line in touchline("teams").stdout.splitlines()[1 : len(names) + 1]]
    assert [name for name, _ in sorted(rows, key=lambda row: -int(row[1]))] == names
    (tmp_path / "mine.toml").write_text(touchline("teams", names[-1]).stdout)
    assert load_style(tmp_path / "mine.toml") == load_style(names[-1])


def test_clang_check_gives_line_column_and_cause(tmp_path):
    (tmp_path / "good.clang").write_bytes(b"\xef\xbb\xbf# fine\r\n(delete all)\r\n")
    (tmp_path / "bad.clang").write_text("(delete all)\n(rule (onn all))\n")
    good, bad, missing = (touchline("clang", "check", f"{name}.clang", cwd=tmp_path) for name in ("good", "bad", "no"))
    assert (good.returncode, good.stdout) == (0, "good.clang: 1 valid message\n")
    assert (bad.returncode, bad.stdout[:29]) == (1, "bad.clang, line 2, column 8: ")
    assert (missing.returncode, missing.stderr) == (1, "touchline: cannot read no.clang: No such file or directory\n")


def test_clang_check_takes_several_files_and_warns_without_failing(tmp_path):
    (tmp_path / "idle").write_text("(define (definerule A_LONG_NAME direc ((true) (do our {1} (hold)))))")
    (tmp_path / "bad").write_text("(rule (on B))")
    warning = 'idle, line 1, column 21: warning: the rule "A_LONG_NAME" is never switched on\n'
    idle, as_json = (touchline("clang", "check", "idle", *flags, cwd=tmp_path) for flags in ([], ["--json"]))
    assert (idle.returncode, idle.stdout) == (0, "idle: 1 valid message\n" + warning)
    assert (as_json.returncode, as_json.stdout, as_json.stderr) == (0, "[]\n", warning)
    mistake = {"line": 1, "column": 11, "cause": 'the rule "B" is not defined at this point'}
    assert json.loads(touchline("clang", "check", "bad", "--json", cwd=tmp_path).stdout) == [mistake]
    several = touchline("clang", "check", "absent", "idle", "bad", "--json", cwd=tmp_path)
    assert (several.returncode, json.loads(several.stdout)) == (1, [mistake | {"file": "bad"}])
    assert "cannot read absent" in several.stderr


def test_the_examples_are_copied_and_an_edited_one_is_kept(tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / "coach.py").write_text("mine")
    assert "coach.py: left as it is" in touchline("examples", cwd=tmp_path).stdout
    copies = {path.name: path.read_text() for path in tmp_path.glob("examples/*")}
    originals = {path.name: path.read_text() for path in Path(__file__).parents[3].glob("examples/*.py")}
    assert copies == originals | {"coach.py": "mine"}
