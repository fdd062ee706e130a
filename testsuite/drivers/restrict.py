"""Compare random loops that inline functions with `restrict` with their native builds.

The arguments of one call point to separate parts of an array, so its promise
holds.  But those parts overlap what other calls and other rounds read and write."""

import itertools
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from differential import Generator, block, main, one_of

ROUNDS = 8
LENGTH = 40
PRELUDE = """\
HELPER void fill (unsigned char *array, int size)
{
  while (size--)
    *array++ = roll () % 2 * roll ();
}
"""
TYPES = ["unsigned", "unsigned", "unsigned", "unsigned short", "unsigned char",
         "unsigned long long"]


@dataclass(frozen=True)
class Index:
    """In round `i` it is `(i + phase) % period * step + offset`."""

    step: int
    offset: int
    period: int = LENGTH
    phase: int = 0

    def __str__(self) -> str:
        turn = f"(i + {self.phase})" + f" % {self.period}" * (self.period < LENGTH)
        return f"{turn} * {self.step} + {self.offset}"

    @property
    def values(self) -> list[int]:
        return [(i + self.phase) % self.period * self.step + self.offset
                for i in range(ROUNDS)]

    @property
    def following(self) -> "Index":
        """What this will be in the next round."""
        return replace(self, phase=self.phase + 1)


@dataclass(frozen=True)
class Helper:
    """A function that may touch `width` elements at each of its pointers."""

    name: str
    pointers: int
    width: int
    takes_struct: bool

    def call(self, pointers: list[str], number: str) -> str:
        listed = ", ".join(pointers)
        if self.takes_struct:
            listed = f"(struct {self.name}) {{ {listed} }}"
        return f"{self.name} ({listed}, {number})"


