"""Compiles rules one by one, and joins them into a program."""

from collections.abc import Sequence

import numpy as np

from touchline.clients.advice.clauses import CompiledClause
from touchline.clients.advice.expansion import Definitions, Expansion, TooLarge, Unusable
from touchline.clients.advice.instructions import INSTRUCTION, SUBJECTS, Program
from touchline.grammar import tree as t
from touchline.protocol.records import as_records, by_key, new_records


class CompiledRule:
    """The code for a rule's usable clauses, with the last clause first."""

    def __init__(self, rule: t.Rule, model: bool, definitions: Definitions) -> None:
        expansion = Expansion(definitions)
        try:
            expansion.add(rule, model)
        except TooLarge as problem:
            expansion.clauses, expansion.problems = [], [str(problem)]
        clauses = []
        for clause in reversed(expansion.clauses):
            try:
                clauses.append(CompiledClause(clause))
            except Unusable as problem:
                expansion.problems.append(str(problem))
        self.steps = expansion.steps
        self.consulted = expansion.consulted
        self.problems = list(dict.fromkeys(expansion.problems))
        self.code = b"".join(row for clause in clauses for row in clause.rows)
        self.lengths = [len(clause.rows) for clause in clauses]
        self.slots = np.array([clause.slots for clause in clauses], np.int32).reshape(-1, SUBJECTS)


def link(rules: Sequence[CompiledRule]) -> Program:
    """Return the program for these rules, which are given most important first."""
    slots = np.concatenate([np.zeros((0, SUBJECTS), np.int32), *(rule.slots for rule in rules)])
    subjects, clauses = np.nonzero(slots.T)
    first_clause = SUBJECTS + len(clauses)
    starts = first_clause + np.cumsum([0, *(length for rule in rules for length in rule.lengths)])
    bounds = SUBJECTS + np.searchsorted(subjects, np.arange(SUBJECTS + 1))

    program = by_key(new_records(INSTRUCTION, starts[-1]))
    program["low"][:SUBJECTS], program["high"][:SUBJECTS] = bounds[:-1], bounds[1:]
    program["low"][SUBJECTS:first_clause] = starts[clauses]
    program["slots"][SUBJECTS:first_clause] = slots[clauses, subjects]
    program[first_clause:].view(np.uint8)[:] = np.frombuffer(b"".join(rule.code for rule in rules), np.uint8)
    return as_records(program, INSTRUCTION)
