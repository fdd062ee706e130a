"""Run GCC's c-torture tests, each with only its own options.

execute: the program must build and exit with 0.
compile: the compiler must give a valid object, or, if the test is listed,
refuse with a `sorry`.

A test fails if its result differs from torture-failures.txt, either way."""

import re
import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from harness import (COMPILER, GCC_SOURCE, RESULTS, RUNNER, TESTSUITE,
                     VALIDATOR, Finished, Result, add_level_option, failure,
                     make_parser, run, run_suite)
from plans import Plan, make_plans

TORTURE = GCC_SOURCE / "gcc/testsuite/gcc.c-torture"
RUN_SECONDS = 30
REFUSED = "refused: "
ROUTES = {"opt": ["wasmopt", "opt", "--verify"],
          "stripped": ["wasmopt", "opt", "--verify", "--strip"],
          "native": ["wasmopt", "native", "--verify", "--all-files"]}


@cache
def gcc_major() -> int:
    return int(run([*COMPILER, "-dumpversion"]).output.split(".")[0])


def old_dialect() -> list[str]:
    """Flags for tests in the C that GCC 12 accepted by default."""
    return ["-std=gnu17", "-fpermissive"] if gcc_major() >= 14 else []


def read_expected_failures(name: str = "torture-failures.txt",
                           root: Path = TORTURE) -> dict[tuple[str, str], str]:
    """The reason for each test under `root` and level; "" means all levels."""
    reasons = {}
    major = gcc_major()
    # Lines with no version are about GCC 12's tests, which later ones may rename.
    is_oldest = (GCC_SOURCE / "gcc/BASE-VER").read_text().startswith("12.")
    for line in (TESTSUITE / name).read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        entry = re.fullmatch(r"(\S+)((?: -O\w)*)(?: gcc-(\d+)(\+?))?: +(\S.*)", line)
        if not entry or (is_oldest and not entry[3] and not (root / entry[1]).exists()):
            sys.exit(f"{name}: not a test and a reason: {line}")
        first = int(entry[3] or major)
        if first == major or (entry[4] and first < major):
            for level in entry[2].split() or [""]:
                reasons[entry[1], level] = entry[5]
    return reasons


def run_through(route: str, name: str, expected: Finished, folder: Path) -> Result:
    """Check that test.wasm does by that route what it did under Node.js."""
    name = f"{name} through {route}"
    made = run([*ROUTES[route], "test.wasm", "-o", route], folder)
    if not made.succeeded:
        return failure(name, route, made)
    if route == "native":
        ran = run([folder / route], folder, RUN_SECONDS)
    elif (folder / route).stat().st_size > (folder / "test.wasm").stat().st_size:
        return Result("FAIL", name, "it grew")
    else:
        ran = run([*RUNNER, route], folder, RUN_SECONDS)
    if ran.status != expected.status:
        return failure(name, f"status {ran.status}, not {expected.status}", ran)
    if ran.output != expected.output:
        return Result("FAIL", name, "the output differs", ran.output[-4000:])
    return Result("PASS", name)


def execute(name: str, command: list[str], routes: list[str],
            folder: Path) -> list[Result]:
    """The result under Node.js, and then one for each route."""
    built = run([*command, "-lm", "-o", "test.wasm"], folder)
    if not built.succeeded:
        return [failure(name, "compile", built)]
    ran = run([*RUNNER, "test.wasm"], folder, RUN_SECONDS)
    return [Result("PASS", name) if ran.succeeded
            else failure(name, "run", replace(ran, command=built.command)),
            *(run_through(route, name, ran, folder) for route in routes)]


def compile_only(name: str, command: list[str], expects_error: bool,
                 folder: Path) -> Result:
    built = run([*command, "-c", "-o", "test.o"], folder)
    if built.succeeded:
        if expects_error:
            return Result("FAIL", name, "the expected error is missing")
        checked = run([*VALIDATOR, "test.o"], folder)
        if not checked.succeeded:
            return failure(name, "validate",
                           replace(checked, command=built.command))
        return Result("PASS", name)

    # After an error, GCC reports a crash as being "confused".
    if built.status == 1 and not re.search(
            "internal compiler error|confused by earlier", built.errors):
        if expects_error:
            return Result("PASS", name)
        if sorry := re.search("sorry, unimplemented: (.*)", built.errors):
            return Result("FAIL", name, REFUSED + sorry[1])
    return failure(name, "compile", built)


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O2")
    parser.add_argument("--compile", dest="suite", action="store_const",
                        const="compile", default="execute",
                        help="run the compile tests, not the execute tests")
    parser.add_argument("--through", dest="routes", action="append", default=[],
                        choices=ROUTES,
                        help="also run each module after wasmopt opt, opt --strip "
                             "or native, and compare; may be repeated")
    parser.add_argument("--failed", action="store_true",
                        help="run only the tests that failed last time")
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names, such as 'pr2*'")
    options = parser.parse_intermixed_args()
    expected_failures = read_expected_failures()
    suite = "-".join(["torture", options.suite, *options.routes])
    dialect = old_dialect()

    def test(plan: Plan, folder: Path) -> list[Result]:
        source, level = plan.source, plan.flags
        path = str(source.relative_to(TORTURE))
        name = f"{path} {level}"
        if plan.skip_reason:
            return [Result("UNSUPPORTED", name, plan.skip_reason)]

        # An object is wanted, even of a test that asks for text.
        command = [*COMPILER, "-w", *dialect, level,
                   *(word for word in plan.options if word != "-S"),
                   *options.flags, str(source)]
        others: list[Result] = []
        if options.suite == "execute":
            result, *others = execute(name, command, options.routes, folder)
        else:
            result = compile_only(name, command, plan.expects_error, folder)

        reason = (expected_failures.get((path, level))
                  or expected_failures.get((path, "")))
        # A list excuses a refusal, but never a crash or an invalid object.
        broken = (options.suite == "compile" and result.verdict == "FAIL"
                  and not result.reason.startswith(REFUSED))
        if reason and not broken:
            verdict = "XFAIL" if result.verdict == "FAIL" else "XPASS"
            result = replace(result, verdict=verdict, reason=reason)
        return [result, *others]

    jobs = [(source, level) for level in options.levels or ["-O2"]
            for source in sorted((TORTURE / options.suite).glob("*.c"))
            if any(fnmatchcase(source.stem, pattern.removesuffix(".c"))
                   for pattern in options.names)]
    if options.failed:
        last = (RESULTS / f"{suite}.sum").read_text()
        jobs = [(source, level) for source, level in jobs
                if f"\nFAIL: {options.suite}/{source.name} " in f"\n{last}"]
    return run_suite(suite, test, make_plans(jobs), options.jobs)


if __name__ == "__main__":
    sys.exit(main())
