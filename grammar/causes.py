"""Says in plain words why the parser stopped at a token."""

import re
from collections.abc import Mapping, Sequence, Set

from touchline.grammar.errors import Refusal, excerpt
from touchline.grammar.lexer import Token

_CLASSES = {"INTEGER": "a whole number", "REAL": "a number", "STRING": "a quoted name", "WORD": "a name"}
_FORMS = {
    "define": "(define DEFINITION...)",
    "definec": '(definec "NAME" CONDITION)',
    "defined": '(defined "NAME" DIRECTIVE)',
    "definer": '(definer "NAME" REGION)',
    "definea": '(definea "NAME" ACTION)',
    "definerule": "(definerule NAME direc|model (CONDITION DIRECTIVE...))",
    "rule": "(rule (on|off RULES)...)",
    "freeform": '(freeform "TEXT")',
    "ppos": "(ppos our|opp {SHIRTS} LEAST MOST REGION)",
    "bowner": "(bowner our|opp {SHIRTS})",
    "unum": "(unum VARIABLE {SHIRTS})",
    "not": "(not CONDITION)",
    "bto": "(bto REGION {p d c s}) or (bto {SHIRTS})",
    "pt": "(pt X Y), (pt X Y POINT), (pt ball) or (pt our|opp SHIRT)",
    "rec": "(rec POINT POINT)",
    "tri": "(tri POINT POINT POINT)",
    "quad": "(quad POINT POINT POINT POINT)",
    "arc": "(arc POINT INNER_RADIUS OUTER_RADIUS START_ANGLE SPAN)",
    "reg": "(reg REGION...)",
} | {
    head: "(" + head + " " + arguments.replace("HEAD", head) + ")"
    for heads, arguments in (
        ("advice info", "(LIFETIME CONDITION DIRECTIVE...)..."),
        ("on off delete", "NAME), (HEAD (NAME...)) or (HEAD all"),
        ("and or", "CONDITION..."),
        ("do dont", "our|opp {SHIRTS} ACTION..."),
        ("bpos pos home oline dribble", "REGION"),
        ("mark tackle", "{SHIRTS}"),
        ("markl pass", "REGION) or (HEAD {SHIRTS}"),
    )
    for head in heads.split()
}
_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_BAD_STRING = re.compile(r'"[A-Za-z0-9 ().+*/?<>_-]*(.?)', re.DOTALL)


def unexpected(text: str, tokens: Sequence[Token], accepted: Set[str], keywords: Mapping[str, str]) -> Refusal:
    """Explain the last of a message's `tokens`, given the token types that could have stood there."""
    *before, token = tokens
    if token[0] == '"':
        return _bad_string(text, token.start())
    offset, found = _whole_word(text, tokens)
    cause = _bad_word(found, accepted, keywords)
    if cause is None:
        cause = f"expected {_alternatives(accepted, keywords)}, found {excerpt(found)!r}"
        groups = _open_groups(before)
        if groups and groups[-1] + 1 < len(before) and (form := _FORMS.get(before[groups[-1] + 1][0])):
            cause += f"; the form is {form}"
        elif groups and found in ("define", "rule", "delete", "freeform", "advice", "info", "meta"):
            cause += "; the message before this one lacks a ')'"
    return Refusal(offset, cause)


def unfinished(tokens: Sequence[Token]) -> Refusal:
    """Explain a message that ends before all its parentheses are closed."""
    groups = _open_groups(tokens)
    return Refusal(tokens[groups[-1]].start(), f"this '(' is never closed; the text lacks {len(groups)} ')'")


def _open_groups(tokens: Sequence[Token]) -> list[int]:
    opened = []
    for index, token in enumerate(tokens):
        if token[0] == "(":
            opened.append(index)
        elif token[0] == ")":
            opened.pop()
    return opened


def _whole_word(text: str, tokens: Sequence[Token]) -> tuple[int, str]:
    """Return the offset and the text of the last word, as the user wrote it.

    The lexer may have cut the word into keywords. For example, it reads `shot` as `s` and then `hot`.
    """
    start, last = tokens[-1].start(), tokens[-1][0]
    if last[0].isalnum() or last[0] == "_":
        for token in reversed(tokens[:-1]):
            if not token[0][0].isalpha() or token.end() != start:
                break
            start = token.start()
    word = _WORD.match(text, start)
    return start, word[0] if word else last


def _bad_word(word: str, accepted: Set[str], keywords: Mapping[str, str]) -> str | None:
    if not word.islower() and keywords.get(word.lower()) in accepted:
        return f"keywords are lower case: write '{word.lower()}', not '{word}'"
    if "WORD" not in accepted or not _WORD.fullmatch(word):
        return None
    if word in keywords:
        return f"'{word}' is a keyword, so it cannot be a name; try '{word.capitalize()}'"
    if word[0] in "pdcs":
        return f"a name cannot start with a lower-case p, d, c or s; try '{excerpt(word[0].upper() + word[1:])}'"
    return None


def _bad_string(text: str, start: int) -> Refusal:
    found = _BAD_STRING.match(text, start)
    assert found is not None
    if found[1] == '"':
        return Refusal(start, "there is nothing between these quotes")
    if found[1] in ("", "\r", "\n"):
        return Refusal(start, "this quote is never closed")
    cause = f"{found[1]!r} cannot stand between quotes; letters, digits, spaces and ().+-*/?<>_ can"
    return Refusal(found.start(1), cause)


def _alternatives(accepted: Set[str], keywords: Mapping[str, str]) -> str:
    if "REAL" in accepted:
        accepted = accepted - {"INTEGER"}
    choices = [f"'{word}'" for word in sorted(keywords) if keywords[word] in accepted]
    *others, last = choices + [words for name, words in _CLASSES.items() if name in accepted]
    return f"{', '.join(others)} or {last}" if others else last
