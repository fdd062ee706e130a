"""Run GCC's tests of C++ exceptions: those in g++.dg/eh and g++.old-deja/g++.eh
that are programs to run.

A test fails if its result differs from exception-failures.txt, either way."""

import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from engines import STANDARD, find_engines
from harness import (CXX_COMPILER, GCC_SOURCE, RUNNER, TESTSUITE, Result,
                     add_level_option, failure, has_cxx, make_parser, run,
                     run_suite, skip_suite)
from plans import Plan, make_plans

TESTS = GCC_SOURCE / "gcc/testsuite"
FOLDERS = ["g++.dg/eh", "g++.old-deja/g++.eh"]
RUN_SECONDS = 30

# A test gets the first that it supports.  C++14 is the last that has exception
# specifications.
DIALECTS = ["-std=gnu++14", "-std=gnu++98"]


def read_expected_failures() -> dict[str, str]:
    reasons = {}
    for line in (TESTSUITE / "exception-failures.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            path, _, reason = line.partition(": ")
            if not reason or not (TESTS / path).exists():
                sys.exit(f"exception-failures.txt: not a test and a reason: {line}")
            reasons[path] = reason
    return reasons


def is_program(source: Path) -> bool:
    return "dg-do run" in source.read_text(encoding="latin-1")


def choose_plans(sources: list[Path], level: str) -> list[Plan]:
    plans = make_plans([(source, f"{dialect} {level}") for source in sources
                        for dialect in DIALECTS], "g++")
    return [second if first.skip_reason and not second.skip_reason else first
            for first, second in zip(plans[::2], plans[1::2])]


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O0 and -O2")
    parser.add_argument("--standard", action="store_true",
                        help="use the standard encoding, under Node.js 26")
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names, such as 'spec*'")
    options = parser.parse_intermixed_args()
    suite = "exceptions-standard" if options.standard else "exceptions"
    if not has_cxx():
        return skip_suite(suite, "C++ was not built")
    runner = find_engines().get("node") if options.standard else RUNNER
    if not runner:
        return skip_suite(suite, "micromamba is not installed")
    start = [*runner, "a.out"]
    expected_failures = read_expected_failures()

    def test(plan: Plan, folder: Path) -> list[Result]:
        dialect, level = plan.flags.split()
        path = str(plan.source.relative_to(TESTS))
        name = f"{path} {level}"
        if plan.skip_reason:
            return [Result("UNSUPPORTED", name, plan.skip_reason)]

        # The level comes last, so that each test does run at both.
        step, finished = "compile", run(
            [*CXX_COMPILER, "-w", dialect, *plan.options, level,
             *([STANDARD] if options.standard else []), *options.flags,
             plan.source, *plan.other_sources], folder)
        if finished.succeeded:
            step, finished = "run", replace(run(start, folder, RUN_SECONDS),
                                            command=finished.command)
        result = (Result("PASS", name) if finished.succeeded
                  else failure(name, step, finished))
        if reason := expected_failures.get(path):
            result = replace(result, reason=reason,
                             verdict="XPASS" if finished.succeeded else "XFAIL")
        return [result]

    sources = [source for folder in FOLDERS
               for source in sorted((TESTS / folder).glob("*.C"))
               if is_program(source)
               and any(fnmatchcase(source.stem, pattern) for pattern in options.names)]
    plans = [plan for level in options.levels or ["-O0", "-O2"]
             for plan in choose_plans(sources, level)]
    return run_suite(suite, test, plans, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
