"""The pieces of CLang that the techniques are written in, and advice as messages or as a commented file."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from touchline import grammar
from touchline.grammar import tree as t

ALWAYS = t.Constant(True)
EVERYONE = (0,)
IN_PLAY = t.PlayMode("play_on")
THEY_HAVE_IT = t.BallOwner("opp", EVERYONE)

_WIDTH = 116


class Box(NamedTuple):
    """A rectangle along the axes. Its `size` is length + i * width."""

    centre: complex
    size: complex

    @property
    def region(self) -> t.Rectangle:
        return t.Rectangle((point(self.centre - self.size / 2), point(self.centre + self.size / 2)))


class Tip(NamedTuple):
    """A CLang definition, with a comment that says what it means."""

    definition: t.Definition
    comment: str = ""


class Section(NamedTuple):
    """The definitions of one technique, under a title."""

    title: str
    tips: Sequence[Tip]


def point(place: complex) -> t.Fixed:
    return t.Fixed(round(float(place.real), 1), round(float(place.imag), 1))


def disc(centre: complex, radius: float) -> t.Arc:
    return t.Arc(point(centre), 0, radius, 0, 360)


def all_of(*conditions: t.Condition) -> t.And:
    return t.And(conditions)


def do(shirts: Iterable[int], *actions: t.Action) -> t.Command:
    return t.Command(True, "our", tuple(map(int, shirts)), actions)


def rule(name: str, condition: t.Condition, *directives: t.Directive) -> t.DefineRule:
    return t.DefineRule(t.RuleName(name), t.SimpleRule(condition, directives))


def tips_of(sections: Iterable[Section]) -> list[Tip]:
    return [tip for section in sections for tip in section.tips]


def rules_in(sections: Iterable[Section]) -> t.ListedRules:
    """Return the names of the rules that these sections define."""
    names = (tip.definition.name for tip in tips_of(sections))
    return t.ListedRules(tuple(name for name in names if isinstance(name, t.RuleName)))


def as_messages(sections: Sequence[Section]) -> list[t.Message]:
    """Return messages that define everything, and then switch the rules on."""
    definitions, rules = tuple(tip.definition for tip in tips_of(sections)), rules_in(sections)
    return [t.Define(definitions), t.Activate((t.Switch(True, rules),))] if rules.names else []


def as_text(heading: Sequence[str], sections: Sequence[Section]) -> str:
    """Return the text of an advice file. Each line of the heading becomes a paragraph of comment."""
    lines = [line for paragraph in heading for line in _comment(paragraph)]
    for section in sections:
        lines += ["", *_comment(section.title)]
        if section.tips:
            lines.append("(define")
            for tip in section.tips:
                lines += [*_comment(tip.comment, "  "), *_laid_out(tip.definition)]
            lines.append(")")
        if (rules := rules_in([section])).names:
            switch = grammar.to_text(t.Activate((t.Switch(True, rules),)))
            lines += textwrap.wrap(switch, _WIDTH, subsequent_indent="  ")
    return "\n".join(lines) + "\n"


def _comment(words: str, indent: str = "") -> list[str]:
    """Return words as lines of comment. A team's name may hold anything, and must not end the comment."""
    plain = "".join(letter if letter.isprintable() else "?" for letter in words)
    return textwrap.wrap(plain, _WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")


def _laid_out(definition: t.Definition) -> list[str]:
    """Return a definition's lines. A long rule gets a line for each condition and directive."""
    text = "  " + grammar.to_text(definition)
    if len(text) <= _WIDTH or not isinstance(definition.body, t.SimpleRule):
        return [text]
    condition, directives = definition.body.condition, definition.body.directives
    asked = grammar.to_text(condition)
    if isinstance(condition, t.And):
        asked = "(and " + "\n          ".join(map(grammar.to_text, condition.conditions)) + ")"
    body = "\n     ".join([asked, *map(grammar.to_text, directives)])
    return [f"  (definerule {definition.name.text} direc", f"    ({body}))"]
