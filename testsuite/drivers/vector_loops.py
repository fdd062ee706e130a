"""Random loops for the vectoriser.

Each expression carries the range of its values.  So narrow operands are promoted
and signed as people write them, and are cast only where they could overflow."""

import itertools
import math
import operator
from dataclasses import dataclass
from random import Random

from differential import block, one_of
from lanes import (ANY_REAL, BOOL, COMPARISONS, INT, INTEGERS, REAL_RANGES, REALS, Lane,
                   Range, shift_count)

ROUNDS = 64
PRELUDE = f"""\
/* A part of 0 to {ROUNDS}, or else an empty range that lies far outside it.  */
static int first, last;
HELPER void pick_range (void)
{{
  static const int far[] = {{ 0x7fffffff, 0x10000000, 0x3fffff0, -0x4000000, -0x7fffffff }};
  first = roll () % 2 * (roll () % 20);
  last = roll () % {ROUNDS + 1};
  if (roll () % 4 == 0)
    {{
      first = far[roll () % COUNT (far)];
      last = first > 0 && roll () % 2 ? 0 : first - roll () % 2;
    }}
}}
"""
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
NARROW = [lane for lane in INTEGERS if lane.bits <= 16]
PALETTE = [*INTEGERS, *NARROW, *REALS, BOOL]


@dataclass(frozen=True)
class Value:
    text: str
    lane: Lane
    range: Range

    def __str__(self) -> str:
        return self.text


def constant(lane: Lane, value: float) -> Value:
    return Value(lane.literal(value), lane.promoted, (value, value))


def convert(value: Value, lane: Lane) -> Value:
    if value.lane == lane:
        return value
    text = f"({lane}) {value}"
    low, high = value.range
    if lane.is_real:
        return Value(text, lane, rounded(low, high))
    if lane.holds(value.range):
        return Value(text, lane, (math.floor(low), math.ceil(high)))
    if value.lane.is_real and lane != BOOL:
        low, high = next(each for each in REAL_RANGES[::-1] if lane.holds(each))
        text = f"({lane}) ({value} >= {low}. && {value} <= {high}. ? {value} : 1)"
    return Value(text, lane, lane.range)


def rounded(low: float, high: float) -> Range:
    """A range that holds whatever these round to in a float."""
    if max(-low, high) > 1e30:
        return ANY_REAL
    return low - abs(low) / 2**20, high + abs(high) / 2**20


def balance(left: Value, right: Value) -> tuple[Value, Value]:
    """C's usual arithmetic conversions."""
    lane = max(left.lane.promoted, right.lane.promoted,
               key=lambda each: (each.is_real, each.bits, each.kind == "u"))
    return convert(left, lane), convert(right, lane)


def arithmetic(left: Value, sign: str, right: Value) -> Value:
    left, right = balance(left, right)
    lane, text = left.lane, f"({left} {sign} {right})"
    if ANY_REAL in (left.range, right.range):
        return Value(text, lane, ANY_REAL)
    ends = [ARITHMETIC[sign](*pair) for pair in itertools.product(left.range, right.range)]
    values = min(ends), max(ends)
    if lane.is_real:
        return Value(text, lane, rounded(*values))
    if lane.holds(values):
        return Value(text, lane, values)
    if lane.kind == "u":
        return Value(text, lane, lane.range)
    return convert(arithmetic(convert(left, lane.unsigned), sign, right), lane)


def bitwise(left: Value, sign: str, right: Value) -> Value:
    left, right = balance(left, right)
    bits = max(int(~int(end) if end < 0 else end).bit_length()
               for end in left.range + right.range)
    low = -(1 << bits) if min(left.range + right.range) < 0 else 0
    return Value(f"({left} {sign} {right})", left.lane, (low, (1 << bits) - 1))


def shift_right(value: Value, count: Value) -> Value:
    ends = [int(end) >> int(by) for end in value.range for by in count.range]
    return Value(f"({value} >> {count})", value.lane.promoted, (min(ends), max(ends)))


def shift_left(value: Value, count: Value) -> Value:
    lane, high = value.lane.promoted, int(value.range[1]) << int(count.range[1])
    if value.range[0] >= 0 and lane.holds((0, high)):
        return Value(f"({value} << {count})", lane, (0, high))
    return Value(f"({convert(value, lane.unsigned)} << {count})", lane.unsigned,
                 lane.unsigned.range)


def select(condition: str, left: Value, right: Value) -> Value:
    left, right = balance(left, right)
    ends = left.range + right.range
    return Value(f"({condition} ? {left} : {right})", left.lane, (min(ends), max(ends)))


