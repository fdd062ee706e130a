"""Random sources for links.py, which define and use the same few names.

A function says which source it is from, and a variable starts with its source's
number, so the output shows which definition of each name the link chose."""

import random
from dataclasses import dataclass
from enum import Enum, auto

FUNCTIONS = [f"f{number}" for number in range(9)]
ARRAYS = [f"a{number}" for number in range(5)]
POINTERS = [f"p{number}" for number in range(2)]
NAMES = FUNCTIONS + ARRAYS + POINTERS
SECTIONS = ["s0", "s1"]

# A strong array has these, so that it is fit to replace any common one.
LENGTH, ALIGNMENT = 8, 64


class Binding(Enum):
    STRONG = auto()
    WEAK = auto()
    COMMON = auto()
    COMDAT = auto()
    LOCAL = auto()
    UNDEFINED = auto()
    WEAK_UNDEFINED = auto()


REFERENCES = (Binding.UNDEFINED, Binding.WEAK_UNDEFINED)
WORDS = {Binding.WEAK: "WEAK ", Binding.COMDAT: "inline ", Binding.LOCAL: "static ",
         Binding.UNDEFINED: "extern ", Binding.WEAK_UNDEFINED: "extern WEAK "}
HEAD = """\
#define WEAK __attribute__ ((weak))
#define HIDDEN __attribute__ ((visibility ("hidden")))
#define APART __attribute__ ((noipa))
typedef void (*hook) (void);
void say (const char *, unsigned);"""


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    # The global names that it defines, or may: an unused comdat is left out.
    defines: frozenset[str]


