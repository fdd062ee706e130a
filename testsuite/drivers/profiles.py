"""Run GCC's tests of gcov, or of profile feedback, through our board.

A test fails if its result differs from profile-failures.txt, either way."""

import re
import sys
from pathlib import Path

from board import BAD, SOURCE, run_harnesses, tool_options
from harness import (COMPILER, HOME, RESULTS, Result, has_cxx, make_parser,
                     run_suite, skip_suite)
from torture import read_expected_failures

HARNESSES = {"gcov": {"gcc": ["gcov.exp"], "g++": ["gcov.exp"]},
             "tree-prof": {"gcc": ["tree-prof.exp", "bprob.exp"],
                           "g++": ["tree-prof.exp", "bprob.exp"]}}

# These look at what x86's back end would have made, or need its counters.
NOT_APPLICABLE = re.compile(r"scan-rtl-dump|scan-assembler|-fauto-profile")

# A program with threads reserves its whole heap, and a deep stack for each.
MEMORY_LIMIT = 16 << 30


def judge(summary: str) -> list[Result]:
    """One result for each file, from all the harness's verdicts on it."""
    excuses = read_expected_failures("profile-failures.txt", SOURCE)
    tests: dict[str, list[tuple[str, str]]] = {}
    for verdict, test, detail in re.findall(
            r"^(PASS|X?FAIL|XPASS|UN[A-Z]+|ERROR): (\S+)(.*)", summary, re.MULTILINE):
        if not NOT_APPLICABLE.search(detail) and not test.endswith(".py"):
            tests.setdefault(test.rstrip(":,"), []).append((verdict, detail.strip()))

    results = []
    for test, verdicts in sorted(tests.items()):
        faults = [detail for verdict, detail in verdicts if verdict in BAD]
        excuse = excuses.get((test, ""))
        if faults and excuse and not any("internal compiler" in each for each in faults):
            results.append(Result("XFAIL", test, excuse))
        elif faults:
            results.append(Result("FAIL", test, faults[0]))
        elif all(verdict != "PASS" for verdict, _ in verdicts):
            results.append(Result("UNSUPPORTED", test, "its directives rule out this target"))
        else:
            results.append(Result("XPASS", test, excuse) if excuse else Result("PASS", test))
    return results


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", choices=HARNESSES)
    parser.add_argument("names", nargs="*", help="patterns for the tests, such as 'pr5*'")
    options = parser.parse_intermixed_args()
    if not (HOME / "libgcov.a").exists():
        return skip_suite(options.suite, "libgcov was not built")
    chosen = f"={' '.join(options.names)}" if options.names else ""

    def test(tool: str, folder: Path) -> list[Result]:
        [record] = run_harnesses(
            [f"DEJAGNU={HOME}/dejagnu/site.exp", "GXX_TESTSUITE_STDS=17"], tool,
            [f"--srcdir={SOURCE}", tool_options(" ".join([*COMPILER[1:], *options.flags])),
             "TORTURE_OPTIONS=-O2",
             *(harness + chosen for harness in HARNESSES[options.suite][tool])], folder, 1)
        (RESULTS / f"{options.suite}-{tool}.log").write_text(record.log)
        return judge(record.summary)

    return run_suite(options.suite, test, ["gcc", "g++"] if has_cxx() else ["gcc"],
                     options.jobs, memory=MEMORY_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
