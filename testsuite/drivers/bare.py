"""Test the bare plugin, which makes x86-64 programs, against plain GCC.

torture: each of GCC's c-torture execute programs that plain GCC passes must
pass, and at least 95% of their functions must go through the graph.
csmith: random programs must print what plain GCC's builds print.

GCC checks the GIMPLE that we write, and the verifier runs after each pass.
--unaided turns off the passes of GCC's that leave ours nothing to do."""

import re
import sys
from pathlib import Path

import csmith
from harness import (HOME, Finished, Result, add_level_option, failure,
                     make_parser, run, run_suite)
from plans import Plan, make_plans
from torture import TORTURE

PLAIN = ["gcc", "-w"]
BARE = [*PLAIN, f"-fplugin={HOME / 'wasmopt.so'}", "-fchecking",
        *(f"-fplugin-arg-wasmopt-{name}"
          for name in ("verify", "stats", "no-wasm"))]
UNAIDED = [f"-fno-{name}" for name in (
    "tree-fre", "tree-pre", "tree-dominator-opts", "thread-jumps", "tree-vrp",
    "tree-sra", "tree-dse", "tree-forwprop", "code-hoisting")]
LEAST_SHARE = 0.95
RUN_SECONDS = 30


def build_and_run(command: list[str], folder: Path) -> tuple[Finished, Finished]:
    built = run([*command, "-lm", "-o", "test"], folder)
    return built, run(["./test"], folder, RUN_SECONDS) if built.succeeded else built


def failed(name: str, built: Finished, ran: Finished) -> Result:
    return failure(name, "run" if built.succeeded else "compile", ran)


def check_torture(levels: list[str], flags: list[str], every: int,
                  workers: int) -> int:
    counts: list[tuple[int, int]] = []

    def test(plan: Plan, folder: Path) -> list[Result]:
        name = f"{plan.source.name} {plan.flags}"
        words = [plan.flags, *plan.options, *flags, str(plan.source)]
        built, ran = build_and_run([*BARE, *words], folder)
        if not ran.succeeded:
            if build_and_run([*PLAIN, *words], folder)[1].succeeded:
                return [failed(name, built, ran)]
            return [Result("UNSUPPORTED", name, "plain GCC fails it too")]
        counts.extend((int(taken), int(left)) for taken, left in re.findall(
            r"functions: (\d+) through the graph, (\d+) with GCC", built.errors))
        return [Result("PASS", name)]

    sources = sorted((TORTURE / "execute").glob("*.c"))
    jobs = [(source, level) for offset, level in enumerate(levels)
            for source in sources[offset % every::every]]
    status = run_suite("bare-torture", test, make_plans(jobs), workers)
    taken = sum(count[0] for count in counts)
    total = taken + sum(count[1] for count in counts)
    print(f"bare-torture: {taken} of {total} functions went through the graph")
    return status or int(not taken or taken < LEAST_SHARE * total)


def check_csmith(levels: list[str], flags: list[str], count: int,
                 workers: int) -> int:
    def test(seed: int, folder: Path) -> list[Result]:
        level = levels[seed % len(levels)]
        name = f"csmith seed {seed} {level}"
        words = [*csmith.FLAGS, str(csmith.CACHE / f"{seed}.c")]
        built, ran = build_and_run([*BARE, level, *flags, *words], folder)
        if ran.succeeded and ran.output == csmith.native_output(seed):
            return [Result("PASS", name)]
        # The cache holds what -m32 gives, where a long constant is narrower.
        expected = build_and_run([*PLAIN, *words], folder)[1]
        if not expected.succeeded:
            return [Result("UNSUPPORTED", name, "plain GCC fails it too")]
        if not ran.succeeded:
            return [failed(name, built, ran)]
        if ran.output != expected.output:
            return [Result("FAIL", name, "wrong checksum", built.command)]
        return [Result("PASS", name)]

    csmith.CACHE.mkdir(exist_ok=True)
    return run_suite("bare-csmith", test, csmith.usable_seeds(1, count, workers),
                     workers)


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O2")
    parser.add_argument("suite", choices=["torture", "csmith"])
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="run one torture program in N at each level")
    parser.add_argument("--count", type=int, default=500,
                        help="the number of csmith programs")
    parser.add_argument("--unaided", action="store_true")
    options = parser.parse_args()
    levels = options.levels or ["-O2"]
    flags = options.flags + (UNAIDED if options.unaided else [])
    if options.suite == "torture":
        return check_torture(levels, flags, options.every, options.jobs)
    return check_csmith(levels, flags, options.count, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
