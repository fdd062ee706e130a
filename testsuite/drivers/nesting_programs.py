"""Random C++ programs that nest try, catch, loops, goto, destructors and longjmp.

Each function prints a line: the seed, and a trace of its runs.  Its choices come
from a generator at run time, and it ends because they all turn false once its
fuel is spent.  A longjmp skips destructors, as it does natively."""

import random
from collections.abc import Iterable

FUNCTIONS = 3
DEPTH = 4
RUNS = 12

PRELUDE = """\
#include <setjmp.h>
extern "C" int printf (const char *, ...);
#define OPAQUE __attribute__ ((noipa))

static unsigned state, fuel;
OPAQUE static void note (unsigned event) noexcept { printf (" %u", event); }
OPAQUE static unsigned roll (unsigned sides) noexcept
{
  state = state * 1103515245 + 12345;
  return fuel ? (fuel--, (state >> 16) % sides) : 0;
}

struct Base { unsigned code; };
struct Derived : Base { ~Derived () { note (9000 + code); } };
struct Other {};
OPAQUE static unsigned risk (unsigned value)
{
  switch (roll (16))
    {
    case 1: throw (int) (value % 100);
    case 2: throw Base{ value % 100 };
    case 3: { Derived thrown; thrown.code = value % 100; throw thrown; }
    case 4: throw Other ();
    }
  return value * 3 + 1;
}

struct Noisy { unsigned id; ~Noisy () { note (id); } };
struct Catching
{
  unsigned id;
  ~Catching () { try { note (risk (id)); } catch (...) { note (id); } }
};

static struct Target *innermost;
struct Target
{
  jmp_buf buffer;
  Target *outer;
  Target () : outer (innermost) { innermost = this; }
  ~Target () { innermost = outer; }
};
OPAQUE static void leap ()
{
  Target *target = innermost;
  if (!target || roll (4) != 1)
    return;
  while (target->outer && roll (2))
    target = target->outer;
  innermost = target;
  longjmp (target->buffer, 1);
}

OPAQUE static void try_program (unsigned seed, unsigned (*entry) (unsigned))
{
  printf ("%u:", state = seed);
  for (unsigned run = 0; run < RUNS; run++)
    try { fuel = 60; note (entry (run) % 1000); }
    catch (...) { note (8000); }
  printf ("\\n");
}
""".replace("RUNS", str(RUNS))

CLAUSES = ["(int code) { value += code;", "(Derived &e) { value ^= e.code;",
           "(Base e) { value += 2 * e.code;", "(Other) {", "(...) {"]


class FunctionWriter:
    """Writes one function.  A scope is the list of its labels: a goto may go to
    any label of its own scope or an outer one, also into a loop."""

    def __init__(self, choices: random.Random, callees: list[str]) -> None:
        self.choices = choices
        self.callees = callees
        self.has_setjmp = choices.random() < 0.25
        self.events = 0
        self.gotos: list[list[list[str]]] = []

    def event(self) -> int:
        self.events += 1
        return self.events

    def block(self, depth: int, scopes: list[list[str]], in_handler: bool) -> str:
        return "\n".join(self.statement(depth, scopes, in_handler)
                         for _ in range(self.choices.randint(1, 3)))

    def simple(self, scopes: list[list[str]], in_handler: bool) -> str:
        match self.choices.randrange(12):
            case 0 | 1:
                scopes[-1].append(f"label{self.event()}")
                return f"{scopes[-1][-1]}: note ({self.events});"
            case 2 | 3:
                self.gotos.append(scopes)
                return f"if (roll (3) == 1) GOTO{len(self.gotos) - 1};"
            case 4 if self.callees:
                return f"value += {self.choices.choice(self.callees)} (value);"
            case 5:
                return "leap ();"
            case 6:
                leave = self.choices.choice(["return value", "throw Base{ 7 }"])
                return f"if (roll (6) == 1) {'throw' if in_handler else leave};"
            case 7:
                return f"note (value % 100); value += {self.event()};"
        return "value = risk (value);"

    def statement(self, depth: int, scopes: list[list[str]], in_handler: bool) -> str:
        def same() -> str:
            return self.block(depth - 1, scopes, in_handler)

        def inner(handling: bool = in_handler) -> str:
            return self.block(depth - 1, [*scopes, []], handling)

        if self.choices.randrange(DEPTH + 2) >= depth:
            return self.simple(scopes, in_handler)
        match self.choices.randrange(8):
            case 0:
                return f"if (roll (2)) {{ {same()} }} else {{ {same()} }}"
            case 1:
                leave = self.choices.choice(["break", "continue"])
                return (f"while (roll (3)) {{ {same()}\n"
                        f"if (roll (4) == 1) {leave}; {same()} }}")
            case 2:
                return f"do {{ {same()} }} while (roll (2));"
            case 3 | 4:
                kind = self.choices.choice(["Noisy", "Noisy", "Catching"])
                return f"{{ {kind} object{{ {self.event()} }}; {inner()} }}"
            case 5 if self.has_setjmp:
                return (f"{{ Target target; if (setjmp (target.buffer)) "
                        f"{{ note ({self.event()}); {inner()} }} "
                        f"else {{ {inner()} leap (); }} }}")
        picked = self.choices.sample(range(len(CLAUSES)), self.choices.randint(1, 2))
        return f"try {{ {inner()} }}" + "".join(
            f"\ncatch {CLAUSES[index]} note ({self.event()}); {inner(True)} }}"
            for index in sorted(picked))

    def write(self, name: str) -> str:
        body = self.block(DEPTH, [[]], False)
        for number, scopes in enumerate(self.gotos):
            labels = [label for scope in scopes for label in scope]
            body = body.replace(f"GOTO{number};",
                                f"goto {self.choices.choice(labels)};" if labels
                                else "value++;")
        # After a longjmp, only a volatile variable has a known value.
        qualifier = "volatile " if self.has_setjmp else ""
        attribute = self.choices.choice(["OPAQUE", "inline"])
        return (f"{attribute} static unsigned {name} ({qualifier}unsigned value)\n"
                f"{{\n{body}\nreturn value;\n}}\n")


def write_unit(seeds: Iterable[int]) -> str:
    """One source file that holds and runs the programs of all the seeds."""
    text, calls = PRELUDE, ""
    for seed in seeds:
        choices = random.Random(seed)
        names = [f"program{seed}_{number}" for number in range(FUNCTIONS)]
        for number, name in enumerate(names):
            text += FunctionWriter(choices, names[:number]).write(name)
        calls += "".join(f"  try_program ({seed}, {name});\n" for name in names)
    return f"{text}int main ()\n{{\n{calls}}}\n"
