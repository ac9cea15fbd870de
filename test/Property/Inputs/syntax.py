"""Reads the code in a model: expressions, types and statements, as nested tuples."""
import re

from components import expand

TOKEN = re.compile(r"""(?://[^\n]*|/\*.*?\*/)
    |("(?:\\.|[^"\\])*"|`[^`]*`|\d+\.\d+[a-z]+|\w+
      |<<=|>>=|\.\.|->|&&|\|\||\+\+|--|<<|>>|[-+*/%&|^<>=!]=|\S)""", re.S | re.X)
UNITS = {"ms": 1, "s": 1000, "min": 60000, "h": 3600000}
LOOSEST_FIRST = (("||",), ("&&",), ("|",), ("^",), ("&",), ("==", "!="),
                 ("<", "<=", ">", ">=", "in"), ("<<", ">>"), ("+", "-"), ("*", "/", "%"))


def number(token):
    if duration := re.fullmatch(r"([\d.]+)(ms|s|min|h)", token):
        return round(float(duration[1]) * UNITS[duration[2]])
    return int(token, 0)


class Parser:
    def __init__(self, text):
        self.tokens = expand([(each[1], each.start()) for each in TOKEN.finditer(text) if each[1]])
        self.text, self.position = text, 0
        self.opaque_guards, self.enumerations, self.texts = [], [], []

    def peek(self, ahead=0):
        at = self.position + ahead
        return self.tokens[at][0] if at < len(self.tokens) else None

    def line(self):
        return self.text.count("\n", 0, self.tokens[self.position][1]) + 1

    def take(self):
        self.position += 1
        return self.tokens[self.position - 1][0]

    def accept(self, *tokens):
        return self.take() if self.peek() in tokens else None

    def expect(self, token):
        assert self.accept(token), f"line {self.line()}: {self.peek()} in place of {token}"

    def ended(self, result, token=";"):
        self.expect(token)
        return result

    def separated(self, read, separator=","):
        items = [read()]
        while self.accept(separator):
            items.append(read())
        return tuple(items)

    def until(self, closer, read):
        items = []
        while not self.accept(closer):
            if not self.accept(",", ";"):
                items.append(read())
        return tuple(items)

    def parenthesised(self, read):
        return self.until(")", read) if self.accept("(") else ()

    def name(self):
        return self.take().strip('"`')

    def label(self):
        return self.ended(self.name(), ":") if self.peek(1) == ":" else None

    def path(self):
        return (self.accept(".") or "") + ".".join(self.separated(self.name, "."))

    def condition(self, expression):
        """Text where a Boolean is expected is a sensor."""
        if expression[0] == "text":
            self.opaque_guards.append(expression[1])
        return expression

    def expression(self):
        first = self.operation(0)
        if not self.accept("?"):
            return first
        return "choice", first, self.ended(self.expression(), ":"), self.expression()

    def operation(self, level):
        if level == len(LOOSEST_FIRST):
            return self.operand()
        left = self.operation(level + 1)
        while operator := self.accept(*LOOSEST_FIRST[level]):
            right = self.operation(level + 1)
            if operator in ("&&", "||"):
                left = "logic", operator, self.condition(left), self.condition(right)
            else:
                left = "binary", operator, left, right
        return left

    def operand(self):
        if operator := self.accept("-", "~", "!"):
            return "unary", operator, self.condition(self.operand())
        result = self.primary()
        while suffix := self.accept("[", "."):
            key = self.ended(self.expression(), "]") if suffix == "[" else ("literal", self.name())
            result = "part", result, key
        return result

    def primary(self):
        if self.peek()[0].isdigit():
            return "literal", number(self.take())
        if self.peek()[0] == '"':
            self.texts.append(self.name())
            return "text", self.texts[-1]
        if word := self.accept("true", "false", "any"):
            return "literal", {"true": True, "false": False, "any": None}[word]
        if self.accept("fresh"):
            return ("fresh",)
        if word := self.accept("in", "not_yet"):
            return "is_active" if word == "in" else word, *self.parenthesised(self.path)
        if self.accept("current"):
            return "current", *self.parenthesised(self.expression)
        if self.accept("("):
            inner = self.expression()
            return self.ended(("cast", inner, self.type()) if self.accept(":") else inner, ")")
        if opener := self.accept("[", "{"):
            return "list", self.until("]" if opener == "[" else "}",
                                      lambda: (self.label(), self.expression()))
        name = self.name()
        if self.peek() == "(":
            return "call", name, self.parenthesised(self.expression)
        return "name", name

    def type(self):
        if self.accept("array"):
            self.expect("[")
            index = self.ended(self.type(), "]")
            self.expect("of")
            return "array", index, self.type()
        if self.accept("list"):
            self.expect("[")
            capacity = self.ended(self.expression(), "]")
            self.expect("of")
            return "list of", capacity, self.type()
        if self.accept("set"):
            self.expect("of")
            return "set", self.type()
        if kind := self.accept("enum", "record"):
            return self.members_of(kind)
        first = self.expression()
        return ("range", first, self.expression()) if self.accept("..") else first

    def members_of(self, kind):
        self.expect("{")
        if kind == "record":
            return kind, typed_alike(self.until("}", self.binding))
        self.enumerations.append(self.until("}", self.name))
        return kind, self.enumerations[-1]

    def binding(self):
        """A name, its type and its value; of a parameter, whether it is the caller's variable."""
        is_reference, name = self.accept("var"), self.name()
        written_type = self.type() if self.accept(":") else None
        return name, written_type, self.expression() if self.accept("=") else is_reference

    def block(self):
        return "block", self.until("}", self.statement) if self.accept("{") else (self.statement(),)

    def statement(self):
        if self.accept("if"):
            return ("if", self.condition(self.expression()), self.block(),
                    self.block() if self.accept("else") else ("block", ()))
        if self.accept("while"):
            return "while", self.expression(), self.block()
        if self.accept("for"):
            head = self.ended(self.loop(), ")") if self.accept("(") else self.loop()
            return "for", *head, self.block()
        if self.accept("either"):
            return "either", self.separated(self.block, "or")
        return self.ended(self.simple_statement())

    def loop(self):
        counter = self.name()
        if self.accept(":"):
            values = self.type()
            return counter, self.type() if self.accept("=") else values, False
        self.take()
        values = self.type()
        if self.accept("downto"):
            return counter, ("range", self.expression(), values), True
        return counter, values, False

    def simple_statement(self):
        if self.accept("return"):
            return "return", ("literal", None) if self.peek() == ";" else self.expression()
        if self.accept("emit"):
            return "emit", self.path(), self.parenthesised(self.expression)
        if self.accept("send"):
            return ("send", self.path(), self.parenthesised(self.expression),
                    self.delay() if self.accept("after") else None,
                    self.name() if self.accept("as") else None)
        if self.accept("cancel"):
            return "cancel", None if self.peek() == ";" else self.name()
        if self.accept("var", "const"):
            return "locals", typed_alike(self.separated(self.binding))
        if self.accept("fail"):
            return ("fail",)
        if self.peek()[0] == '"':
            return "observe", self.name()
        place = self.operand()
        if place[0] == "call":
            return place
        operator = self.take()
        value = ("literal", 1) if operator in ("++", "--") else self.expression()
        return "assign", place, value if operator == "=" else (
            "binary", operator[:-1], place, value)

    def delay(self):
        return self.primary()


def typed_alike(bindings):
    """In `a, b: bool`, a has the type that follows."""
    result, following = [], None
    for name, written_type, value in reversed(bindings):
        following = written_type or (None if isinstance(value, tuple) else following)
        result.append((name, following, value))
    return tuple(reversed(result))
