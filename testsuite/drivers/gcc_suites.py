"""Run the programs of one of GCC's suites through our board.

Each is built once, by GCC's own harness.  A test fails if its result differs
from SUITE-failures.txt, either way."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from board import run_harnesses, tool_options
from harness import (COMPILER, GCC_SOURCE, RESULTS, TESTSUITE,
                     Result, has_cxx, has_fortran, make_parser, run, run_suite,
                     skip_suite)
from torture import read_expected_failures

AT_RUN_TIME = "at run time, "
TIMED = "timed, "


@dataclass(frozen=True)
class Suite:
    tool: str
    root: Path
    harnesses: str
    every: int = 1
    levels: str = "-O2 -O0 -Os"
    patterns: str = "*"


@dataclass(frozen=True)
class Setting:
    flags: str
    every: int
    overrides: bool


SUITES = {
    "gcc-dg": Suite(
        "gcc", GCC_SOURCE / "gcc/testsuite",
        "atomic charset compat cpp debug dg dg-torture graphite ipa lto special "
        "sso stackalign tls trad tree-ssa weak"),
    "g++-dg": Suite(
        "g++", GCC_SOURCE / "gcc/testsuite",
        "compat coro-torture coroutines debug dg dg-torture ecos graphite lto "
        "stackalign tls"),
    "gfortran-dg": Suite(
        "gfortran", GCC_SOURCE / "gcc/testsuite",
        "c-interop caf dg execute graphite ieee lto", levels="-O2 -O0 -O3"),
    "gcc-sanitizers": Suite("gcc", GCC_SOURCE / "gcc/testsuite", "asan ubsan"),
    "g++-sanitizers": Suite("g++", GCC_SOURCE / "gcc/testsuite", "asan ubsan"),
    "libstdc++": Suite(
        "libstdc++", GCC_SOURCE / "libstdc++-v3/testsuite", "conformance", 3),
    "libstdc++-threads": Suite(
        "libstdc++", GCC_SOURCE / "libstdc++-v3/testsuite", "conformance",
        levels="-O2", patterns="29_atomics/* 30_threads/*"),
    "libgomp-c": Suite("gcc", GCC_SOURCE / "gcc/testsuite", "libgomp"),
    "libgomp-c++": Suite("g++", GCC_SOURCE / "gcc/testsuite", "libgomp"),
    "libgomp-fortran": Suite("gfortran", GCC_SOURCE / "gcc/testsuite", "libgomp",
                             levels="-O2"),
}

# Most tests name a level, so a sample would repeat -O2 unless it overrode that.
SETTINGS = {"-O2": Setting("-O2", 1, False),
            "-O0": Setting("-O0", 5, True),
            "-O3": Setting("-O3", 5, True),
            "-Os": Setting("-Os -flto", 5, True)}


def judge(name: str, log: str, excuse: str | None) -> Result:
    """One test's result, from its part of the harness's log."""
    def find(pattern: str) -> str:
        found = re.search(pattern, log, re.MULTILINE)
        return found[0].strip()[-200:] if found else ""

    execution = r".* (execution test|execution,|output pattern test|execute\b)"
    if crash := find(r"internal compiler error.*|confused by earlier.*|^ERROR: (?!Address).*"):
        return Result("FAIL", name, crash, log)
    if find(rf"^FAIL: {execution}"):
        result = Result("FAIL", name, f"{AT_RUN_TIME}it fails", log)
    elif find(r"^UNRESOLVED: |^FAIL: .* (link |compilation,)"):
        result = Result("FAIL", name, find(r"(sorry|[Ee]rror)[,:] .*"), log)
    elif find(rf"^X?PASS: {execution}"):
        result = Result("PASS", name)
    elif find(r"^XFAIL: .* (execution|compilation failed)"):
        return Result("UNSUPPORTED", name, "GCC expects it to fail")
    else:
        return Result("UNSUPPORTED", name, "its directives rule out this target")

    if not excuse:
        return result
    if excuse.startswith(TIMED):
        ran = result.verdict == "PASS" or result.reason.startswith(AT_RUN_TIME)
        return Result("UNSUPPORTED", name, excuse) if ran else result
    if result.verdict == "PASS":
        return Result("XPASS", name, excuse)
    # A listed refusal never excuses a program that runs and fails.
    if excuse.startswith(AT_RUN_TIME) == result.reason.startswith(AT_RUN_TIME):
        return replace(result, verdict="XFAIL", reason=excuse)
    return result


def divide(log: str) -> list[tuple[str, str]]:
    """Each test's path, and its part of the log.  That starts where the path is
    next mentioned, after any probes of the target."""
    parts = re.findall(r"^Selected: (\S+)\n(.*?)(?=^Selected: |^testcase /)", log,
                       re.MULTILINE | re.DOTALL)
    return [(path, text[text.rfind("\n", 0, max(text.find(path), 0)) + 1:])
            for path, text in parts]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("-O", dest="levels", action="append", choices=SETTINGS,
                        type=lambda level: f"-O{level}",
                        help="-O2, or a fifth of its tests at -O0, -O3 or -Os -flto; "
                        "may be repeated; default: the suite's three")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="take one in N of those")
    parser.add_argument("--all", action="store_true", help="take no sample")
    parser.add_argument("--failed", action="store_true",
                        help="run only the tests that failed last time")
    parser.add_argument("names", nargs="*",
                        help="patterns for the tests' paths, such as '*/ipa/pr5*'; "
                        "these imply --all")
    options = parser.parse_intermixed_args()
    suite = SUITES[options.suite]
    if suite.tool == "gfortran" and not has_fortran():
        return skip_suite(options.suite, "Fortran was not built")
    if suite.tool.endswith("++") and not has_cxx():
        return skip_suite(options.suite, "C++ was not built")
    excuses = read_expected_failures(f"{options.suite}-failures.txt", suite.root)
    site = run([*COMPILER, "-print-file-name=dejagnu/site.exp"]).output.strip()
    flags = " ".join([*COMPILER[1:], *options.flags])

    def test(job: tuple[str, list[str]], folder: Path) -> list[Result]:
        level, names = job
        setting = SETTINGS[level]
        (folder / "claims").mkdir()
        variables = {
            "board_site": site, "root": suite.root, "claims": folder / "claims",
            "patterns": " ".join(names or [suite.patterns]),
            "every": 1 if names or options.all else
            options.every * suite.every * setting.every,
            "level": setting.flags, "override": int(setting.overrides)}
        (folder / "local.exp").write_text("".join(
            f"namespace eval run_tests {{ variable {name} {{{value}}} }}\n"
            for name, value in variables.items()))
        # libstdc++'s harness reads CXXFLAGS where the others read --tool_opts.
        records = run_harnesses(
            [f"DEJAGNU={TESTSUITE}/config/run-tests.exp",
             f"CXXFLAGS={flags} {setting.flags}"], suite.tool,
            [f"--local_init={folder}/local.exp", f"--srcdir={suite.root}",
             tool_options(flags), *(f"{name}.exp" for name in suite.harnesses.split())],
            folder, options.jobs)
        return [judge(f"{path} {setting.flags}", text,
                      excuses.get((path, level)) or excuses.get((path, "")))
                for path, text in sorted(part for record in records
                                         for part in divide(record.log))]

    jobs = [(level, options.names) for level in options.levels or suite.levels.split()]
    if options.failed:
        last = (RESULTS / f"{options.suite}.sum").read_text()
        jobs = [(level, names) for level, _ in jobs if (names := re.findall(
            rf"^(?:FAIL|XPASS): (\S+) {level}", last, re.MULTILINE))]
    return run_suite(options.suite, test, jobs, 1)


if __name__ == "__main__":
    sys.exit(main())
