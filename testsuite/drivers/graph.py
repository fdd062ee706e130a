"""Run the tests of the graph and its passes, which need no GCC.

Each function in testsuite/graph/*.graph is a test, run with what precedes the
file's first function.  Its comments say what must happen:

  ;; passes: A,B    run these; before the first function, for all of them
  ;; expect: TEXT   the result has TEXT, after what was expected before it
  ;; absent: TEXT   the result does not have TEXT
  ;; unchanged      the passes change nothing
  ;; remark: TEXT   a pass reports TEXT
  ;; fault: TEXT    the parser or the verifier refuses it with TEXT

In TEXT, a star stands for any part of a line."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import TESTSUITE, Result, failure, make_parser, run, run_suite

PROGRAMS = Path("testsuite/graph").absolute()
PROPERTIES = ["text", "passes", "pipeline", "edits", "reducible"]


@dataclass(frozen=True)
class Case:
    name: str
    text: str

    def directives(self, word: str) -> list[str]:
        return re.findall(rf";; {word}\b:? ?(.*)", self.text)


def read_cases(path: Path) -> Iterator[Case]:
    prelude, *functions = re.split(r"^(?=function )", path.read_text(), flags=re.M)
    for function in functions:
        yield Case(f"{path.name} {function.split()[1]}", prelude + function)


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(re.escape(text).replace(r"\*", ".*?"))


def unmet(case: Case, before: str, after: str, remarks: str) -> Iterator[str]:
    body, position = after.partition(" {\n")[2], 0
    for text in case.directives("expect"):
        if found := pattern(text).search(body, position):
            position = found.end()
        else:
            yield f"expected '{text}'"
    for text in case.directives("absent"):
        if pattern(text).search(body):
            yield f"did not expect '{text}'"
    for text in case.directives("remark"):
        if not pattern(text).search(remarks):
            yield f"expected the remark '{text}'"
    if bool(case.directives("unchanged")) != (before == after):
        yield "expected a change" if before == after else "expected no change"
    if not case.directives("(?:expect|absent|unchanged)"):
        yield "it asserts nothing"


def check_case(case: Case, folder: Path) -> Result:
    (folder / "case.graph").write_text(case.text)
    if faults := case.directives("fault"):
        verified = run(["wasmopt", "verify", "case.graph"], folder)
        if verified.status == 1 and all(pattern(fault).search(verified.errors)
                                        for fault in faults):
            return Result("PASS", case.name)
        return failure(case.name, "expected another fault", verified)

    command = ["wasmopt", "opt", "--verify", "--remarks", "case.graph"]
    before = run([*command, "--passes="], folder)
    after = run([*command, "--passes=" + case.directives("passes")[-1]], folder)
    if not after.succeeded:
        return failure(case.name, "opt", after)
    reason = "; ".join(unmet(case, before.output, after.output, after.errors))
    if reason:
        return Result("FAIL", case.name, reason, after.errors + after.output)
    return Result("PASS", case.name)


def check_units() -> list[Result]:
    finished = run([PROGRAMS / "unit"])
    results = [Result(verdict, name, log="" if verdict == "PASS" else finished.errors)
               for verdict, name in re.findall("(PASS|FAIL): (.*)", finished.output)]
    if not finished.succeeded or not results:
        results.append(failure("unit", "run", finished))
    return results


def check_property(name: str, seeds: int) -> Result:
    finished = run([PROGRAMS / "properties", name, "0", str(seeds)],
                   seconds=120 + seeds / 100)
    if finished.succeeded:
        return Result("PASS", f"property {name}")
    return Result("FAIL", f"property {name}", finished.output.partition("\n")[0],
                  finished.output + finished.errors)


def check(seeds: int, job: Case | str, folder: Path) -> list[Result]:
    if isinstance(job, Case):
        return [check_case(job, folder)]
    return check_units() if job == "unit" else [check_property(job, seeds)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3000,
                        help="how many random graphs to try for each property")
    parser.add_argument("--write-cases", type=Path, metavar="FOLDER",
                        help="only write each text test to a file of its own")
    options = parser.parse_args()
    cases = [case for path in sorted((TESTSUITE / "graph").glob("*.graph"))
             for case in read_cases(path)]
    if options.write_cases:
        options.write_cases.mkdir(exist_ok=True)
        for number, case in enumerate(cases):
            (options.write_cases / f"{number}.graph").write_text(case.text)
        return 0
    jobs: list[Case | str] = [*PROPERTIES, "unit", *cases]
    return run_suite("graph", partial(check, options.seeds), jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
