"""Run ten million throws, and as many longjmps, in constant memory.

The programs watch their own heap and stack.  The engine's heap is capped, so
that a leak there ends the run too."""

import sys
from pathlib import Path

from harness import (COMPILER, RUNNER, TESTSUITE, Result, failure, has_cxx,
                     make_parser, run, run_suite)

PROGRAMS = TESTSUITE / "wasmopt.levels" / "unwinding"
ENGINE_MEGABYTES = 32
RUN_SECONDS = 900


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=int, default=10_000_000)
    options = parser.parse_args()

    def test(source: Path, folder: Path) -> list[Result]:
        name = f"{source.name} {options.count} times"
        is_cxx = source.suffix == ".cc"
        if is_cxx and not has_cxx():
            return [Result("UNSUPPORTED", name, "C++ was not built")]
        built = run([*COMPILER, "-O2", f"-DROUNDS={options.count}", *options.flags,
                     source, *(["-lstdc++"] if is_cxx else [])], folder)
        if not built.succeeded:
            return [failure(name, "compile", built)]
        ran = run([*RUNNER, f"--engine-flag=--max-old-space-size={ENGINE_MEGABYTES}",
                   "a.out"], folder, RUN_SECONDS)
        return [Result("PASS", name) if ran.succeeded else failure(name, "run", ran)]

    return run_suite("endurance", test, sorted(PROGRAMS.glob("*-constant-memory.c*")),
                     options.jobs)


if __name__ == "__main__":
    sys.exit(main())