class Writer:
    def __init__(self, chance: random.Random, number: int, is_cxx: bool,
                 definitions: dict[str, Binding]) -> None:
        self.chance, self.number, self.is_cxx = chance, number, is_cxx
        self.bindings = {name: definitions.get(name)
                         or chance.choices(REFERENCES, [3, 1])[0] for name in NAMES}
        self.shapes = {name: (chance.randint(1, LENGTH), chance.choice([4, 16, ALIGNMENT]))
                       if self.bindings[name] == Binding.COMMON else (LENGTH, ALIGNMENT)
                       for name in ARRAYS}

    def specifiers(self, name: str) -> str:
        binding = self.bindings[name]
        is_hidden = binding != Binding.LOCAL and self.chance.random() < 0.15
        return WORDS.get(binding, "") + "HIDDEN " * is_hidden

    def variable(self, name: str) -> str:
        binding = self.bindings[name]
        if name in POINTERS:
            text, value = f"volatile hook {name}", self.chance.choice(FUNCTIONS)
        elif binding in REFERENCES:
            text, value = f"volatile int {name}[]", ""
        elif binding in (Binding.WEAK, Binding.COMDAT):
            text, value = f"volatile int {name}[1]", f"{{ {100 * self.number} }}"
        else:
            length, alignment = self.shapes[name]
            text = f"volatile int {name}[{length}] __attribute__ ((aligned ({alignment})))"
            value = f"{{ {100 * self.number * self.chance.choice([0, 1, 1, 1])} }}"
        has_value = binding not in (Binding.COMMON, *REFERENCES)
        return f"{self.specifiers(name)}{text}{f' = {value}' * has_value};"

    def use(self, name: str) -> str:
        if name in SECTIONS:
            return (f'say ("{name} has", __stop_{name} - __start_{name}); '
                    f"for (struct entry *e = __start_{name}; e < __stop_{name}; e++) "
                    f'say ("entry", e->number);')
        if name in FUNCTIONS:
            text = f"{name} ();"
        elif name in POINTERS:
            text = f'if ({name}) {name} (); else say ("null {name}", 0);'
        else:
            text = f'say ("{name}", {name}[0]++);'
        if self.bindings[name] == Binding.COMMON and name in ARRAYS:
            length, alignment = self.shapes[name]
            text += (f' say ("end of {name}", {name}[{length - 1}]++);'
                     f" {{ volatile unsigned long at = (unsigned long) {name};"
                     f' say ("misaligned by", at % {alignment}); }}')
        if self.bindings[name] == Binding.WEAK_UNDEFINED:
            return f'if (&{name}) {{ {text} }} else say ("no {name}", 0);'
        return text

    def body(self, label: str, uses: int) -> str:
        """Only the first call goes on to others, so cycles end."""
        names = self.chance.choices(NAMES + SECTIONS, [3] * len(NAMES) + [1, 1], k=uses)
        return "\n  ".join(["{", "static volatile int calls;",
                            f'say ("{label} of {self.number}, call", calls);',
                            "if (calls++) return;", *map(self.use, names)]) + "\n}"

    def section(self, name: str) -> list[str]:
        bound = f"extern {'WEAK ' * (self.chance.random() < 0.5)}struct entry"
        lines = [f"{bound} __start_{name}[], __stop_{name}[];"]
        if self.chance.random() < 0.4:
            # Only with `retain` is `used` a root for GNU ld too.
            storage, kept = self.chance.choice([("", ""), ("static ", "used, retain, ")])
            lines.append(f"{storage}struct entry {name}_{self.number} __attribute__"
                         f' (({kept}aligned (8), section ("{name}")))'
                         f" = {{ {self.number}, {self.chance.choice(['0', *FUNCTIONS])} }};")
        return lines

    def write(self, most_uses: int, has_main: bool) -> Source:
        lines = [HEAD, "struct entry { int number; hook function; };"]
        lines += [f"{self.specifiers(name)}void {name} (void);" for name in FUNCTIONS]
        lines += [self.variable(name) for name in ARRAYS + POINTERS]
        for name in SECTIONS:
            lines += self.section(name)
        for name in FUNCTIONS:
            # The copies of a comdat must need the same names, so they use none.
            uses = self.chance.randint(0, most_uses) * (self.bindings[name] != Binding.COMDAT)
            if self.bindings[name] not in REFERENCES:
                lines.append(f"APART void {name} (void)\n{self.body(name, uses)}")
        for kind in ("constructor", "destructor"):
            if self.chance.random() < 0.35:
                priority = self.chance.choice(["", "", " (200)", " (300)"])
                lines.append(f"__attribute__ (({kind}{priority})) static void {kind} (void)\n"
                             + self.body(kind, self.chance.randint(0, most_uses // 2)))
        if has_main:
            lines.append(f"APART static void start (void)\n{self.body('main', 5)}")
        if self.is_cxx:
            lines = ['extern "C" {', *lines, "}"]
        if has_main:
            lines.append("int main (void) { start (); return 0; }")
        return Source(f"{self.number}.{'cc' if self.is_cxx else 'c'}",
                      "\n".join(lines) + "\n",
                      frozenset(name for name, binding in self.bindings.items()
                                if binding not in (Binding.LOCAL, *REFERENCES)))


def random_source(chance: random.Random, number: int, has_main: bool) -> Source:
    is_cxx = chance.random() < 0.3

    def binding(name: str) -> Binding:
        special = (Binding.COMDAT if is_cxx else
                   Binding.WEAK if name in FUNCTIONS else Binding.COMMON)
        return chance.choices([Binding.STRONG, Binding.WEAK, Binding.LOCAL, special],
                              [2, 3, 1, 5])[0]

    definitions = {name: binding(name)
                   for name in chance.sample(NAMES, chance.randint(2, 5))}
    return Writer(chance, number, is_cxx, definitions).write(3, has_main)


def fallback_source(chance: random.Random, number: int) -> Source:
    """A weak definition of nearly every name, with which more links succeed."""
    definitions = dict.fromkeys(chance.sample(NAMES, len(NAMES) - 1), Binding.WEAK)
    return Writer(chance, number, False, definitions).write(0, False)
