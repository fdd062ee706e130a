"""Install into a folder, and run GCC's own harness through our board file.

A test fails if its result differs from torture-failures.txt and
board-failures.txt, either way."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness import (GCC_SOURCE, RESULTS, Result, failure, make_parser, run,
                     run_suite)
from torture import read_expected_failures

SOURCE = GCC_SOURCE / "gcc/testsuite"
SUITES = ["execute.exp", "ieee.exp", "builtins.exp", "dg-torture.exp"]
SECONDS = 4 * 3600
BAD = ("FAIL", "UNRESOLVED", "XPASS", "ERROR")


class Record(NamedTuple):
    summary: str
    log: str


def tool_options(flags: str) -> str:
    """runtest reads the value again as Tcl, where several words need braces."""
    return f"--tool_opts={{{flags}}}"


def run_harnesses(environment: list[str], tool: str, arguments: list[str],
                  folder: Path, count: int) -> list[Record]:
    """Have `count` copies of runtest divide the tests among themselves."""
    def run_share(number: int) -> Record:
        own = folder / str(number)
        own.mkdir()
        ran = run(["env", *environment, "runtest", f"--tool={tool}", *arguments],
                  own, SECONDS)
        if f"=== {tool} Summary ===" not in ran.output or "tcl error" in ran.errors:
            sys.exit(f"{ran.command}: {ran.errors[-4000:] or ran.complaint}")
        return Record((own / f"{tool}.sum").read_text(errors="replace"),
                      (own / f"{tool}.log").read_text(errors="replace"))

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run_share, range(count)))


def judge(summary: str) -> list[Result]:
    """The harness's verdicts, with ours on those that are expected to fail."""
    reasons = {test: reason for (test, _), reason
               in read_expected_failures("board-failures.txt", SOURCE).items()}
    reasons |= {f"gcc.c-torture/{test}": reason
                for (test, _), reason in read_expected_failures().items()}
    lines = re.findall(r"^(PASS|X?FAIL|XPASS|UN[A-Z]+|ERROR): ((\S+).*)", summary,
                       re.MULTILINE)
    failing = {test for verdict, _, test in lines if verdict in BAD}
    results = [Result("XPASS", test, reasons[test]) for test in sorted(
        {test for verdict, _, test in lines if verdict == "PASS"}
        & reasons.keys() - failing)]
    for verdict, name, test in lines:
        if verdict not in BAD:
            results.append(Result(verdict, name))
        elif test in reasons and "internal compiler error" not in name:
            results.append(Result("XFAIL", name, reasons[test]))
        else:
            results.append(Result("FAIL", name, "see test-results/board-*.log"))
    return results


def count_executions(results: list[Result]) -> str:
    passed = [result.verdict == "PASS" for result in results
              if re.search(r" execution| failed to produce executable", result.name)]
    return f"board: {sum(passed)} of {len(passed)} execution tests pass"


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--set", dest="sets", action="append", metavar="FLAGS",
                        help="an option set, which may be repeated; "
                        "default: --set=-O2")
    parser.add_argument("suites", nargs="*", default=SUITES,
                        help="as for runtest, such as 'dg-torture.exp=pr2*'")
    options = parser.parse_intermixed_args()
    sets = " ".join(f"{{{flags}}}" for flags in options.sets or ["-O2"])
    flags = " ".join(["-fplugin-arg-wasmopt-verify", *options.flags])

    def test(_: None, folder: Path) -> list[Result]:
        installed = run(["make", "install", f"prefix={folder}"], seconds=SECONDS)
        if not installed.succeeded:
            return [failure("make install", "install", installed)]
        site = run([folder / "bin/wasm32-wasi-gcc",
                    "-print-file-name=dejagnu/site.exp"]).output.strip()
        (folder / "shares").mkdir()
        records = run_harnesses(
            [f"DEJAGNU={site}", f"GCC_RUNTEST_PARALLELIZE_DIR={folder}/shares"], "gcc",
            [f"--srcdir={SOURCE}", tool_options(flags), f"TORTURE_OPTIONS={sets}",
             *options.suites], folder, options.jobs)
        for number, record in enumerate(records):
            (RESULTS / f"board-{number}.log").write_text(record.log)
        results = judge("".join(record.summary for record in records))
        print(count_executions(results))
        return results

    return run_suite("board", test, [None], 1)


if __name__ == "__main__":
    sys.exit(main())
