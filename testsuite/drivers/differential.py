"""Compare a generator's random C programs with their native builds.

A program is a row of independent functions.  Each is called some number of
times, and then its name is printed with a hash of all that it has noted.  The
native build is at -O0, so that it has none of GCC's optimiser's faults."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

from harness import (COMPILER, RUNNER, Result, add_level_option, failure,
                     make_parser, run, run_suite)

RUN_SECONDS = 20
# Each flag, and the share of the programs that get it.
VARIANTS = {"-flto": 0.2, "-mno-simd128": 0.1}

PRELUDE = """\
int printf (const char *, ...), fflush (void *);
#define OPAQUE __attribute__ ((noipa))
#define HELPER __attribute__ ((noipa, optimize (0))) static
#define COUNT(array) (sizeof (array) / sizeof (array)[0])

static unsigned long long state, hash;
HELPER unsigned long long roll (void)
{
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 32;
}
HELPER void *hide (const void *pointer) { return (void *) pointer; }
HELPER void note (unsigned long long value)
{
#ifdef SHOW
  printf ("%llx ", value);
#endif
  hash = (hash ^ hash >> 29 ^ value) * 1099511628211 + 1;
}
HELPER void note_bytes (const void *bytes, int size)
{
  for (int i = 0; i < size; i++)
    note (((const unsigned char *) bytes)[i]);
}
HELPER void try_function (const char *name, void (*function) (void), int calls)
{
  state = hash = 1;
  while (calls--)
    function ();
  printf ("%s %llx\\n", name, hash);
  fflush (0);
}
"""

# Given a name, it defines `void NAME (void)`.  Its other globals start with NAME.
Writer = Callable[[Random, str], str]
Made = TypeVar("Made")


@dataclass(frozen=True)
class Generator:
    suite: str
    prelude: str
    kinds: Sequence[tuple[str, Writer]]  # One for each function of a program.
    calls: int
    levels: Sequence[str]  # The seeds take these in turn.

    def program(self, seed: int, only: str | None) -> str:
        writers = {f"{kind}{number}": writer
                   for number, (kind, writer) in enumerate(self.kinds)}
        names = [only] if only else list(writers)
        return "\n".join([
            PRELUDE, self.prelude,
            *(writers[name](Random(f"{seed} {name}"), name) for name in names),
            "int main (void)\n{",
            *(f'  try_function ("{name}", {name}, {self.calls});' for name in names),
            "}\n"])


def one_of(chance: Random, *makers: Callable[[], Made]) -> Made:
    """Call just one, since the others would declare variables too."""
    return chance.choice(makers)()


def block(lines: Sequence[str]) -> str:
    return "{\n  " + "\n".join(lines).replace("\n", "\n  ") + "\n}"


def compare(name: str, source: str, flags: Sequence[str], folder: Path) -> Result:
    (folder / "a.c").write_text(source)
    for command in (["gcc", "-w", "a.c", "-o", "native"], ["./native"]):
        if not (native := run(command, folder)).succeeded:
            return failure(name, "native", native)
    built = run([*COMPILER, "-w", *flags, "a.c"], folder)
    if not built.succeeded:
        return failure(name, "compile", built)
    ran = run([*RUNNER, "a.out"], folder, RUN_SECONDS)

    expected, found = native.output.splitlines(), ran.output.splitlines()
    wrong = [theirs.split()[-2] for theirs, ours in zip(expected, found) if theirs != ours]
    faults = [f"wrong result in {', '.join(wrong)}"] if wrong else []
    if not ran.succeeded or len(found) != len(expected):
        unfinished = (line.split()[-2] for line in expected[len(found):])
        faults.append(f"stopped in {next(unfinished, 'main')}: {ran.complaint}")
    if faults:
        return Result("FAIL", name, "; ".join(faults), f"$ {built.command}\n{ran.errors}")
    return Result("PASS", name)


def main(generator: Generator, description: str | None) -> int:
    parser = make_parser(description)
    add_level_option(parser, "one that the seed picks")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--only", metavar="FUNCTION", help="leave out the others")
    parser.add_argument("--print", action="store_true",
                        help="only print the first seed's program; built with -DSHOW, "
                             "it prints each value that it hashes")
    options = parser.parse_args()
    if options.print:
        print(generator.program(options.seed, options.only))
        return 0
    levels = options.levels or generator.levels

    def test(seed: int, folder: Path) -> list[Result]:
        chance = Random(seed)
        way = [*levels[seed % len(levels)].split(),
               *(flag for flag, share in VARIANTS.items() if chance.random() < share)]
        return [compare(f"{generator.suite} seed {seed} {' '.join(way)}",
                        generator.program(seed, options.only),
                        [*way, *options.flags], folder)]

    seeds = range(options.seed, options.seed + options.count)
    return run_suite(generator.suite, test, seeds, options.jobs)
