import re

import pytest

from touchline.server.football.playbook import PlaybookError, load_playbook, playbook_path

TEXT = playbook_path("paper").read_text()


def load(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return load_playbook(path)


def test_the_bundled_books():
    paper, wide = load_playbook(), load_playbook("Wide")
    assert paper.defences == ("Half-And-Half", "Soft Covers", "Pass Blanket", "Hard Blitz", "Pressure RB")
    assert (len(paper.offences), len(wide.offences), len(wide.defences)) == (1, 3, 10)
    assert paper.digest != wide.digest


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n\n"),
        TEXT.replace("WR1", "wr1").replace('then = "rush"', 'Then = "RUSH"').replace("[skills]", "[Skills]"),
        TEXT.replace("[defence.", "[defense.").replace("[offence.", "[Offense."),
    ],
    ids=["bom", "crlf", "blanks", "case", "spelling"],
)
def test_other_ways_to_write_a_book_give_the_same(tmp_path, text):
    assert load(tmp_path, text).digest == load_playbook().digest


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2\nnovelty = 1", "version must be 1"),
        ("version = 1", "", "version is missing"),
        ("version = 1", "version = ", "line 3"),
        ("yard_line = 50", "yard_line = 100", "yard_line must be a number from 1 to 99"),
        ("yard_line = 50", "yard_line = [60, 40]", "yard_line must be a whole number"),
        ("yard_line", "yardline", "unknown key yardline; did you mean yard_line?"),
        ("speed = 3", "speed = nan", "skills.QB.speed must be a number from 1 to 10"),
        ("speed = 3", 'speed = "3"', "skills.QB.speed must be a number"),
        ("QB = [-3, 0]", "QB = [3, 0]", "formations.split.QB must be on the offence's side"),
        ("QB = [-3, 0]", "QB = [-3, 0]\nqb = [-3, 0]", "formations.split.qb is given twice"),
        ('formation = "split"', 'formation = "shotgun"', "offence.'Short Pass'.formation must be one of split, base"),
        ("[[-2, -7]]", "[-2, -7]", "offence.'Short Pass'.RB.route[0] must be a place"),
        ("[[-2, -7]]", "[[-2, -70]]", "RB.route[0][1] must be a number from -31.5 to 31.5"),
        ("[[-2, -7]]", str([[0, 0]] * 5), "RB.route must be a list of at most 4 places"),
        ('TE = { then = "block" }', 'TE = { then = "rush" }', "TE.then must be one of wait, run, block"),
        ('TE = { then = "block" }', "", "offence.'Short Pass'.TE is missing"),
        (', mark = "WR1" }', " }", "defence.Half-And-Half.CB1.mark is missing"),
        ("Soft Covers", "Soft\\u001b[2J", "must be a name of 1 to 60 printable characters"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(PlaybookError, match=re.escape(message)):
        load(tmp_path, TEXT.replace(old, new, 1))


def test_limits_and_unreadable_files(tmp_path):
    last = TEXT[TEXT.index('[defence."Pressure RB"]') :]
    faults = {
        "1 to 32 plays, not 33": TEXT + "".join(last.replace("Pressure RB", f"D{n}") for n in range(28)),
        "larger than": TEXT + " " * 300_000,
        "nested too deeply": "a = " + "[" * 5000,
    }
    for message, text in faults.items():
        with pytest.raises(PlaybookError, match=message):
            load(tmp_path, text)
    with pytest.raises(PlaybookError, match="not UTF-8"):
        load(tmp_path, TEXT, "utf-16")
    with pytest.raises(PlaybookError, match=r"neither a file nor a bundled playbook \(paper or wide"):
        load_playbook(tmp_path / "none.toml")
