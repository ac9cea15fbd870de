"""Types and their values. An ordinal type is the sequence of its values; enumerators are texts."""
import collections
import itertools

BOOL = (False, True)
INT = range(-2 ** 31, 2 ** 31)
MOST_LISTED_VALUES = 16
SetOf = collections.namedtuple("SetOf", "members")
Product = collections.namedtuple("Product", "keys types")
# An array or a record. In a list that has no type yet, the keys may be None.
Compound = collections.namedtuple("Compound", "keys items")
ListOf = collections.namedtuple("ListOf", "capacity element")
OpaqueType = collections.namedtuple("OpaqueType", "name")
# A model holds the values that it has Made. A tester knows them by Reference.
Made = collections.namedtuple("Made", "number")
Reference = collections.namedtuple("Reference", "number is_reference", defaults=(True,))
UNASSIGNED, NEVER_ISSUED = Made(-1), Made(-2)
MOST_SENT_REFERENCES = 4


class Items(tuple):
    """The value of a list."""

    @property
    def keys(self):
        return tuple(range(len(self)))

    @property
    def items(self):
        return tuple(self)


class RunTimeError(Exception):
    pass


def require(condition):
    if not condition:
        raise RunTimeError


def nearest_to_zero(kind):
    if isinstance(kind, (ListOf, OpaqueType)):
        return Items() if isinstance(kind, ListOf) else UNASSIGNED
    if isinstance(kind, SetOf):
        return frozenset()
    if isinstance(kind, Product):
        return Compound(kind.keys, tuple(map(nearest_to_zero, kind.types)))
    return min(max(0, kind[0]), kind[-1]) if isinstance(kind, range) else kind[0]


def is_wide(kind):
    return isinstance(kind, range) and len(kind) > MOST_LISTED_VALUES


def all_values(kind):
    if isinstance(kind, OpaqueType):
        return [Reference(number) for number in range(MOST_SENT_REFERENCES)]
    if isinstance(kind, ListOf):
        return [Items(items) for size in range(kind.capacity + 1)
                for items in itertools.product(all_values(kind.element), repeat=size)]
    if isinstance(kind, SetOf):
        return [frozenset(members) for size in range(len(kind.members) + 1)
                for members in itertools.combinations(kind.members, size)]
    if isinstance(kind, Product):
        return [Compound(kind.keys, items)
                for items in itertools.product(*map(all_values, kind.types))]
    return kind


def members(value):
    return frozenset(value.items) if isinstance(value, (Compound, Items)) else value


def in_order(value, keys):
    if None in value.keys or None in keys:
        return value.items
    return tuple(value.items[value.keys.index(key)] for key in keys)


def fit(value, kind):
    """The value as it is stored in a place of that type. `any` is None."""
    if kind is None or value is None or isinstance(kind, OpaqueType):
        return value
    if isinstance(kind, ListOf):
        require(len(value.items) <= kind.capacity)
        return Items(fit(item, kind.element) for item in value.items)
    if isinstance(kind, SetOf):
        return frozenset(fit(member, kind.members) for member in members(value))
    if isinstance(kind, Product):
        return Compound(kind.keys, tuple(map(fit, in_order(value, kind.keys), kind.types)))
    require(value in kind)
    return value


def equal(left, right):
    if isinstance(left, Items) or isinstance(right, Items):
        return len(left.items) == len(right.items) and all(map(equal, left.items, right.items))
    if isinstance(left, Compound) and isinstance(right, Compound):
        return all(map(equal, left.items, in_order(right, left.keys)))
    return members(left) == members(right)


def from_json(value, kind):
    if value is None:
        return None
    if isinstance(kind, OpaqueType):
        return Reference(value["ref"])
    if isinstance(kind, ListOf):
        return Items(from_json(item, kind.element) for item in value)
    if isinstance(kind, Product):
        items = [value[key] for key in kind.keys] if isinstance(value, dict) else value
        return Compound(kind.keys, tuple(map(from_json, items, kind.types)))
    return frozenset(value) if isinstance(kind, SetOf) else value


def to_text(value):
    """As in a line of stimuli."""
    if isinstance(value, Reference):
        return f"${value.number}"
    if isinstance(value, Items):
        return "[" + ", ".join(map(to_text, value)) + "]"
    if isinstance(value, Compound):
        if all(isinstance(key, str) and key.islower() for key in value.keys):
            return "{" + ", ".join(f"{key}: {to_text(item)}" for key, item in zip(*value)) + "}"
        return "[" + ", ".join(map(to_text, value.items)) + "]"
    if isinstance(value, frozenset):
        return "[" + ", ".join(sorted(map(to_text, value))) + "]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
