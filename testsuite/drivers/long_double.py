"""Compare the functions of long double with native libquadmath's, in ulps.

wasmopt.long-double/functions.def lists them, and how far each may differ."""

import sys
from pathlib import Path

from harness import (COMPILER, RUNNER, TESTSUITE, Command, Result, failure,
                     make_parser, run, run_suite)

SOURCES = TESTSUITE / "wasmopt.long-double"
FLAGS = ["-O1", "-fno-builtin", "-D_GNU_SOURCE"]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000,
                        help="random calls of each function")
    options = parser.parse_args()

    def test(seed: int, folder: Path) -> list[Result]:
        steps: dict[str, Command] = {
            "compile": [*COMPILER, *FLAGS, *options.flags, SOURCES / "compute.c"],
            "run": [*RUNNER, "a.out", str(seed), str(options.count), "."],
            "compile the oracle": ["gcc", *FLAGS, SOURCES / "compare.c",
                                   "-lquadmath", "-lm", "-o", "compare"],
            "compare": ["./compare", "."]}
        for step, command in steps.items():
            finished = run(command, folder)
            if not finished.succeeded:
                return [failure("long double", step, finished)]
        lines = (line.split(" ", 2) for line in finished.output.splitlines())
        return [Result(verdict, name, worst) for name, verdict, worst in lines]

    return run_suite("long-double", test, [options.seed], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
