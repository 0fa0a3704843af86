"""Compiles one clause into tests, which leave as soon as one fails, followed by the clause's commands."""

from collections.abc import Iterator

from touchline.clients.advice import instructions as ins
from touchline.clients.advice.assembly import FIRST_PLAYER, Assembly, Exit, mask, members, variables
from touchline.clients.advice.expansion import Clause
from touchline.clients.advice.records import BTO, EVERYONE, HTYPE, UNKNOWN_TYPE, VERBS
from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_INTEGER
from touchline.protocol.pitch import TEAM_SIZE


class CompiledClause:
    def __init__(self, clause: Clause) -> None:
        """Compile the clause, or raise `Unusable`."""
        self.slots = [0] * ins.SUBJECTS
        """The slots that the clause can fill for each subject. A subject with none never runs it."""
        self._code = Assembly()
        self._variables: dict[int, list[str]] = {}
        with self._code.block() as failure:
            for condition in sorted(_conjuncts(clause.conditions), key=_is_costly):
                self._test(condition, failure)
            # The first order to fill a slot may settle it, and later advice wins.
            for command in reversed(clause.commands):
                self._command(command, clause.model)
        self._code.emit(ins.END)
        self.rows = self._code.rows()

    def _test(self, condition: t.Condition, failure: Exit) -> None:
        code = self._code
        match condition:
            case t.Constant(False):
                code.emit(ins.JUMP, failure)
            case t.PlayMode(mode):
                code.emit(ins.IN_RANGE, failure, which=ins.MODE, low=t.MODES.index(mode), high=t.MODES.index(mode))
            case t.Comparison():
                self._compare(condition, failure)
            case t.BallOwner(team, shirts):
                owner, candidates = code.register(), code.shirts(shirts, ins.ALL_SHIRTS)
                code.emit(ins.OWNER, failure, which=FIRST_PLAYER[team], result=owner, **candidates)
                self._bind(shirts, owner)
            case t.BallIn(region):
                self._ball_in(region, failure)
            case t.PlayersIn(team, shirts, least, most, region):
                found, candidates = code.empty_register(), code.shirts(shirts, ins.ALL_SHIRTS)
                code.each_figure(region, ins.PLAYERS_IN, None, which=FIRST_PLAYER[team], result=found, **candidates)
                code.emit(ins.COUNT, failure, source=found, low=least, high=most)
                self._bind(shirts, found)
            case t.ShirtIn(variable, shirts):
                shared, known = code.register(), code.bindings.get(variable.name, ins.ALL_SHIRTS)
                code.emit(ins.NARROW, failure, other=known, result=shared, **code.shirts(shirts, ins.ALL_SHIRTS))
                self._bind(shirts, shared)
                code.bindings[variable.name] = shared
            case t.And(conditions):
                for part in conditions:
                    self._test(part, failure)
            case t.Or(conditions) if names := self._bound_by(condition):
                self._unite(conditions, names, failure)
            case t.Or(conditions):
                with code.block() as success:
                    for part in conditions[:-1]:
                        self._leave_if(part, success)
                    self._test(conditions[-1], failure)
            case t.Not(t.ShirtIn(variable, shirts)) if not variables(shirts):
                others = tuple(shirt for shirt in range(1, TEAM_SIZE + 1) if not mask(shirts) >> shirt & 1)
                self._test(t.ShirtIn(variable, others), failure)
            case t.Not(inner):
                self._leave_if(inner, failure)

    def _leave_if(self, condition: t.Condition, way_out: Exit) -> None:
        """Leave when the condition holds, and forget what it binds."""
        before = dict(self._code.bindings)
        with self._code.block() as otherwise:
            self._test(condition, otherwise)
            self._code.emit(ins.JUMP, way_out)
        self._code.bindings = before

    def _compare(self, comparison: t.Comparison, failure: Exit) -> None:
        comparator, value = comparison.comparator, comparison.value
        if comparator == "!=":
            self._leave_if(t.Comparison(comparison.quantity, "==", value), failure)
            return
        low = max(-MAX_INTEGER, {">": value + 1, ">=": value, "==": value}.get(comparator, -MAX_INTEGER))
        high = min(MAX_INTEGER, {"<": value - 1, "<=": value, "==": value}.get(comparator, MAX_INTEGER))
        if low > high:
            self._code.emit(ins.JUMP, failure)
        else:
            self._code.emit(ins.IN_RANGE, failure, which=ins.QUANTITIES.index(comparison.quantity), low=low, high=high)

    def _ball_in(self, region: t.Region, failure: Exit) -> None:
        figures = members(region)
        if not figures:
            self._code.emit(ins.JUMP, failure)
            return
        with self._code.block() as success:
            self._code.each_figure(t.Union(tuple(figures[:-1])), ins.BALL_IN, success)
            self._code.on_figure(figures[-1], ins.BALL_IN, failure)

    def _bind(self, shirts: t.Shirts, matched: int) -> None:
        """Narrow the set's variables to the shirts that made its condition true."""
        code = self._code
        for name in variables(shirts):
            result = matched
            if name in code.bindings:
                code.emit(ins.NARROW, source=matched, other=code.bindings[name], result=(result := code.register()))
            code.bindings[name] = result

    def _unite(self, alternatives: tuple[t.Condition, ...], names: list[str], failure: Exit) -> None:
        """An `or` with variables tries every alternative, and each one that holds adds its shirts."""
        code = self._code
        before, held = code.bindings, code.empty_register()
        united = {name: code.empty_register() for name in names}
        for alternative in alternatives:
            code.bindings = dict(before)
            with code.block() as next_alternative:
                self._test(alternative, next_alternative)
                code.emit(ins.UNITE, shirts=EVERYONE, result=held)
                for name, result in united.items():
                    if name in code.bindings:
                        code.emit(ins.UNITE, source=code.bindings[name], other=result, result=result)
        code.emit(ins.COUNT, failure, source=held, low=1, high=TEAM_SIZE)
        code.bindings = before | united

    def _bound_by(self, condition: t.Condition) -> list[str]:
        if id(condition) not in self._variables:  # Nested `or`s would otherwise search their parts again and again.
            match condition:
                case t.BallOwner(_, shirts) | t.PlayersIn(_, shirts):
                    names = variables(shirts)
                case t.ShirtIn(variable, shirts) | t.Not(t.ShirtIn(variable, shirts)):
                    names = variables((variable, *shirts))
                case t.And(parts) | t.Or(parts):
                    names = sorted({name for part in parts for name in self._bound_by(part)})
                case _:
                    names = []
            self._variables[id(condition)] = names
        return self._variables[id(condition)]

    def _command(self, command: t.Command, model: bool) -> None:
        code = self._code
        team, shirts = FIRST_PLAYER[command.team], code.shirts(command.shirts)
        # Opponents take no advice, so what is said of them is a model in any kind of rule.
        first_subject = ins.MODELS + team if model or command.team == "opp" else 0
        slots = 0
        with code.block() as not_addressed:
            code.emit(ins.ADDRESSED, not_addressed, which=first_subject, **shirts)
            for action in reversed(command.actions):
                slots |= self._order(action, 0 if command.positive else ins.FORBID)
        possible = EVERYONE if shirts["source"] else shirts["shirts"]
        for index in range(TEAM_SIZE):
            if possible >> (index + 1) & 1:
                self.slots[first_subject + index] |= slots
        types = [action.type_id for action in command.actions if isinstance(action, t.PlayerType)]
        if types and command.positive:  # Every listener learns a player type, whoever it is about.
            code.emit(ins.SET_TYPE, which=team, low=max(types[-1], UNKNOWN_TYPE), **shirts)
            self.slots = [known | 1 << HTYPE for known in self.slots]

    def _order(self, action: t.Action, mood: int) -> int:
        """Emit the code for one action, and return the bit of the slot that it fills."""
        if isinstance(action, t.PlayerType | t.ActionName):
            return 0
        code = self._code
        slot = mood + (BTO if isinstance(action, t.BallTo) else VERBS.index(action.verb))
        with code.block() as unwanted:
            code.emit(ins.OPEN, unwanted, which=slot)
            match action:
                case t.RegionAction(_, region):
                    code.each_figure(region, ins.GIVE_FIGURE, which=slot)
                case t.BallTo(region, moves):
                    code.each_figure(region, ins.GIVE_FIGURE, which=slot, low=sum(1 << t.MOVES.index(m) for m in moves))
                case t.ShirtAction(_, shirts):
                    code.emit(ins.GIVE_SHIRTS, which=slot, **code.shirts(shirts))
                case t.PlainAction():
                    code.emit(ins.GIVE, which=slot)
        return 1 << slot


def _conjuncts(conditions: tuple[t.Condition, ...]) -> Iterator[t.Condition]:
    for condition in conditions:
        if isinstance(condition, t.And):
            yield from _conjuncts(condition.conditions)
        else:
            yield condition


def _is_costly(condition: t.Condition) -> bool:
    """Return False for a condition that takes one instruction and has no variables, and so can be tested first."""
    if isinstance(condition, t.BallOwner):
        return bool(variables(condition.shirts))
    return not isinstance(condition, t.Constant | t.PlayMode | t.Comparison)
