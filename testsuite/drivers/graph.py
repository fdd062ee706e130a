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
    body, position = after[after.index("\nfunction "):], 0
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


def check(seeds: int, job: Case | list[str], folder: Path) -> list[Result]:
    if isinstance(job, Case):
        return [check_case(job, folder)]
    extra = ["0", str(seeds)] if job[0] == "properties" else []
    finished = run([PROGRAMS / job[0], *job[1:], *extra], folder, 120 + seeds / 100)
    if finished.succeeded:
        return [Result("PASS", " ".join(job))]
    return [Result("FAIL", " ".join(job), finished.output.partition("\n")[0],
                   finished.output + finished.errors)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3000,
                        help="how many random graphs to try for each property")
    arguments = parser.parse_args()
    jobs: list[Case | list[str]] = [["properties", name] for name in PROPERTIES]
    for path in sorted((TESTSUITE / "graph").glob("*.graph")):
        jobs += read_cases(path)
    return run_suite("graph", partial(check, arguments.seeds), jobs, arguments.jobs)


if __name__ == "__main__":
    sys.exit(main())
