"""A mypy plugin that checks the fields of records where Python code names them by key, or as columns of an array.

Without it, mypy checks `ball.x`, but neither `ball["x"]` nor `frames.time` and `frames["time"]`.
"""

from collections.abc import Callable
from functools import partial

from mypy.errorcodes import ATTR_DEFINED
from mypy.nodes import ComparisonExpr, Var
from mypy.plugin import AttributeContext, MethodContext, Plugin
from mypy.typeops import try_getting_str_literals_from_type
from mypy.types import AnyType, Instance, Type, TypeOfAny, get_proper_type

RECORD, VECTOR, MATRIX = (f"touchline.protocol.records.{name}" for name in ("Record", "Vector", "Matrix"))
ARRAY = "numpy.ndarray"
ANY = AnyType(TypeOfAny.special_form)


class RecordsPlugin(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        is_indexing = fullname.startswith(("touchline.", ARRAY)) and fullname.endswith((".__getitem__", ".__setitem__"))
        return self._by_key if is_indexing else None

    def get_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        owner, _, name = fullname.rpartition(".")
        return partial(self._field, name=name) if owner in (VECTOR, MATRIX) else None

    def _by_key(self, context: MethodContext) -> Type:
        key = get_proper_type(context.arg_types[0][0])
        is_element = isinstance(key, AnyType) and not isinstance(context.args[0][0], ComparisonExpr)
        if is_element and len(context.args) == 1 and context.type.type.has_base(VECTOR):
            # An element of a plain array is Any. As an index it would match every overload, and so give Any too.
            return context.type.args[0]
        names = try_getting_str_literals_from_type(key)
        if names and context.type.type.fullname == ARRAY:
            context.api.fail("Fields of a plain array cannot be checked; declare it as Records[...]", context.context)
        if not names or not any(map(context.type.type.has_base, (RECORD, VECTOR, MATRIX))):
            return context.default_return_type
        fields = [self._field(context, name) for name in names]
        is_reading_one = len(context.args) == 1 and len(fields) == 1
        return fields[0] if is_reading_one else context.default_return_type

    def _field(self, context: MethodContext | AttributeContext, name: str) -> Type:
        """Return the type of a record's field or of an array's column, and report a name that is neither."""
        holder = get_proper_type(context.type)
        is_array = not _is_record(holder)
        record = get_proper_type(holder.args[0]) if is_array else holder
        if not isinstance(record, Instance):
            return ANY
        symbol = record.type.get(name) if _is_record(record) else None
        if symbol is None or not isinstance(symbol.node, Var):
            context.api.fail(f'"{record.type.name}" has no field "{name}"', context.context, code=ATTR_DEFINED)
            return ANY
        field = get_proper_type(symbol.type)
        if not is_array:
            return field
        if _is_record(field):
            return holder.copy_modified(args=[field])
        if field.args and _is_record(get_proper_type(field.args[0])):
            return Instance(self.lookup_fully_qualified(MATRIX).node, [field.args[0]])
        return context.api.named_generic_type(ARRAY, [ANY, ANY])


def _is_record(kind: Type) -> bool:
    return isinstance(kind, Instance) and kind.type.has_base(RECORD)


def plugin(version: str) -> type[Plugin]:
    return RecordsPlugin
