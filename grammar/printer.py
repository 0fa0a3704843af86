"""Prints trees as text that parses back to the same trees."""

from collections.abc import Iterable
from typing import assert_never

from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_INTEGER

_DEFINERS = {
    t.DefineCondition: "definec",
    t.DefineDirective: "defined",
    t.DefineRegion: "definer",
    t.DefineAction: "definea",
}
_POLYGONS = {t.Rectangle: "rec", t.Triangle: "tri", t.Quadrangle: "quad"}


def to_text(node: t.Node) -> str:
    """Return a message, or any part of one, as one line of text that parses back to the same tree."""
    return Printer().show(node)


class Printer:
    """Prints standard CLang. A subclass can print a dialect by overriding single methods."""

    def number(self, value: float) -> str:
        return str(int(value)) if abs(value) <= MAX_INTEGER and value == int(value) else repr(float(value))

    def shirt(self, shirt: t.Shirt) -> str:
        return self.show(shirt) if isinstance(shirt, t.Variable) else str(shirt)

    def shirts(self, shirts: t.Shirts) -> str:
        return "{" + " ".join(map(self.shirt, shirts)) + "}"

    def each(self, nodes: Iterable[t.Node]) -> str:
        return " ".join(map(self.show, nodes))

    def run(self, nodes: Iterable[t.Node]) -> str:
        """Print a list of actions or switches. rcssserver's dialect puts no spaces between these."""
        return self.each(nodes)

    def show(self, node: t.Node) -> str:
        match node:
            case t.Fixed(x, y):
                return f"(pt {self.number(x)} {self.number(y)})"
            case t.Offset(x, y, origin):
                return f"(pt {self.number(x)} {self.number(y)} {self.show(origin)})"
            case t.Ball():
                return "(pt ball)"
            case t.Player(team, shirt):
                return f"(pt {team} {self.shirt(shirt)})"
            case t.Arithmetic(left, operator, right):
                return f"({self.show(left)} {operator} {self.show(right)})"
            case t.Variable(name, quoted):
                return f'"{name}"' if quoted else name

            case t.Nowhere():
                return "(null)"
            case t.Rectangle() | t.Triangle() | t.Quadrangle():
                return f"({_POLYGONS[type(node)]} {self.each(node.corners)})"
            case t.Arc(centre, inner, outer, start, span):
                return f"(arc {self.show(centre)} {' '.join(map(self.number, (inner, outer, start, span)))})"
            case t.Union(regions):
                return f"(reg {self.each(regions)})"

            case t.Constant(value):
                return "(true)" if value else "(false)"
            case t.PlayersIn(team, shirts, least, most, region):
                return f"(ppos {team} {self.shirts(shirts)} {least} {most} {self.show(region)})"
            case t.BallIn(region):
                return f"(bpos {self.show(region)})"
            case t.BallOwner(team, shirts):
                return f"(bowner {team} {self.shirts(shirts)})"
            case t.PlayMode(mode):
                return f"(playm {mode})"
            case t.Comparison():
                return f"({node.quantity} {node.comparator} {node.value})"
            case t.ShirtIn(variable, shirts):
                return f"(unum {self.show(variable)} {self.shirts(shirts)})"
            case t.And(conditions):
                return f"(and {self.each(conditions)})"
            case t.Or(conditions):
                return f"(or {self.each(conditions)})"
            case t.Not(condition):
                return f"(not {self.show(condition)})"

            case t.RegionAction():
                return f"({node.verb} {self.show(node.region)})"
            case t.ShirtAction():
                return f"({node.verb} {self.shirts(node.shirts)})"
            case t.PlainAction():
                return f"({node.verb})"
            case t.BallTo(region, moves):
                return f"(bto {self.show(region)} {{{moves}}})"
            case t.PlayerType(type_id):
                return f"(htype {type_id})"
            case t.Command(positive, team, shirts, actions):
                return f"({'do' if positive else 'dont'} {team} {self.shirts(shirts)} {self.run(actions)})"

            case t.RuleName():
                return node.text
            case t.RegionName() | t.ConditionName() | t.ActionName() | t.DirectiveName():
                return f'"{node.text}"'
            case t.SimpleRule(condition, parts) | t.NestedRule(condition, parts):
                return f"({self.show(condition)} {self.each(parts)})"
            case t.ListedRules(names):
                return self.each(names) if len(names) == 1 else f"({self.each(names)})"
            case t.AllRules():
                return "all"
            case t.DefineRule():
                return f"(definerule {node.name.text} {'model' if node.model else 'direc'} {self.show(node.body)})"
            case t.DefineCondition() | t.DefineDirective() | t.DefineRegion() | t.DefineAction():
                return f'({_DEFINERS[type(node)]} "{node.name.text}" {self.show(node.body)})'
            case t.Switch(on, rules):
                return f"({'on' if on else 'off'} {self.show(rules)})"
            case t.TimedRule(lifetime, condition, directives):
                return f"({lifetime} {self.show(condition)} {self.each(directives)})"
            case t.ClearRules():
                return "(clear)"

            case t.Define(definitions):
                return f"(define {self.each(definitions)})"
            case t.Activate(switches):
                return f"(rule {self.run(switches)})"
            case t.Delete(rules):
                return f"(delete {self.show(rules)})"
            case t.Freeform(text):
                return f'(freeform "{text}")'
            case t.Advice(items):
                return f"(advice {self.each(items)})"
            case t.Info(items):
                return f"(info {self.each(items)})"
            case t.Meta(versions):
                return "(meta " + " ".join(f"(ver {self.number(version)})" for version in versions) + ")"
            case _:
                assert_never(node)