class Writer:
    def __init__(self, chance: Random, name: str) -> None:
        self.chance = chance
        self.name = name
        self.type = chance.choice(TYPES)
        self.width = chance.choice([1, 1, 1, 2, 3])
        self.globals: list[str] = []
        self.helpers: list[Helper] = []
        self.opening: list[str] = []
        self.parameters: list[str] = []
        self.arguments: list[str] = []

    def access(self, place: Callable[[], str], total: str) -> str:
        """A statement that reads or writes places, or branches on one."""
        number = self.chance.randrange(1, 9)
        return one_of(
            self.chance,
            lambda: f"{place()} = {place()} + {number};",
            lambda: f"{place()} = {place()} + {number};",
            lambda: f"{place()} += {place()};",
            lambda: f"{place()} = {self.chance.choice([total, '0', '1'])};",
            lambda: f"{total} = {total} * 3 + {place()};",
            lambda: f"{total} += {place()};",
            lambda: f"if ({self.test(place())})\n  {self.access(place, total)}")

    def test(self, value: str) -> str:
        return self.chance.choice([value, f"!{value}", f"{value} & 1", f"{value} > 1"])

    def add_helper(self) -> None:
        chance = self.chance
        helper = Helper(f"{self.name}_{len(self.globals)}", chance.choice([2, 2, 2, 3]),
                        self.width, chance.random() < 0.1)
        names = list("pqr"[:helper.pointers])
        declared = [f"{self.type} *{'restrict ' * (chance.random() < 0.9)}{name}"
                    for name in names]
        if helper.takes_struct:
            self.globals.append(f"struct {helper.name} {{ {'; '.join(declared)}; }};")
            declared, names = [f"struct {helper.name} s"], [f"s.{name}" for name in names]
        turns = itertools.cycle(names)

        def statement() -> str:
            inner = [each for each in self.helpers if each.pointers <= helper.pointers]
            if inner and chance.random() < 0.3:
                callee = chance.choice(inner)
                return f"n += {callee.call(chance.sample(names, callee.pointers), 'n')};"
            if helper.width > 1 and chance.random() < 0.4:
                return (f"for (int k = 0; k < {helper.width}; k++)\n  "
                        + self.access(lambda: f"{next(turns)}[k]", "n"))
            return self.access(lambda: f"{next(turns)}[{chance.randrange(helper.width)}]", "n")

        inline = chance.choice(["inline", "inline __attribute__ ((always_inline))"])
        body = [statement() for _ in range(chance.choice([1, 1, 2, 2, 3, 4]))]
        self.globals.append(f"static {inline} unsigned {helper.name} "
                            f"({', '.join(declared)}, unsigned n)\n"
                            + block([*body, "return n;"]))
        self.helpers.append(helper)

    def index(self) -> Index:
        width = self.width
        offset = self.chance.choice([0, 0, 1, 1, 2, 3]) * width
        return self.chance.choice(
            [Index(1, offset), Index(width, offset), Index(0, offset)] * 3
            + [Index(-1, ROUNDS + offset), Index(width, 0, 2, self.chance.randrange(2))])

    def hidden(self, index: Index) -> str:
        """The same values, where the compiler cannot see them."""
        name = f"t{len(self.parameters)}"
        if self.chance.random() < 0.3:
            self.parameters.append(f"int {name}")
            self.arguments.append("0")
            return f"{index} + {name}"
        element = self.chance.choice(["int", "short"])
        self.parameters.append(f"const {element} *{name}")
        self.arguments.append(f"({element}[]) {{ {', '.join(map(str, index.values))} }}")
        return f"{name}[i]"

    def are_separate(self, indexes: list[Index]) -> bool:
        return all(abs(one - other) >= self.width
                   for first, second in itertools.combinations(indexes, 2)
                   for one, other in zip(first.values, second.values))

    def call_at(self, helper: Helper, indexes: list[str]) -> str:
        call = helper.call([f"&x[{each}]" for each in indexes],
                           self.chance.choice(["seen", "i", "1"]))
        return f"seen += {call};" if self.chance.random() < 0.6 else f"{call};"

    def call(self) -> str:
        helper = self.chance.choice(self.helpers)
        while not self.are_separate(indexes := [self.index() for _ in range(helper.pointers)]):
            pass
        return self.call_at(helper, [self.hidden(each) if self.chance.random() < 0.4
                                     else str(each) for each in indexes])

    def relay(self) -> str:
        """A call that is secretly given the next round's element.  The caller reads
        that beforehand, so an old value is at hand when that round comes."""
        helper = self.chance.choice(self.helpers)
        shown = Index(self.width, 0)
        self.opening += [f"seen += x[{at}];" for at in range(self.width)]
        indexes = [str(shown), self.hidden(shown.following)]
        indexes += [str(LENGTH)] * (helper.pointers - 2)
        self.chance.shuffle(indexes)
        return "\n".join([*(f"seen += x[{shown.following} + {at}];" for at in range(self.width)),
                          self.call_at(helper, indexes)])

    def swapping_call(self) -> str:
        """A call whose pointers change places after it."""
        helper = self.chance.choice(self.helpers)
        pointers = self.chance.sample("abc", helper.pointers)
        one, other = self.chance.sample("abc", 2)
        return (f"seen += {helper.call(pointers, 'seen')};\n"
                f"{{ {self.type} *was = {one}; {one} = {other}; {other} = was; }}")

    def direct(self) -> str:
        return self.access(lambda: f"x[{self.index()}]", "seen")

    def peek(self) -> str:
        return f"seen += x[{self.index()}];"

    def statements(self, calls: int, others: int) -> list[str]:
        makers = [*self.chance.choices([self.call, self.relay, self.swapping_call],
                                       [3, 3, 1], k=calls),
                  *self.chance.choices([self.direct, self.peek], k=others)]
        self.chance.shuffle(makers)
        return [f"if ({self.test('seen')})\n{block([make()])}"
                if self.chance.random() < 0.1 else make() for make in makers]

    def loop(self) -> str:
        chance = self.chance
        body = block(self.statements(chance.choice([1, 1, 1, 2]), chance.choice([0, 0, 1, 2])))
        rounds = chance.choice(["n"] * 5 + ["2", "3", str(ROUNDS)])
        loop = chance.choice(
            [f"for (i = 0; i < {rounds}; i++)\n{body}"] * 6
            + [f"#pragma GCC unroll 2\nfor (i = 0; i < {rounds}; i++)\n{body}",
               f"for (i = {rounds} - 1; i >= 0; i--)\n{body}",
               f"i = 0;\ndo\n{body}\nwhile (++i < {rounds} && seen % 16);"])
        if chance.random() < 0.15:
            return f"for (int j = 0; j < {chance.choice(['n', '2'])}; j++)\n{block([loop])}"
        return loop

    def function(self) -> str:
        chance, name = self.chance, self.name
        for _ in range(chance.choice([1, 1, 2])):
            self.add_helper()
        steps = [*self.statements(chance.random() < 0.1, chance.random() < 0.3), self.loop(),
                 f"i = n % {ROUNDS};",
                 *self.statements(chance.random() < 0.2, chance.randrange(2))]
        body = [f"{self.type} *a = x, *b = x + apart, *c = b + apart;", "int i = 0;",
                "unsigned seen = 0;", *self.opening, *steps, "return seen;"]
        parameters = [f"{self.type} *{'restrict ' * (chance.random() < 0.2)}x", "int n",
                      "int apart", *self.parameters]
        arguments = ["x", f"roll () % {ROUNDS + 1}", str(self.width), *self.arguments]
        return "\n".join([
            *self.globals, f"OPAQUE unsigned {name}_loop ({', '.join(parameters)})",
            block(body), f"HELPER void {name} (void)",
            block([f"{self.type} x[{LENGTH + self.width}];", "fill ((void *) x, sizeof x);",
                   f"note ({name}_loop ({', '.join(arguments)}));",
                   "note_bytes (x, sizeof x);"]), ""])


GENERATOR = Generator(
    "restrict", PRELUDE,
    kinds=[("walk", lambda chance, name: Writer(chance, name).function())] * 10,
    calls=12, levels=["-O2", "-O3", "-O2", "-Os", "-O1", "-O2", "-O3"])

if __name__ == "__main__":
    sys.exit(main(GENERATOR, __doc__))
