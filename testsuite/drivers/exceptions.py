"""Run GCC's tests of C++ exceptions: those in g++.dg/eh and g++.old-deja/g++.eh
that are programs to run.

A test fails if its result differs from exception-failures.txt, either way."""

import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from directives import read_directives
from engines import STANDARD, find_engines
from harness import (CXX_COMPILER, GCC_SOURCE, RUNNER, TESTSUITE, Result,
                     add_level_option, failure, has_cxx, make_parser, run,
                     run_suite, skip_suite)

TESTS = GCC_SOURCE / "gcc/testsuite"
FOLDERS = ["g++.dg/eh", "g++.old-deja/g++.eh"]
RUN_SECONDS = 30

# The last dialect that has exception specifications.  directives.py reads
# selectors to match.
DIALECT = "-std=gnu++14"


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

    def test(job: tuple[Path, str], folder: Path) -> list[Result]:
        source, level = job
        path = str(source.relative_to(TESTS))
        name = f"{path} {level}"
        directives = read_directives(source, level)
        is_cxx98 = directives.skip_reason == "only for target ! c++11"
        if directives.skip_reason and not is_cxx98:
            return [Result("UNSUPPORTED", name, directives.skip_reason)]

        # The level comes last, so that each test does run at both.
        step, finished = "compile", run(
            [*CXX_COMPILER, "-w", "-std=gnu++98" if is_cxx98 else DIALECT,
             *directives.options, level,
             *([STANDARD] if options.standard else []), *options.flags, source,
             *directives.sources], folder)
        if finished.succeeded:
            step, finished = "run", replace(run(start, folder, RUN_SECONDS),
                                            command=finished.command)
        result = (Result("PASS", name) if finished.succeeded
                  else failure(name, step, finished))
        if reason := expected_failures.get(path):
            result = replace(result, reason=reason,
                             verdict="XPASS" if finished.succeeded else "XFAIL")
        return [result]

    jobs = [(source, level) for level in options.levels or ["-O0", "-O2"]
            for folder in FOLDERS for source in sorted((TESTS / folder).glob("*.C"))
            if is_program(source)
            and any(fnmatchcase(source.stem, pattern) for pattern in options.names)]
    return run_suite(suite, test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
