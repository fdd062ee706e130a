"""Run the programs of GCC's gcc.dg/vect, with every loop that can be vectorised.

Each must build and exit with 0.  What they expect of GCC's dumps is not checked."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from directives import read_directives
from harness import COMPILER, GCC_SOURCE, Result, make_parser, run_suite
from torture import execute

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

    def test(source: Path, folder: Path) -> list[Result]:
        directives = read_directives(source, "-O2")
        if directives.action not in ("", "run"):
            return []
        if any(flag.startswith("-m") or flag == "-fopenmp" for flag in directives.options):
            return [Result("UNSUPPORTED", source.name, "needs another machine or OpenMP")]
        if directives.skip_reason:
            return [Result("UNSUPPORTED", source.name, directives.skip_reason)]
        named = [flag for prefix, flag in FLAG_OF_PREFIX.items()
                 if source.name.startswith(prefix)]
        return execute(source.name,
                       [*COMPILER, "-w", *FLAGS, *named, *directives.options,
                        *options.flags, *map(str, [source, *directives.sources])],
                       [], folder)

    jobs = [source for source in sorted(SOURCE.glob("*.c"))
            if any(fnmatchcase(source.stem, pattern) for pattern in options.names)
            and re.search(r'\bmain\s*\(|#include "[^"]+\.c"', source.read_text("latin-1"))]
    return run_suite("vectoriser", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
