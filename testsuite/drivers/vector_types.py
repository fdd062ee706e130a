"""Random expressions on GNU vectors of 8 to 64 bytes."""

from dataclasses import dataclass
from random import Random

from differential import block, one_of
from lanes import (ANY_REAL, COMPARISONS, INTEGERS, REAL_RANGES, REALS, Lane, Range,
                   shift_count)
from torture import gcc_major

SIZES = [8, 16, 32, 64]


@dataclass(frozen=True)
class Vector:
    lane: Lane
    count: int

    def __str__(self) -> str:
        return f"{self.lane}x{self.count}"

    @property
    def size(self) -> int:
        return self.lane.bits * self.count // 8

    @property
    def unsigned(self) -> "Vector":
        return Vector(self.lane.unsigned, self.count)


VECTORS = [Vector(lane, size * 8 // lane.bits) for lane in INTEGERS + REALS for size in SIZES]
PRELUDE = "".join(f"typedef {each.lane} {each} __attribute__ ((vector_size ({each.size})));\n"
                  for each in VECTORS)


def braces(items: list[str]) -> str:
    return f"{{ {', '.join(items)} }}"


class Expressions:
    """Makes expressions of a given type, and the variables that they read."""

    def __init__(self, chance: Random, name: str) -> None:
        self.chance = chance
        self.name = name
        self.globals: list[str] = []
        self.lines: list[str] = []

    def variable(self, of: Vector | Lane, values: Range = ANY_REAL) -> str:
        name = f"{self.name}_{len(self.globals)}"
        self.globals.append(f"{of} {name};")
        self.lines.append((of.lane if isinstance(of, Vector) else of).fill(name, values))
        return name

    def named(self, vector: Vector, depth: int) -> str:
        """A value that can be used twice."""
        value = self.value(vector, depth)
        self.lines.append(f"{vector} v{len(self.lines)} = {value};")
        return f"v{len(self.lines) - 1}"

    def constant(self, vector: Vector) -> str:
        some = [vector.lane.literal(vector.lane.edge(self.chance))
                for _ in range(self.chance.choice([1, 2, vector.count]))]
        return f"({vector}) {braces(self.chance.choices(some, k=vector.count))}"

    def operand(self, vector: Vector, depth: int) -> str:
        """The second operand, which may be a scalar."""
        kind = self.chance.randrange(5)
        if kind == 0:
            return self.variable(vector.lane)
        return self.constant(vector) if kind == 1 else self.value(vector, depth)

    def position(self, vector: Vector) -> str:
        if self.chance.random() < 0.6:
            return str(self.chance.randrange(vector.count))
        return f"{self.variable(Lane('u', 32))} % {vector.count}"

    def value(self, vector: Vector, depth: int) -> str:
        if depth <= 0:
            return self.variable(vector)
        makers = [self.arithmetic, self.blend, self.shuffle, self.shuffle, self.conversion,
                  self.conversion, self.cast, self.constructor, self.insertion, self.call]
        if not vector.lane.is_real:
            makers += [self.logic, self.complement, self.shift, self.shift, self.quotient,
                       self.comparison, self.comparison, self.comparison]
        return self.chance.choice(makers)(vector, depth - 1)

    def arithmetic(self, vector: Vector, depth: int) -> str:
        inner = vector if vector.lane.is_real else vector.unsigned
        sign = self.chance.choice("+-*/" if vector.lane.is_real else "+-*")
        minus = self.chance.choice(["", "", "-"])
        return (f"({vector}) ({minus}{self.value(inner, depth)} {sign} "
                f"{self.operand(inner, depth)})")

    def logic(self, vector: Vector, depth: int) -> str:
        return (f"({self.value(vector, depth)} {self.chance.choice('&|^')} "
                f"{self.operand(vector, depth)})")

    def complement(self, vector: Vector, depth: int) -> str:
        return f"~{self.value(vector, depth)}"

    def quotient(self, vector: Vector, depth: int) -> str:
        divisor = one_of(
            self.chance,
            lambda: str(self.chance.choice([1, 2, 3, 7, 16, 127])),
            lambda: f"(({self.variable(vector)} & 63) + 1)")
        return f"({self.value(vector, depth)} {self.chance.choice('/%')} {divisor})"

    def shift(self, vector: Vector, depth: int) -> str:
        sign, bits = self.chance.choice(["<<", ">>"]), vector.lane.bits
        inner = vector.unsigned if sign == "<<" else vector
        counts = [str(shift_count(self.chance, bits, bits)) for _ in range(vector.count)]
        count = one_of(
            self.chance,
            lambda: counts[0], lambda: f"({inner}) {braces(counts)}",
            lambda: f"({self.variable(inner.lane)} & {bits - 1})",
            lambda: f"({self.variable(inner)} & {bits - 1})")
        return f"({vector}) ({self.value(inner, depth)} {sign} {count})"

    def comparison(self, vector: Vector, depth: int) -> str:
        compared = self.chance.choice([each for each in VECTORS
                                       if each.unsigned == vector.unsigned])
        return (f"{self.chance.choice(['', '~'])}({vector}) ({self.value(compared, depth)} "
                f"{self.chance.choice(COMPARISONS)} {self.operand(compared, depth)})")

    def blend(self, vector: Vector, depth: int) -> str:
        bits = vector.unsigned
        mask = self.comparison(bits, 0)
        return (f"({vector}) (({mask} & ({bits}) {self.value(vector, depth)}) "
                f"| (~{mask} & ({bits}) {self.variable(vector)}))")

    def shuffle(self, vector: Vector, depth: int) -> str:
        # GCC 11 has no __builtin_shufflevector.
        kind = self.chance.randrange(0 if gcc_major() >= 12 else 1, 5)
        source = vector if kind else self.chance.choice(
            [each for each in VECTORS if each.lane == vector.lane])
        inputs = [self.value(source, depth)]
        if kind == 0 or self.chance.random() < 0.5:
            inputs.append(self.constant(source) if self.chance.random() < 0.5
                          else self.variable(source))
        total = len(inputs) * source.count
        start, step = self.chance.randrange(total), self.chance.choice([0, 1, 2, -1])
        order = [str(each % total) for each in self.chance.choice([
            [start + step * at for at in range(vector.count)],
            [at // 2 + at % 2 * source.count for at in range(vector.count)],
            self.chance.choices(range(total), k=vector.count)])]
        if kind == 0:
            return f"__builtin_shufflevector ({', '.join(inputs + order)})"
        mask = (self.variable(vector.unsigned) if kind == 1
                else f"({vector.unsigned}) {braces(order)}")
        return f"__builtin_shuffle ({', '.join(inputs)}, {mask})"

    def conversion(self, vector: Vector, depth: int) -> str:
        source = self.chance.choice([each for each in VECTORS if each.count == vector.count])
        if source.lane.is_real and not vector.lane.is_real:
            value = self.variable(source, self.chance.choice(
                [each for each in REAL_RANGES if vector.lane.holds(each)][-2:]))
        else:
            value = self.value(source, depth)
        return f"__builtin_convertvector ({value}, {vector})"

    def cast(self, vector: Vector, depth: int) -> str:
        """The bits of a computed NaN are not fixed, so only a stored real is cast."""
        source = self.chance.choice([each for each in VECTORS if each.size == vector.size])
        value = self.value(source, 0 if source.lane.is_real else depth)
        through = "(u64) " * (vector.size == 8 and self.chance.random() < 0.5)
        return f"({vector}) {through}{value}"

    def constructor(self, vector: Vector, depth: int) -> str:
        source = self.named(vector, depth)
        some = [self.variable(vector.lane), "0", f"{source}[{self.position(vector)}]"]
        items = [self.chance.choice([*some, f"{source}[{at}]"]) for at in range(vector.count)]
        return f"({vector}) {braces(items[:self.chance.choice([1, 3, 64, 64])])}"

    def insertion(self, vector: Vector, depth: int) -> str:
        target = self.named(vector, depth)
        self.lines.append(f"{target}[{self.position(vector)}] = {self.variable(vector.lane)};")
        return target

    def call(self, vector: Vector, depth: int) -> str:
        name = f"{self.name}_{len(self.globals)}"
        self.globals.append(f"OPAQUE {vector} {name} (int n, {vector} a, {vector} b) "
                            "{ return n ? a : b; }")
        return (f"{name} ({self.variable(Lane('u', 1))}, {self.value(vector, depth)}, "
                f"{self.constant(vector)})")


def write_vectors(chance: Random, name: str) -> str:
    vector = chance.choice(VECTORS)
    expressions = Expressions(chance, name)
    # GCC splits many operations into one for each lane, which takes it long.
    depth = 1 if vector.count >= 32 else chance.choice([1, 2, 2] + [3] * (vector.count <= 4))
    value = expressions.value(vector, depth)
    return "\n".join([*expressions.globals, f"{vector} {name}_result;",
                      f"OPAQUE void {name} (void)",
                      block([*expressions.lines, f"{name}_result = {value};",
                             vector.lane.note(f"{name}_result")]), ""])
