"""Build projects that know nothing of wasmopt, and run their own tests:

  ./configure --host=wasm32-wasi CC='wasm32-wasi-gcc -mrunnable'
  make && make check

Each is built afresh in projects/NAME, which stays for its logs.  The tests that
must fail are in testsuite/project-failures.txt."""

import re
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import (GCC_SOURCE, TESTSUITE, Command, Result, failure,
                     make_parser, run, run_suite)

BUILDS = Path("projects").absolute()
STEP_SECONDS = 7200
RUNNABLE = "CC=wasm32-wasi-gcc -mrunnable"

# Of the tests that run, whatever the list of failures excuses.
LEAST_PASSING = 0.9

LIBIBERTY_TESTS = ["cplus-dem", "d-demangle", "rust-demangle", "expandargv",
                   "strtol", "pexecute"]


def check_libiberty(build: Path, make: Command) -> Iterator[Result]:
    for name in LIBIBERTY_TESTS:
        finished = run([*make, "-C", "testsuite", f"check-{name}"],
                       build, STEP_SECONDS)
        yield (Result("PASS", name) if finished.succeeded
               else failure(name, "make check", finished))


def check_gnulib(build: Path, make: Command) -> Iterator[Result]:
    finished = run([*make, "check"], build, STEP_SECONDS)
    folder = build / "gltests"
    if not (folder / "test-suite.log").exists():
        yield failure("make check", "make check", finished)
    for verdict, name in re.findall(r"^(PASS|FAIL|SKIP|ERROR): (\S+)$",
                                    finished.output, re.MULTILINE):
        log = (folder / f"{name}.log").read_text(errors="replace")
        if verdict == "PASS":
            yield Result("PASS", name)
        else:
            yield Result("UNSUPPORTED" if verdict == "SKIP" else "FAIL", name,
                         log.partition("\n")[0], log)


@dataclass(frozen=True)
class Project:
    source: Path
    check: Callable[[Path, Command], Iterator[Result]]
    least_passing: float = 0


PROJECTS = {
    "libiberty": Project(GCC_SOURCE / "libiberty", check_libiberty),
    "gnulib": Project(Path("gnulib-source").absolute(), check_gnulib,
                      LEAST_PASSING),
}


def read_expected_failures() -> dict[str, str]:
    text = (TESTSUITE / "project-failures.txt").read_text()
    return dict(re.findall(r"^([^#\s]+): (.+)$", text, re.MULTILINE))


def judge(project: str, result: Result, expected: dict[str, str]) -> Result:
    name = f"{project}/{result.name}"
    verdict = result.verdict
    if name in expected and verdict in ("PASS", "FAIL"):
        return Result(f"X{verdict}", name, expected[name])
    return Result(verdict, name, result.reason,
                  result.log if verdict == "FAIL" else "")


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("project", choices=PROJECTS)
    parser.add_argument("--reuse", action="store_true",
                        help="go on from the last build, without configuring")
    options = parser.parse_args()
    project = PROJECTS[options.project]
    build = BUILDS / options.project
    make = ["make", f"-j{options.jobs}"]
    flags = [f"CFLAGS=-g -O2 {' '.join(options.flags)}"] if options.flags else []
    steps: list[tuple[str, Command]] = [("make", make)]
    if not options.reuse:
        shutil.rmtree(build, ignore_errors=True)
        build.mkdir(parents=True)
        # The cache lets gnulib's second configure reuse the first's answers.
        steps.insert(0, ("configure", [project.source / "configure", "-C",
                                       "--host=wasm32-wasi", RUNNABLE, *flags]))

    def test(name: str, _: Path) -> list[Result]:
        for step, command in steps:
            if not (finished := run(command, build, STEP_SECONDS)).succeeded:
                return [failure(name, step, finished)]
        results = list(project.check(build, make))
        ran = [each.verdict for each in results if each.verdict != "UNSUPPORTED"]
        if ran.count("PASS") < max(project.least_passing * len(ran), 1):
            results.append(Result("FAIL", "share", "too few of the tests pass"))
        expected = read_expected_failures()
        return [judge(name, result, expected) for result in results]

    return run_suite(options.project, test, [options.project], 1)


if __name__ == "__main__":
    sys.exit(main())
