"""Reads the entries of text and JSON logs that are not frames. An entry that makes no sense raises one of MISTAKES."""

import contextlib
import json
import re
from typing import Any

from touchline.protocol import modes
from touchline.protocol.logs.soccer import Draft, Note, Standing, Tile
from touchline.protocol.parameters import DEFAULTS, Value
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.protocol.text.reading import read_parameters, read_player_type

MISTAKES = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

_MESSAGE = re.compile(r'\(msg (\d+) (\d+) "(.*)"\)', re.DOTALL)
_TILE = re.compile(r'\(team_graphic_([lr]) \((\d+) (\d+) (".*")\)+')
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"?')
_NAMED = re.compile(r"\((\w+) ")
_IGNORED = ("draw", "version", "timestamp", "header")


def read_text_entry(draft: Draft, frame: int, line: str) -> None:
    line = line.strip()
    if not line:
        return
    if found := _MESSAGE.fullmatch(line):
        add_note(draft, Note(frame, int(found[1]), int(found[2]), found[3]))
        return
    if not (line.startswith("(") and line.count("(") <= line.count(")") and line.endswith(")")):
        raise ValueError("unbalanced parentheses")
    match line[1:-1].split():
        case ["playmode", _, name]:
            draft.modes[frame] = modes.NUMBERS.get(name, 0)
        case ["pm", number]:
            draft.modes[frame] = modes.NAMES.index(modes.NAMES[int(number)])
        case ["team", _, left, right, *words] | ["tm", left, right, *words] if len(words) in (2, 6):
            numbers = [*map(int, words), 0, 0, 0, 0]
            pairs = (numbers[0], numbers[1]), (numbers[2], numbers[4]), (numbers[3], numbers[5])
            draft.set_teams(frame, left, right, Standing(*pairs))
        case ["server_param" | "player_param" as title, *_]:
            module, stated = title.removesuffix("_param"), set(_NAMED.findall(line))
            values = read_parameters(line, module)
            draft.parameters[module] = {name: _typed(module, name, values[name]) for name in values if name in stated}
        case ["player_type", *_]:
            draft.types.append(read_player_type(line)[1])
        case [title, *_] if title in _IGNORED:
            pass
        case _:
            raise ValueError("unknown entry")


def read_json_entry(draft: Draft, frame: int, text: str) -> None:
    entry = json.loads(text)
    # Before version 19, rcssserver named an entry's kind under "type".
    title, body = (entry["type"], entry.get("params", entry)) if "type" in entry else next(iter(entry.items()))
    match title:
        case "playmode":
            draft.modes[frame] = modes.NUMBERS.get(body["mode"], 0)
        case "team":
            left, right = body["teams"] if "teams" in body else (body[letter] for letter in SIDE_LETTERS)
            pairs = ((int(left.get(key, 0)), int(right.get(key, 0))) for key in ("score", "pen_score", "pen_miss"))
            draft.set_teams(frame, _text(left["name"] or ""), _text(right["name"] or ""), Standing(*pairs))
        case "msg":
            add_note(draft, Note(frame, int(body["time"]), int(body["board"]), _text(body["message"])))
        case "team_graphic":
            rows = [_text(row) for row in body["xpm"]]
            draft.tiles.append(Tile(SIDE_LETTERS.index(body["side"]), int(body["x"]), int(body["y"]), rows))
        case "server_param" | "player_param":
            module = title.removesuffix("_param")
            draft.parameters[module] = {name: _typed(module, name, value) for name, value in body.items()}
        case "player_type":
            draft.types.append({name: float(value) for name, value in body.items() if name != "id"})
        case _ if title not in _IGNORED:
            raise ValueError("unknown entry")


def add_note(draft: Draft, note: Note) -> None:
    if found := _TILE.fullmatch(note.text):
        draft.tiles.append(Tile(SIDE_LETTERS.index(found[1]), int(found[2]), int(found[3]), _QUOTED.findall(found[4])))
    else:
        draft.notes.append(note)


def _typed(module: str, name: str, value: Any) -> Value:
    """Return a parameter's value in the type of its default.

    Other versions of rcssserver have ones without a default.
    """
    if name in DEFAULTS[module]:
        return type(DEFAULTS[module][name])(value)
    with contextlib.suppress(ValueError):
        return float(value)
    return _text(value)


def _text(value: Any) -> str:
    """Return text without halves of surrogate pairs, which JSON can spell but no file or terminal takes."""
    return str(value.encode(errors="replace").decode())
