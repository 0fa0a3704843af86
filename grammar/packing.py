"""Fits advice into few messages, each short enough for the coach's channel.

The advice is cut into rounds of deletions, then definitions, then switches, then the rest. A message joins the
current round unless that would move it past one that concerns the same rule. Each kind keeps its own order.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from touchline.grammar import tree as t
from touchline.grammar.classify import Kind, kind, versions
from touchline.grammar.limits import MAX_LENGTH
from touchline.grammar.printer import to_text
from touchline.grammar.relay import to_relayed_text

_ROUND: tuple[Kind, ...] = ("meta", "delete", "define", "rule", "info", "advice", "freeform")


class TooLong(ValueError):
    """One definition or timed rule, which cannot be split, does not fit in a message."""


@dataclass(frozen=True)
class _Piece:
    """A message with a single item, and the versions of the message that it came from."""

    message: t.Message
    audience: tuple[int, int]
    lengths: tuple[int, int]  # The message is this long as it is said, and as it is relayed.


def pack(messages: Iterable[t.Message], max_length: int = MAX_LENGTH) -> list[t.Message]:
    """Split and merge messages into few that fit the channel.

    Sent in order, they leave a player with the same rules as the original messages would. Raise `TooLong` if a single
    definition or timed rule does not fit.
    """
    messages = list(messages)
    serves_version_7 = any(isinstance(message, t.Advice | t.Info) for message in messages)
    pieces = []
    for message in messages:
        lowest, highest = versions(message)
        # Definitions are of use to a version 7 player only with timed rules, so otherwise they may join version 8's.
        audience = lowest, highest if serves_version_7 else 8
        pieces += [_Piece(piece, audience, lengths) for piece, lengths in split(message, max_length)]
    return [
        packed
        for batch in _batches(pieces)
        for _, run in groupby(batch, key=lambda piece: piece.audience)
        for packed in _fill(list(run), max_length)
    ]


def split(message: t.Message, max_length: int = MAX_LENGTH) -> list[tuple[t.Message, tuple[int, int]]]:
    """Return one message for each item of this message, with its two lengths. Raise `TooLong` if one does not fit."""
    pieces = [(piece, _lengths(piece)) for piece in _single_items(message)]
    for piece, lengths in pieces:
        if (length := max(lengths)) > max_length:
            what = f"the {piece.definitions[0].name}" if isinstance(piece, t.Define) else "an item of this message"
            raise TooLong(
                f"{what} needs {length:,} characters, and a message may have {max_length:,} at most;"
                " define parts of it under names of their own"
            )
    return pieces


def _single_items(message: t.Message) -> list[t.Message]:
    match message:
        case t.Define(definitions):
            return [t.Define((definition,)) for definition in definitions]
        case t.Activate(switches):
            return [t.Activate((t.Switch(s.on, rules),)) for s in switches for rules in _singly(s.rules)]
        case t.Delete(rules):
            return [t.Delete(single) for single in _singly(rules)]
        case t.Advice(items) | t.Info(items):
            return [type(message)((item,)) for item in items]
        case t.Meta(numbers):
            return [t.Meta((number,)) for number in numbers]
        case t.Freeform():
            return [message]


def _singly(rules: t.RuleNames) -> list[t.RuleNames]:
    return [rules] if isinstance(rules, t.AllRules) else [t.ListedRules((name,)) for name in rules.names]


def _lengths(message: t.Message) -> tuple[int, int]:
    return len(to_text(message)), len(to_relayed_text(message))


def _joined_length(pieces: Sequence[_Piece]) -> int:
    """Return the greater of the two lengths that these pieces have as one message."""
    if isinstance(first := pieces[0].message, t.Activate | t.Delete):
        return max(_lengths(_join([piece.message for piece in pieces])))
    # Other items are only put side by side, so they need not be printed again.
    saved = (len(pieces) - 1) * len(f"({kind(first)})")
    return max(map(sum, zip(*(piece.lengths for piece in pieces), strict=True))) - saved


def _batches(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    """Yield a list of pieces for each kind of message in each round."""
    batches: list[list[_Piece]] = [[] for _ in _ROUND]
    concerned: list[set[t.Node]] = [set() for _ in _ROUND]
    for piece in pieces:
        place = _ROUND.index(kind(piece.message))
        rule = _rule_concerned(piece.message)
        if rule and any(
            later and (rule == t.AllRules() or rule in later or t.AllRules() in later)
            for later in concerned[place + 1 :]
        ):
            yield from batches
            batches, concerned = [[] for _ in _ROUND], [set() for _ in _ROUND]
        batches[place].append(piece)
        if rule:
            concerned[place].add(rule)
    yield from batches


def _rule_concerned(piece: t.Message) -> t.RuleNames | None:
    match piece:
        case t.Define((t.DefineRule(name),)):
            return t.ListedRules((name,))
        case t.Activate((t.Switch(_, rules),)) | t.Delete(rules):
            return rules
        case _:
            return None


def _fill(pieces: Sequence[_Piece], max_length: int) -> Iterator[t.Message]:
    """Join pieces of one kind, taking as many as fit each time."""
    while pieces:
        if isinstance(pieces[0].message, t.Freeform):
            fitting = 1
        else:
            fitting, too_many = 1, len(pieces) + 1
            while too_many - fitting > 1:
                trial = min(2 * fitting, (fitting + too_many) // 2)  # The trials double at first, and then bisect.
                if _joined_length(pieces[:trial]) <= max_length:
                    fitting = trial
                else:
                    too_many = trial
        yield _join([piece.message for piece in pieces[:fitting]])
        pieces = pieces[fitting:]


def _join(pieces: Sequence[t.Message]) -> t.Message:
    match first := pieces[0]:
        case t.Define():
            return t.Define(tuple(piece.definitions[0] for piece in pieces if isinstance(piece, t.Define)))
        case t.Activate():
            switches = [piece.switches[0] for piece in pieces if isinstance(piece, t.Activate)]
            runs = groupby(switches, key=lambda switch: switch.on)
            return t.Activate(tuple(t.Switch(on, _together([s.rules for s in run])) for on, run in runs))
        case t.Delete():
            return t.Delete(_together([piece.rules for piece in pieces if isinstance(piece, t.Delete)]))
        case t.Advice() | t.Info():
            return type(first)(tuple(piece.items[0] for piece in pieces if isinstance(piece, t.Advice | t.Info)))
        case t.Meta():
            return t.Meta(tuple(piece.versions[0] for piece in pieces if isinstance(piece, t.Meta)))
        case t.Freeform():
            return first


def _together(lists: Sequence[t.RuleNames]) -> t.RuleNames:
    if t.AllRules() in lists:
        return t.AllRules()
    return t.ListedRules(tuple(rules.names[0] for rules in lists if isinstance(rules, t.ListedRules)))