class Loop:
    """One function: it fills its arrays, runs a loop over them, and notes the results."""

    def __init__(self, chance: Random, name: str, palette: list[Lane]) -> None:
        self.chance = chance
        self.name = name
        self.lanes = chance.choices(palette, k=chance.choice([1, 1, 1, 1, 2, 2, 3]))
        self.stride = chance.choice([1] * 12 + [2, 2, 3, 4])
        self.index = Value("i", INT, (0, ROUNDS))
        self.globals: list[str] = []
        self.before: list[str] = []
        self.loads: list[str] = []
        self.after: list[str] = []
        self.inputs: list[Value] = []

    def lane(self) -> Lane:
        return self.chance.choice(self.lanes)

    def variable(self, lane: Lane, length: int | None = None) -> Value:
        """A new global with random contents."""
        name = f"{self.name}_{len(self.globals)}"
        values = (self.chance.choice([ANY_REAL] * 4 + REAL_RANGES) if lane.is_real
                  else lane.range)
        self.globals.append(f"{lane} {name}{f'[{length}]' if length else ''};")
        self.before.append(lane.fill(name, values))
        return Value(name, lane, values)

    def local(self, lane: Lane, text: str, values: Range) -> Value:
        name = f"k{len(self.before)}"
        self.before.append(f"{lane} {name} = {text};")
        return Value(name, lane, values)

    def array(self, lane: Lane, noted: bool = False) -> Value:
        array = self.variable(lane, self.stride * ROUNDS + 4)
        if noted:
            self.after.append(lane.note(array.text))
        if self.chance.random() < 0.85:
            return array
        self.before.append(f"{lane} *{array}p = hide ({array});")
        return Value(f"{array}p", lane, array.range)

    def scalar(self, lane: Lane) -> Value:
        if self.chance.random() < 0.5:
            return constant(lane, lane.edge(self.chance))
        source = self.variable(lane)
        return self.local(lane, source.text, source.range)

    def subscript(self, offset: int) -> str:
        return f"[{f'{self.stride} * ' * (self.stride > 1)}i{f' + {offset}' * (offset > 0)}]"

    def element(self) -> Value:
        if not self.inputs or self.chance.random() < 0.6 / len(self.inputs):
            self.inputs.append(self.array(self.lane()))
        array = self.chance.choice(self.inputs)
        subscript = self.chance.choice(
            [self.subscript(self.chance.randrange(self.stride))] * 14
            + [self.subscript(self.chance.randrange(4)), f"[{ROUNDS} - i]"])
        text = f"{array}{subscript}"
        # A load under a condition often keeps the loop from being vectorised.
        if self.chance.random() < 0.8:
            self.loads.append(f"{array.lane} e{len(self.loads)} = {text};")
            text = f"e{len(self.loads) - 1}"
        return Value(text, array.lane, array.range)

    def operand(self, depth: int) -> Value:
        """The second operand, which need not vary."""
        return self.scalar(self.lane()) if self.chance.random() < 0.5 else self.value(depth)

    def integer(self, value: Value) -> Value:
        if not value.lane.is_real:
            return value
        fitting = [lane for lane in INTEGERS if lane.holds(value.range)]
        return convert(value, self.chance.choice(fitting or INTEGERS))

    def count(self, bits: int, lane_bits: int) -> Value:
        """A shift's count, below `bits`."""
        kind = self.chance.randrange(10)
        if kind < 4:
            return constant(INT, shift_count(self.chance, bits, lane_bits))
        if kind == 4:
            return self.local(INT, f"shift_count ({bits})", (0, bits - 1))
        source = (self.integer(self.element()) if kind == 5
                  else self.local(INT, "shift_count (64)", (0, 63)))
        mask = self.chance.choice([bits, bits, bits, min(bits, lane_bits)]) - 1
        return Value(f"({source} & {mask})", source.lane.promoted, (0, mask))

    def condition(self, depth: int) -> str:
        kind = self.chance.randrange(10)
        comparison = self.chance.choice(COMPARISONS)
        if kind < 3:
            return self.chance.choice(
                [f"(i {comparison} {self.chance.choice([0, 0, 1, 3, 8, 15])})"] * 3
                + [f"(i & {self.chance.choice([1, 2, 5])})"])
        if kind < 5:
            return f"{self.chance.choice(['', '', '!'])}{self.value(depth + 1)}"
        if kind == 5 and depth >= 0:
            sign = self.chance.choice(["&", "|", "^", "&&", "||", "=="])
            return f"(!{self.condition(depth - 1)} {sign} !!{self.condition(depth - 1)})"
        return f"({self.value(depth)} {comparison} {self.operand(depth)})"

    def value(self, depth: int) -> Value:
        if depth <= 0:
            return self.element() if self.chance.random() < 0.95 else self.index
        make = self.chance.choice([
            self.sum, self.sum, self.logic, self.logic, self.shift, self.shift, self.shift,
            self.rotation, self.choice, self.choice, self.truth, self.conversion,
            self.average, self.extreme, self.quotient, self.unary, self.high_product])
        return make(self.value(depth - self.chance.choice([1, 1, 2])), depth - 1)

    def sum(self, value: Value, depth: int) -> Value:
        return arithmetic(value, self.chance.choice("+-*"), self.operand(depth))

    def logic(self, value: Value, depth: int) -> Value:
        return bitwise(self.integer(value), self.chance.choice("&|^"),
                       self.integer(self.operand(depth)))

    def shift(self, value: Value, _: int) -> Value:
        value = self.integer(value)
        count = self.count(value.lane.promoted.bits, max(8, self.lane().bits))
        return self.chance.choice([shift_right, shift_right, shift_left])(value, count)

    def rotation(self, value: Value, _: int) -> Value:
        lane = Lane("u", max(8, self.lane().bits))
        value, count = convert(self.integer(value), lane), self.count(lane.bits, lane.bits)
        there, back = self.chance.sample(["<<", ">>"], 2)
        return Value(f"({lane}) ({value} {there} {count} | "
                     f"{value} {back} (-{count} & {lane.bits - 1}))", lane, lane.range)

    def choice(self, value: Value, depth: int) -> Value:
        return select(self.condition(depth - 1),
                      *self.chance.sample([value, self.operand(depth)], 2))

    def truth(self, value: Value, depth: int) -> Value:
        sign = self.chance.choice(["", "-"])
        return Value(f"({sign}({value} {self.chance.choice(COMPARISONS)} "
                     f"{self.operand(depth)}))", INT, (-1, 0) if sign else (0, 1))

    def conversion(self, value: Value, _: int) -> Value:
        return convert(value, self.chance.choice(PALETTE))

    def average(self, value: Value, _: int) -> Value:
        total = arithmetic(arithmetic(value, "+", self.element()), "+",
                           constant(INT, self.chance.randrange(2)))
        return shift_right(self.integer(total), constant(INT, 1))

    def high_product(self, value: Value, _: int) -> Value:
        value = self.integer(value)
        bits = min(max(value.lane.bits, 8), 32)
        product = arithmetic(convert(value, Lane(value.lane.kind, 2 * bits)), "*",
                             self.integer(self.operand(0)))
        if self.chance.random() < 0.5:
            return shift_right(product, constant(INT, bits - self.chance.randrange(2)))
        one = constant(INT, 1)
        return shift_right(arithmetic(shift_right(product, constant(INT, bits - 2)),
                                      "+", one), one)

    def extreme(self, value: Value, depth: int) -> Value:
        """A minimum, a maximum, or saturation to a type."""
        if self.chance.random() < 0.5:
            other = self.operand(depth)
            return select(f"{value} {self.chance.choice(COMPARISONS[:4])} {other}",
                          value, other)
        low, high = (constant(INT, end) for end in self.chance.choice(REAL_RANGES[:4]))
        return select(f"{value} < {low}", low, select(f"{value} > {high}", high, value))

    def quotient(self, value: Value, depth: int) -> Value:
        if value.lane.is_real:
            return Value(f"({value} / {convert(self.operand(depth), value.lane)})",
                         value.lane, ANY_REAL)
        divisor = self.chance.choice([2, 3, 4, 7, 10, 128, 255, 256, 65535, 65536])
        return Value(f"({value} {self.chance.choice('/%')} {divisor})", value.lane.promoted,
                     (min(value.range[0], 0), max(value.range[1], 0)))

    def unary(self, value: Value, _: int) -> Value:
        lane = value.lane
        if lane.is_real:
            function = self.chance.choice(["fabs", "floor", "ceil", "trunc", "rint"])
            return Value(f"__builtin_{function}{'f' * (lane.bits == 32)} ({value})", lane,
                         ANY_REAL)
        negated = arithmetic(constant(INT, 0), "-", value)
        bits = max(lane.bits, 16)
        return self.chance.choice([
            negated, select(f"{value} < 0", negated, value),
            bitwise(value, "^", constant(INT, -1)),
            Value(f"__builtin_popcountll ({convert(value, lane.unsigned)})", INT, (0, 64)),
            Value(f"__builtin_bswap{bits} ({value})", Lane("u", bits), Lane("u", bits).range)])

    def store(self) -> str:
        array = self.array(self.lane(), noted=True)
        depth = self.chance.choice([1, 2, 2, 3]) if self.stride == 1 else 1
        guard = f"if ({self.condition(0)}) " if self.chance.random() < 0.1 else ""
        return "\n".join(f"{guard}{array}{self.subscript(offset)} = "
                         f"{convert(self.value(depth), array.lane)};"
                         for offset in range(self.stride))

    def blend(self) -> str:
        """A store with nothing wider than its own type in it."""
        array = self.array(self.lanes[0], noted=True)
        arms = [convert(each, array.lane) for each in (self.element(), self.operand(0))]
        self.chance.shuffle(arms)
        return f"{array}{self.subscript(0)} = {self.condition(0)} ? {arms[0]} : {arms[1]};"

    def promotion(self) -> str:
        """A shift in `int`, which the vectoriser may narrow to the element's type."""
        element = self.element()
        value = self.chance.choice([shift_right, shift_right, shift_left])(
            element, self.count(32, element.lane.bits))
        use = self.chance.randrange(8)
        if use > 5:
            total = self.local(INT, "0", INT.range)
            self.after.append(f"note ({total});")
            return f"if ({value}) {total}++;"
        if use == 0:
            value = select(value.text, self.element(), self.operand(0))
        elif use < 5:
            value = bitwise(value, self.chance.choice("&|^"),
                            self.scalar(self.chance.choice([INT, element.lane])))
        array = self.array(self.lane(), noted=True)
        return f"{array}{self.subscript(0)} = {convert(value, array.lane)};"

    def reduction(self) -> str:
        lane = self.chance.choice([self.lane(), self.chance.choice(INTEGERS), INT])
        start = self.scalar(lane) if lane != INT else constant(INT, 0)
        total = self.local(lane, start.text, lane.range)
        self.after.append(f"{{ {lane} copy = {total}; {lane.note('copy')} }}")
        kind = self.chance.randrange(8)
        if kind < 2:
            step = f"{total}++" if lane == INT else f"{total} = {convert(self.value(0), lane)}"
            return f"if ({self.condition(self.chance.randrange(2))}) {step};"
        if kind == 2:
            term = arithmetic(self.element(), "*", self.element())
        elif kind == 3:
            term = arithmetic(self.element(), "-", self.element())
            term = select(f"{term} < 0", arithmetic(constant(INT, 0), "-", term), term)
        else:
            term = self.value(self.chance.randrange(3))
        term = convert(term, lane)
        if kind == 4:
            return (f"{total} = {term} {self.chance.choice(COMPARISONS[:4])} {total} "
                    f"? {term} : {total};")
        if kind == 5 and not lane.is_real:
            return f"{total} {self.chance.choice('&|^')}= {term};"
        if lane == INT and INT.holds((term.range[0] * ROUNDS, term.range[1] * ROUNDS)):
            return f"{total} += {term};"
        return f"{total} = {arithmetic(total, self.chance.choice('+++-*'), term)};"

    def transfer(self) -> str:
        """What GCC turns into memset, memcpy or memmove."""
        lane = self.lanes[0]
        array = self.array(lane, noted=True)
        source = one_of(
            self.chance,
            lambda: "0", lambda: self.scalar(lane).text,
            lambda: f"{self.array(lane)}[i]", lambda: f"{array}[i + 1]")
        return f"{array}[i] = {source};"

    def head(self, share_constant: float) -> str:
        if self.chance.random() < share_constant:
            first = self.chance.choice(["0"] * 7 + ["1"])
            last = str(self.chance.choice([2, 4, 8, 19, 32] + [16, ROUNDS] * 4))
            lane = self.chance.choice([INT] * 8 + INTEGERS)
        else:
            self.before.append("pick_range ();\nint from = first, to = last;")
            first, last, lane = "from", "to", self.chance.choice([INT, INT, Lane("i", 64)])
        self.index = Value("i", lane, (0, ROUNDS))
        if self.chance.random() < 0.1:
            return f"for ({lane} i = {last}; i > {first}; i--)"
        return f"for ({lane} i = {first}; i < {last}; i++)"

    def function(self, head: str, body: list[str], share_cold: float) -> str:
        cold = "__attribute__ ((cold)) " * (self.chance.random() < share_cold)
        return "\n".join([*self.globals, f"{cold}OPAQUE void {self.name} (void)",
                          block([*self.before, head, block(self.loads + body), *self.after]),
                          ""])


def write_loop(chance: Random, name: str) -> str:
    loop = Loop(chance, name, PALETTE)
    head = loop.head(0.75)
    statements = chance.choices([loop.store, loop.reduction, loop.blend], [4, 3, 2],
                                k=chance.choice([1, 1, 1, 1, 2]))
    return loop.function(head, [statement() for statement in statements], 0.02)


def write_promotion(chance: Random, name: str) -> str:
    loop = Loop(chance, name, NARROW)
    head = loop.head(0.9)
    return loop.function(head, [loop.promotion()], 0)


def write_transfer(chance: Random, name: str) -> str:
    loop = Loop(chance, name, PALETTE)
    head = loop.head(0.1)
    return loop.function(head, [loop.transfer() for _ in range(chance.choice([1, 1, 2]))], 0.5)
