"""Check `wasmopt opt --exceptions=` on random modules, and on what it must refuse.

Each random function nests blocks, tries and handlers, and folds the path that it
takes into a number that the module prints.  An even seed has only the legacy
encoding; an odd one mixes both.  Node.js runs the legacy encoding, and
`wasmopt run --native` the others."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import RUNNER, Result, failure, make_parser, run, run_suite
from module_bytes import (CODE, EXPORT, FUNCTION, GLOBAL, IMPORT, MEMORY, TAG, TYPE,
                          join_module, leb, sized, vector)

(UNREACHABLE, _, BLOCK, LOOP, IF, ELSE, TRY, CATCH, THROW, RETHROW, THROW_REF, END,
 BR, BR_IF, BR_TABLE, RETURN, CALL) = range(17)
DELEGATE, CATCH_ALL, DROP, TRY_TABLE, GET, SET = 0x18, 0x19, 0x1a, 0x1f, 0x20, 0x21
GLOBAL_GET, GLOBAL_SET, STORE, CONST, EQZ = 0x23, 0x24, 0x36, 0x41, 0x45
ADD, MUL, AND, XOR, SHR, ROTL, IS_NULL = 0x6a, 0x6c, 0x71, 0x73, 0x76, 0x77, 0xd1
I32, EXNREF, VOID = 0x7f, 0x69, 0x40
CLAUSE_REF, CLAUSE_ALL = 1, 2

# Tag N has type N, and so N values.
TYPES: list[tuple[list[int], list[int]]] = [
    ([], []), ([I32], []), ([I32, I32], []), ([], [I32]), ([I32], [I32]),
    ([I32] * 4, [I32]), ([], [EXNREF]), ([], [I32, EXNREF])]
TAGS = range(3)
WRITE, NOTE, ROLL, MAY_THROW, START, FIRST_RANDOM = range(6)
FUNCTIONS, CALLS, DEPTH = 40, 40, 6
Code = list[int]


def const(number: int) -> Code:
    return [CONST, *(leb(number) if number < 64 else
                     [number & 0x7f | 0x80, number >> 7])]


@dataclass(frozen=True)
class Label:
    """The kind is an opcode; THROW_REF stands for a block that takes an exnref."""

    kind: int
    values: int = 0


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.mixes = seed % 2 == 1

    def numbers(self, count: int) -> Code:
        return [byte for _ in range(count)
                for byte in const(self.random.randrange(8000))]

    def statements(self, labels: list[Label], held: int) -> Code:
        """LABELS start with the innermost, and HELD locals hold an exnref."""
        code: Code = []
        for _ in range(self.random.randint(1, 3)):
            code += [*self.numbers(1), CALL, NOTE]
            if len(labels) < DEPTH and self.random.random() < 0.6:
                code += self.construct(labels, held)
            else:
                code += [CALL, ROLL, EQZ, IF, VOID,
                         *self.leave([Label(IF), *labels], held), END]
            code += [CALL, MAY_THROW] * self.random.randrange(2)
        return code

    def leave(self, labels: list[Label], held: int) -> Code:
        tag = self.random.choice(TAGS)
        depth = self.random.choice([depth for depth, label in enumerate(labels)
                                    if label.kind != THROW_REF])
        values = self.numbers(labels[depth].values)
        return self.random.choice([
            [*self.numbers(tag), THROW, tag], [*values, BR, depth],
            [*values, CALL, ROLL, BR_TABLE, 1, depth, depth],
            *([RETHROW, depth] for depth, label in enumerate(labels)
              if label.kind == CATCH),
            *([GET, local, THROW_REF] for local in range(held))])

    def clauses(self, labels: list[Label]) -> bytes:
        choices = []
        for depth, label in enumerate(labels):
            kind = CLAUSE_REF if label.kind == THROW_REF else 0
            choices.append(bytes([kind, label.values, depth]))
            if not label.values:
                choices.append(bytes([kind | CLAUSE_ALL, depth]))
        return vector(self.random.choices(choices, k=self.random.randrange(4)))

    def landing(self, labels: list[Label], held: int) -> Code:
        values = self.random.randrange(2)
        labels = [Label(BLOCK), *labels]
        inside = [Label(THROW_REF, values), *labels]
        handler = self.random.choice([
            [THROW_REF],
            [DROP, *[CALL, NOTE] * values, *self.statements(labels, held)],
            [SET, held, *[CALL, NOTE] * values, *self.statements(labels, held + 1)]])
        return [BLOCK, VOID, BLOCK, TYPES.index(([], [I32] * values + [EXNREF])),
                TRY_TABLE, VOID, *self.clauses(inside),
                *self.statements([Label(TRY_TABLE), *inside], held), END,
                CALL, MAY_THROW, BR, 1, END, *handler, END]

    def construct(self, labels: list[Label], held: int) -> Code:
        kind = self.random.choice([BLOCK, LOOP, IF, TRY, TRY, TRY, DELEGATE, DELEGATE,
                                   *[TRY_TABLE, THROW_REF, THROW_REF] * self.mixes])
        if kind == THROW_REF:
            return self.landing(labels, held)
        params, results = self.random.randrange(2), self.random.randrange(2)

        def arm(kind: int, given: int) -> Code:
            if given == results and self.random.random() < 0.3:
                return []
            label = Label(kind, params if kind == LOOP else results)
            return [*[CALL, NOTE] * given, *self.statements([label, *labels], held),
                    *self.numbers(results)]

        code = [*self.numbers(params), *[CALL, ROLL] * (kind == IF),
                TRY if kind == DELEGATE else kind,
                TYPES.index(([I32] * params, [I32] * results)),
                *(self.clauses(labels) if kind == TRY_TABLE else b""),
                *arm(kind, params)]
        if kind == IF:
            code += [ELSE, *arm(IF, params)]
        if kind == TRY:
            for tag in self.random.choices(TAGS, k=self.random.randrange(3)):
                code += [CATCH, tag, *arm(CATCH, tag)]
            if self.random.random() < 0.3:
                code += [CATCH_ALL, *arm(CATCH, 0)]
        code += ([DELEGATE, self.random.randrange(len(labels))] if kind == DELEGATE
                 else [END])
        return code + [CALL, NOTE] * results

    def function(self) -> Code:
        return [*([1, DEPTH, EXNREF] if self.mixes else [0]),
                *self.statements([Label(BLOCK, 1)], 0), *self.numbers(1), END]


def start(count: int) -> Code:
    """Call each function many times, and then print a line of four letters."""
    code = [1, 1, I32]
    for number in range(count):
        code += [*const(CALLS), SET, 0, LOOP, VOID,
                 TRY, I32, CALL, FIRST_RANDOM + number, CATCH, 0, *const(0),
                 CATCH, 1, CATCH, 2, XOR, END, CALL, NOTE,
                 GET, 0, CONST, 0x7f, ADD, SET, 0, GET, 0, BR_IF, 0, END]
        for place in range(5):
            letter = [GLOBAL_GET, 0, *const(4 * place), SHR, *const(15), AND,
                      *const(ord("a")), ADD] if place < 4 else const(ord("\n"))
            code += [*const(16 + 5 * number + place), *letter, STORE, 0, 0]
    return [*code, *const(0), *const(16), STORE, 0, 0,
            *const(4), *const(5 * count), STORE, 0, 0,
            *const(1), *const(0), *const(1), *const(8), CALL, WRITE, DROP, END]


def make_module(functions: list[Code], has_exnref: bool) -> bytes:
    note = [0, GLOBAL_GET, 0, GET, 0, ADD, *const(7919), MUL, *const(13), ROTL,
            GLOBAL_SET, 0, END]
    roll = [0, *const(1), CALL, NOTE, GLOBAL_GET, 0, *const(3), AND, END]
    may_throw = [0, *(byte for tag in TAGS for byte in [
        CALL, ROLL, CALL, ROLL, ADD, EQZ, IF, VOID, *[GLOBAL_GET, 0] * tag,
        THROW, tag, END]), END]
    bodies = [note, roll, may_throw, start(len(functions)), *functions]
    return join_module([
        (TYPE, vector([b"\x60" + sized(bytes(params)) + sized(bytes(results))
                       for params, results in TYPES
                       if has_exnref or EXNREF not in results])),
        (IMPORT, vector([sized(b"wasi_snapshot_preview1") + sized(b"fd_write")
                         + bytes([0, 5])])),
        (FUNCTION, sized(bytes([1, 3, 0, 0, *[3] * len(functions)]))),
        (MEMORY, vector([bytes([0, 1])])),
        (TAG, vector([bytes([0, tag]) for tag in TAGS])),
        (GLOBAL, vector([bytes([I32, 1, *const(1), END])])),
        (EXPORT, vector([sized(b"memory") + bytes([2, 0]),
                         sized(b"_start") + bytes([0, START])])),
        (CODE, vector([sized(bytes(body)) for body in bodies]))])


def convert(source: str, encoding: str, result: str) -> list[str]:
    return ["wasmopt", "opt", "--skip=all", f"--exceptions={encoding}", source,
            "-o", result]


def check_random(seed: int, folder: Path) -> list[Result]:
    name, generator = f"seed {seed}", Generator(seed)
    (folder / "first").write_bytes(
        make_module([generator.function() for _ in range(FUNCTIONS)], generator.mixes))
    native = [*RUNNER, "--native"]
    expected = run([*(native if generator.mixes else RUNNER), "first"], folder)
    if not expected.succeeded or len(expected.output.split()) != FUNCTIONS:
        return [failure(name, "run", expected)]
    for source, encoding, result in [("first", "standard", "standard"),
                                     ("standard", "legacy", "back"),
                                     ("first", "legacy", "legacy")]:
        converted = run(convert(source, encoding, result), folder)
        if not converted.succeeded:
            return [failure(name, f"make {result}", converted)]
        found = run([*(native if encoding == "standard" else RUNNER), result], folder)
        if not found.succeeded:
            return [failure(name, f"run {result}", found)]
        if found.output != expected.output:
            return [Result("FAIL", name, f"{result} takes another path")]
    # Only a module without a legacy try is left as it is.
    run(convert("standard", "standard", "again"), folder)
    if (folder / "again").read_bytes() != (folder / "standard").read_bytes():
        return [Result("FAIL", name, "a legacy try is left")]
    return [Result("PASS", name)]


CAUGHT = [BLOCK, EXNREF, TRY_TABLE, VOID, 1, CLAUSE_ALL | CLAUSE_REF, 0,
          CALL, MAY_THROW, END, UNREACHABLE, END]
REFUSED = {
    "an exnref as an operand": [*CAUGHT, IS_NULL],
    "a throw_ref after its handler": [BLOCK, VOID, *CAUGHT, SET, 0, END,
                                      GET, 0, THROW_REF],
    "an exnref that an inner handler replaces": [
        *CAUGHT, SET, 0, CALL, ROLL, IF, VOID, *CAUGHT, SET, 0, END,
        GET, 0, THROW_REF]}


def check_refused(name: str, folder: Path) -> list[Result]:
    (folder / "first").write_bytes(
        make_module([[1, 1, EXNREF, *REFUSED[name], END]], has_exnref=True))
    done = run(convert("first", "legacy", "legacy"), folder)
    wanted = f"function {FIRST_RANDOM} cannot be converted to the legacy encoding: it uses"
    if done.status != 1 or wanted not in done.errors or (folder / "legacy").exists():
        return [failure(name, "refuse", done)]
    return [Result("PASS", name)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2)
    options = parser.parse_args()

    def test(job: int | str, folder: Path) -> list[Result]:
        return (check_random(job, folder) if isinstance(job, int)
                else check_refused(job, folder))

    jobs: list[int | str] = [*range(options.seed, options.seed + options.count),
                             *REFUSED]
    return run_suite("encodings", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
