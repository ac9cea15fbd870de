"""Executes expressions and statements, as docs/language.md describes them."""
import operator

from values import (Compound, Items, ListOf, OpaqueType, Product, SetOf, equal, fit, members,
                    nearest_to_zero, require)

MOST_LOOP_ROUNDS = 300
ANY = ("literal", None)
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
ON_SETS = {**BITWISE, "*": operator.and_, "+": operator.or_, "-": operator.sub}


class CutOff(Exception):
    """The step passes a bound, or a limit of this interpreter, so nothing is known of it."""


class Return(Exception):
    pass


def quotient(left, right):
    require(right != 0)
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def shift_count(bits):
    require(0 <= bits <= 62)
    return bits


ON_NUMBERS = {**BITWISE, "+": operator.add, "-": operator.sub, "*": operator.mul, "/": quotient,
              "%": lambda left, right: left - right * quotient(left, right),
              "<<": lambda left, right: left << shift_count(right),
              ">>": lambda left, right: left >> shift_count(right)}


class Cell:
    """Where a variable is kept."""

    def __init__(self, value, kind=None):
        self.value, self.kind = fit(value, kind), kind


class Part:
    """An element or a field of what another place keeps."""

    def __init__(self, whole, key):
        require(key in whole.value.keys)
        self.whole, self.at = whole, whole.value.keys.index(key)
        is_list = isinstance(whole.kind, ListOf)
        self.kind = whole.kind.element if is_list else whole.kind.types[self.at]

    @property
    def value(self):
        return self.whole.value.items[self.at]

    @value.setter
    def value(self, new):
        old = self.whole.value
        items = old.items[:self.at] + (new,) + old.items[self.at + 1:]
        self.whole.value = Items(items) if isinstance(old, Items) else Compound(old.keys, items)


class Evaluator:
    """Runs the node (kind, ...) by its method do_kind. A step adds those that need a statechart."""

    def __init__(self, model):
        self.model, self.variables, self.sensors, self.locals = model, {}, {}, {}

    def run(self, node):
        return getattr(self, "do_" + node[0])(*node[1:])

    def run_with(self, names, node):
        outer, self.locals = self.locals, names
        try:
            return self.run(node)
        finally:
            self.locals = outer

    def type(self, node):
        match node:
            case None:
                return None
            case "name", name:
                return self.type(self.model.types[name])
            case "enum", values:
                return values
            case "range", low, high:
                return self.between(self.run(low), self.run(high))
            case "opaque", name:
                return OpaqueType(name)
            case "list of", capacity, element:
                return ListOf(self.run(capacity), self.type(element))
            case "set", member:
                return SetOf(self.type(member))
            case "record", fields:
                return Product(tuple(field[0] for field in fields),
                               tuple(self.type(field[1]) for field in fields))
            case "array", index, element:
                keys = tuple(self.type(index))
                return Product(keys, (self.type(element),) * len(keys))
            case "part", element, size:
                keys = tuple(range(self.run(size)))
                return Product(keys, (self.type(element),) * len(keys))

    def between(self, low, high):
        if isinstance(low, int):
            return range(low, high + 1)
        names = self.model.enumerations[low]
        return names[names.index(low):names.index(high) + 1]

    def ordinal(self, value):
        return value if isinstance(value, int) else self.model.enumerations[value].index(value)

    def new_cell(self, written_type, value):
        kind = self.type(written_type)
        return Cell(self.value_for(kind, value) if value else nearest_to_zero(kind), kind)

    def value_for(self, kind, node):
        return self.any_value(kind) if node == ANY else self.run(node)

    def place(self, node):
        if node[0] == "part":
            return Part(self.place(node[1]), self.run(node[2]))
        return self.locals.get(node[1]) or self.variables[node[1]]

    def do_literal(self, value):
        return value

    def do_text(self, text):
        return self.sensors.get(text, text)

    def do_name(self, name):
        if cell := self.locals.get(name) or self.variables.get(name):
            return cell.value
        if name in self.model.constants:
            return self.new_cell(*self.model.constants[name]).value
        return name if name in self.model.enumerations else self.sensors[name]

    def do_part(self, whole, key):
        if whole[0] == "name" and whole[1] in self.model.types:
            return self.run(key)
        value, key = self.run(whole), self.run(key)
        require(key in value.keys)
        return value.items[value.keys.index(key)]

    def do_list(self, elements):
        return Compound(tuple(key for key, _ in elements),
                        tuple(self.run(item) for _, item in elements))

    def do_cast(self, value, written_type):
        return self.new_cell(written_type, value).value

    def do_choice(self, condition, if_true, if_false):
        return self.run(if_true if self.run(condition) else if_false)

    def do_unary(self, symbol, operand):
        return {"-": operator.neg, "~": operator.invert, "!": operator.not_}[symbol](
            self.run(operand))

    def do_logic(self, symbol, left, right):
        if symbol == "&&":
            return self.run(left) and self.run(right)
        return self.run(left) or self.run(right)

    def do_binary(self, symbol, left, right):
        left, right = self.run(left), self.run(right)
        if symbol in ("==", "!="):
            return equal(left, right) == (symbol == "==")
        if symbol in ORDERINGS:
            return ORDERINGS[symbol](self.ordinal(left), self.ordinal(right))
        if symbol == "in":
            return left in members(right)
        if isinstance(left, Items) or isinstance(right, Items):
            return Items(left.items + right.items)
        if not isinstance(left, int):
            return ON_SETS[symbol](members(left), members(right))
        result = ON_NUMBERS[symbol](left, right)
        require(-2 ** 63 <= result < 2 ** 63)
        return result

    def do_size(self, whole):
        value = self.run(whole)
        return len(value.items if isinstance(value, Compound) else value)

    def do_remove(self, whole, position):
        items, at = self.run(whole).items, self.run(position)
        require(0 <= at < len(items))
        return Items(items[:at] + items[at + 1:])

    def do_call(self, name, arguments):
        if name not in self.model.routines:
            return self.run((name, *arguments))
        parameters, result_type, body = self.model.routines[name]
        names = {parameter: self.place(argument) if is_reference else self.new_cell(kind, argument)
                 for (parameter, kind, is_reference), argument in zip(parameters, arguments)}
        try:
            self.run_with(names, body)
        except Return as result:
            return fit(result.args[0], self.type(result_type))

    def do_return(self, value):
        raise Return(self.run(value))

    def do_fail(self):
        require(False)

    def do_block(self, statements):
        outer = self.locals
        for statement in statements:
            self.run(statement)
        self.locals = outer

    def do_locals(self, bindings):
        for name, written_type, value in bindings:
            self.locals = {**self.locals, name: self.new_cell(written_type, value)}

    def do_assign(self, target, value):
        place = self.place(target)
        place.value = fit(self.value_for(place.kind, value), place.kind)

    do_if = do_choice

    def do_while(self, condition, body):
        for _ in range(MOST_LOOP_ROUNDS):
            if not self.run(condition):
                return
            self.run(body)
        raise CutOff

    def do_for(self, counter, bounds, is_downward, body):
        values = self.type(bounds)
        if len(values) > MOST_LOOP_ROUNDS:
            raise CutOff
        for value in reversed(values) if is_downward else values:
            self.run_with({**self.locals, counter: Cell(value)}, body)
