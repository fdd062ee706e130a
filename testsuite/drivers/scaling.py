"""Check that the plugin's own work and memory grow with the size of a function.

For each generator, ten times the input may take at most 13 times the instructions,
as callgrind counts them, and 15 times the memory.  The large program must then
print what its native build does, or be refused with an engine's limit named."""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (RESULTS, RUNNER, TESTSUITE, Command, Result, add_level_option,
                     failure, make_parser, run, run_suite)

GROWTH = 10
ALLOWED_GROWTH = {"instructions": 13, "bytes": 15}
COMPILE_SECONDS = 1800
# These passes of GCC's would take most of the suite's time.
QUICKLY = ["-fno-tree-fre", "-fno-tree-pre", "-fno-code-hoisting", "-fno-tree-slp-vectorize"]
CALLGRIND = ["env", "LD_PRELOAD=./count-plugin.so", "valgrind", "--quiet", "--tool=callgrind",
             "--instr-atstart=no", "--collect-atstart=no", "--callgrind-out-file=profile"]
# If the profile lacks one, count-plugin.c has missed a part of the plugin.
LANDMARKS = ["wo_run_pipeline", "wo_add_function", "wo_write_object"]


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O0 -O2")
    parser.add_argument("--size", type=int, default=200, help="the smaller N")
    options = parser.parse_args()

    def test(job: tuple[Path, str], folder: Path) -> Iterator[Result]:
        generator, level = job
        name = f"{generator.name} {level}"
        compiler = ["wasm32-wasi-gcc", level, *QUICKLY, *options.flags, "a.c"]
        # The statistics walk the heap, so they are not taken while counting.
        steps: dict[str, Command] = {
            "compile": [*compiler, "-fplugin-arg-wasmopt-stats", "-o", "a.wasm"],
            "prepare": ["gcc", "-shared", "-fPIC", TESTSUITE / "drivers/count-plugin.c",
                        "-o", "count-plugin.so"],
            "count": [*compiler, "-c", "-wrapper", ",".join(CALLGRIND)]}
        costs: dict[str, list[int]] = {measure: [] for measure in ALLOWED_GROWTH}
        for size in options.size, GROWTH * options.size:
            (folder / "a.c").write_text(run([sys.executable, generator, str(size)]).output)
            done = {}
            for step, command in steps.items():
                done[step] = run(command, folder, COMPILE_SECONDS)
                if done[step].status == 1 and "limit" in done["compile"].complaint:
                    yield Result("UNSUPPORTED", name, done[step].complaint)
                    return
                if not done[step].succeeded:
                    yield failure(name, f"{step} with N = {size}", done[step])
                    return
            profile = (folder / "profile").read_text()
            (RESULTS / f"{generator.stem}{level}-{size}.callgrind").write_text(profile)
            if missing := [each for each in LANDMARKS if each not in profile]:
                yield Result("FAIL", name, f"{missing[0]} was not counted")
                return
            costs["instructions"] += map(int, re.findall(r"^totals: (\d+)", profile, re.M))
            costs["bytes"] += map(int, re.findall(r"peak (\d+) bytes", done["compile"].errors))

        for measure, (small, large) in costs.items():
            figures = f"{small:,} to {large:,} {measure}, {large / small:.1f} times"
            print(f"{name}: {figures}", flush=True)
            within = 0 < large <= ALLOWED_GROWTH[measure] * small
            yield Result("PASS" if within else "FAIL", f"{name} {measure}", figures)

        run(["gcc", "a.c"], folder, COMPILE_SECONDS)
        ran = run([*RUNNER, "a.wasm"], folder)
        if ran.succeeded and ran.output == run(["./a.out"], folder).output:
            yield Result("PASS", f"{name} output")
        else:
            yield failure(f"{name} output", "differs from native", ran)

    jobs = itertools.product(sorted(TESTSUITE.glob("wasmopt.levels/core/gen-*.py")),
                             options.levels or ["-O0", "-O2"])
    return run_suite("scaling", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
