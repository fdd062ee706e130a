"""Check that the plugin's own time and memory grow with the size of a function.

For each generator, ten times the input may take at most fifteen times as much.
The large program must then print what its native build does, or be refused
with an engine's limit named."""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (RUNNER, TESTSUITE, Result, add_level_option, failure,
                     make_parser, run, run_suite)

GROWTH = 10
ALLOWED_GROWTH = 15
COMPILE_SECONDS = 900
STATISTICS = re.compile(r"wasmopt: total (\S+) s, peak (\d+) bytes")


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O0 -O2")
    parser.add_argument("--size", type=int, default=200, help="the smaller N")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    def test(job: tuple[Path, str], folder: Path) -> Iterator[Result]:
        generator, level = job
        name = f"{generator.name} {level}"
        samples: dict[int, list[tuple[float, float]]] = {
            options.size: [], GROWTH * options.size: []}
        # In turns, so that a drift in the machine's speed meets both sizes.
        for size in list(samples) * options.rounds:
            source = run([sys.executable, generator, str(size)]).output
            (folder / "a.c").write_text(source)
            built = run(["wasm32-wasi-gcc", "-fplugin-arg-wasmopt-stats", level,
                         *options.flags, "a.c", "-o", "a.wasm"],
                        folder, COMPILE_SECONDS)
            if built.status == 1 and "limit" in built.complaint:
                yield Result("UNSUPPORTED", name, built.complaint)
                return
            statistics = STATISTICS.search(built.errors)
            if not built.succeeded or not statistics:
                yield failure(name, f"compile with N = {size}", built)
                return
            samples[size].append((float(statistics[1]), float(statistics[2])))

        costs = [min(each) for each in samples.values()]
        for measure, small, large in zip(("seconds", "bytes"), *costs):
            figures = f"{small:g} to {large:g} {measure}"
            print(f"{name}: {figures}", flush=True)
            within = 0 < large <= ALLOWED_GROWTH * small
            yield Result("PASS" if within else "FAIL", f"{name} {measure}", figures)

        run(["gcc", "a.c"], folder, COMPILE_SECONDS)
        ran = run([*RUNNER, "a.wasm"], folder)
        if ran.succeeded and ran.output == run(["./a.out"], folder).output:
            yield Result("PASS", f"{name} output")
        else:
            yield failure(f"{name} output", "differs from native", ran)

    jobs = itertools.product(sorted(TESTSUITE.glob("wasmopt.levels/core/gen-*.py")),
                             options.levels or ["-O0", "-O2"])
    # One at a time, since they are timed.
    return run_suite("scaling", test, jobs, 1)


if __name__ == "__main__":
    sys.exit(main())
