"""Run the programs of GCC's gcc.dg/vect, with every loop that can be vectorised.

Each must build and exit with 0.  What they expect of GCC's dumps is not checked."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from harness import COMPILER, GCC_SOURCE, Result, make_parser, run_suite
from plans import Plan, make_plans
from torture import execute, old_dialect

SOURCE = GCC_SOURCE / "gcc/testsuite/gcc.dg/vect"
FLAGS = ["-O2", "-ftree-vectorize", "-fno-vect-cost-model",
         "-fno-tree-loop-distribute-patterns"]
# The start of a test's name may ask for a flag that its result depends on.
FLAG_OF_PREFIX = {"fast-math-": "-ffast-math", "wrapv-": "-fwrapv", "trapv-": "-ftrapv",
                  "no-trapping-math-": "-fno-trapping-math", "O3-": "-O3",
                  "no-scevccp-": "-fno-tree-scev-cprop"}


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names, such as 'slp-*'")
    options = parser.parse_intermixed_args()
    dialect = old_dialect()

    def test(plan: Plan, folder: Path) -> list[Result]:
        source = plan.source
        if plan.action not in ("", "run"):
            return []
        if any(flag.startswith("-m") for flag in plan.options):
            return [Result("UNSUPPORTED", source.name, "needs another machine")]
        if plan.skip_reason:
            return [Result("UNSUPPORTED", source.name, plan.skip_reason)]
        named = [flag for prefix, flag in FLAG_OF_PREFIX.items()
                 if source.name.startswith(prefix)]
        return execute(source.name,
                       [*COMPILER, "-w", *dialect, *FLAGS, *named, *plan.options,
                        *options.flags, *map(str, [source, *plan.other_sources])],
                       [], folder)

    jobs = [(source, "-O2") for source in sorted(SOURCE.glob("*.c"))
            if any(fnmatchcase(source.stem, pattern) for pattern in options.names)
            and re.search(r'\bmain\s*\(|#include "[^"]+\.c"', source.read_text("latin-1"))]
    return run_suite("vectoriser", test, make_plans(jobs), options.jobs)


if __name__ == "__main__":
    sys.exit(main())
