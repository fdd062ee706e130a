"""Run c-torture under both sanitizers.

A program must do as it does without them, unless a native build under the same
sanitizers gets the report too."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from harness import (COMPILER, RUNNER, Finished, Result, add_level_option, failure,
                     make_parser, run, run_suite)
from plans import Plan, make_plans
from torture import RUN_SECONDS, TORTURE, gcc_major, read_expected_failures

SANITIZERS = "-fsanitize=address,undefined"
LIKE_OURS = ["-m32", "-msse2", "-mfpmath=sse", "-malign-double"]
# Only x86-64 has __int128 and finds leaks, which a stale pointer on an optimised
# build's stack can hide.
NATIVE = [LIKE_OURS, ["-O0"]]

# The shadow of the native runtime counts as data, so that limits itself.
CAPPED = ["prlimit", "--data=unlimited:", "env", "ASAN_OPTIONS=hard_rss_limit_mb=4096"]


def findings(ran: Finished) -> set[str]:
    """The lines with undefined behaviour, and the kinds of other reports."""
    return {"".join(found) for found in re.findall(
        r"(:\d+):\d+: runtime error|SUMMARY: AddressSanitizer: (?:\d+ )?([\w-]+)", ran.errors)}


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O2")
    parser.add_argument("--every", type=int, default=1, help="take one test in this many")
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names, such as 'pr2*'")
    options = parser.parse_intermixed_args()
    failing = {path for path, _ in read_expected_failures()}
    dialect = ["-std=gnu17", "-fpermissive"] if gcc_major() >= 14 else []

    def test(plan: Plan, folder: Path) -> list[Result]:
        path = str(plan.source.relative_to(TORTURE))
        name = f"{path} {plan.flags}"
        if plan.skip_reason or path in failing:
            return [Result("UNSUPPORTED", name, plan.skip_reason or "it fails anyway")]
        arguments = ["-w", *dialect, plan.flags, *plan.options, SANITIZERS,
                     str(plan.source), "-lm"]
        built = run([*COMPILER, *options.flags, *arguments, "-o", "test.wasm"], folder)
        if not built.succeeded:
            return [failure(name, "compile", built)]
        ran = run([*RUNNER, "test.wasm"], folder, RUN_SECONDS)
        if ran.succeeded and not findings(ran):
            return [Result("PASS", name)]

        for flags in NATIVE:
            if not run(["gcc", *arguments, *flags, "-o", "native"], folder).succeeded:
                continue
            native = run([*CAPPED, folder / "native"], folder, RUN_SECONDS)
            if findings(ran) <= findings(native) and (ran.succeeded or not native.succeeded):
                return [Result("PASS", name, "it is reported natively too")]
        if not (folder / "native").exists():
            return [Result("UNSUPPORTED", name, "it does not build natively")]
        return [failure(name, "run", ran)]

    sources = [source for source in sorted((TORTURE / "execute").glob("*.c"))
               if any(fnmatchcase(source.stem, pattern) for pattern in options.names)]
    jobs = [(source, level) for level in options.levels or ["-O2"]
            for source in sources[::options.every]]
    return run_suite("false-reports", test, make_plans(jobs), options.jobs)


if __name__ == "__main__":
    sys.exit(main())
