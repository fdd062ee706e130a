"""Compare the traces of random programs that unwind with their native builds'.

Programs are compiled in batches, each at one level, which its number picks.
The suite also fails unless the programs need each kind of unwind repair."""

import re
import sys
from collections import Counter
from pathlib import Path
from threading import Lock

from engines import STANDARD, find_engines
from harness import (CXX_COMPILER, LEVELS, RESULTS, RUNNER, Command, Result,
                     add_level_option, failure, has_cxx, make_parser, run,
                     run_suite, skip_suite)
from nesting_programs import write_unit

BATCH = 50
BUILD_SECONDS = 600
REPAIRS = ["to the caller", "to an outer handler"]


def traces(output: str, seed: int) -> list[str]:
    return [line for line in output.splitlines() if line.startswith(f"{seed}:")]


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "all")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--standard", action="store_true",
                        help="use the standard encoding, under Node.js 26")
    parser.add_argument("--print", action="store_true",
                        help="only print the programs' source")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    if options.print:
        print(write_unit(seeds))
        return 0

    suite = "nesting-standard" if options.standard else "nesting"
    if not has_cxx():
        return skip_suite(suite, "C++ was not built")
    runner = find_engines().get("node") if options.standard else RUNNER
    if not runner:
        return skip_suite(suite, "micromamba is not installed")
    start: Command = [*runner, "a.out"]
    levels = options.levels or LEVELS
    repairs: Counter[str] = Counter()
    counting = Lock()

    def test(first: int, folder: Path) -> list[Result]:
        batch = seeds[first:first + BATCH]
        level = levels[first // BATCH % len(levels)]
        name = f"{suite} seeds {batch[0]} to {batch[-1]} {level}"
        (folder / "a.cc").write_text(write_unit(batch))
        steps: dict[str, Command] = {
            "native compile": ["g++", "-w", "a.cc", "-o", "native"],
            "native run": ["./native"],
            "compile": [*CXX_COMPILER, "-w", "-fplugin-arg-wasmopt-stats", level,
                        *([STANDARD] if options.standard else []),
                        *options.flags, "a.cc"],
            "run": start}
        done = {}
        for step, command in steps.items():
            done[step] = run(command, folder, BUILD_SECONDS)
            if not done[step].succeeded:
                return [failure(name, step, done[step])]
        with counting:
            for kind, count in re.findall(r"unwind repairs (.*): (\d+)",
                                          done["compile"].errors):
                repairs[kind] += int(count)

        results = []
        for seed in batch:
            expected = traces(done["native run"].output, seed)
            found = traces(done["run"].output, seed)
            name = f"{suite} seed {seed} {level}"
            results.append(Result("PASS", name) if expected and found == expected
                           else Result("FAIL", name, "wrong trace",
                                       f"expected {expected}\nfound    {found}"))
        return results

    status = run_suite(suite, test, range(0, len(seeds), BATCH), options.jobs)
    with open(RESULTS / f"{suite}.sum", "a") as summary:
        for kind in REPAIRS:
            result = Result("PASS" if repairs[kind] else "FAIL",
                            f"{suite} unwind repairs {kind}", str(repairs[kind]))
            print(result, file=summary)
            print(result)
    return status or int(not all(repairs[kind] for kind in REPAIRS))


if __name__ == "__main__":
    sys.exit(main())
