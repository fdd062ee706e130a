"""Run the programs of GCC's gcc.target/i386 for SSE to SSE4.2, with their options.

Each must build and exit with 0, unless it is refused for its assembly."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from harness import COMPILER, GCC_SOURCE, TESTSUITE, Result, make_parser, run_suite
from torture import execute

SOURCE = GCC_SOURCE / "gcc/testsuite/gcc.target/i386"
NAMES = re.compile(r"(sse[23]?|ssse3|sse4_[12])-")
# These steer x86's back end.
DROPPED = re.compile("-mtune=|-mrecip|-mno-(omit-leaf|accumulate)|-fdump-")
# The test that asks for mmap also protects pages.
NEEDS = re.compile(r"target.* (fenv_exceptions|lp64|mmap) ")
# Some tests compute the results that they expect on the x87, which we refuse.
X87 = '__target__("fpmath=387")'


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names, such as 'sse3-*'")
    options = parser.parse_intermixed_args()

    def test(source: Path, folder: Path) -> list[Result]:
        text = source.read_text("latin-1")
        if needs := NEEDS.search(text):
            return [Result("UNSUPPORTED", source.name, f"needs {needs[1]}")]
        flags = [flag for words in re.findall(r'dg-options "([^"]*)"', text)
                 for flag in words.split() if not DROPPED.match(flag)]
        if X87 in text:
            flags.append("-D__target__(unit)=")
        # On x86-64 the tests have SSE2 without asking.
        result, = execute(source.name,
                          [*COMPILER, "-w", "-std=gnu17", "-msse2", *flags,
                           f"-I{TESTSUITE / 'wasmopt.sse'}", *options.flags, str(source)],
                          [], folder)
        if re.search("^compile: .*(sorry, .*|impossible .*)(assembly|asm)", result.reason):
            return [Result("UNSUPPORTED", source.name, "has assembly")]
        return [result]

    jobs = [source for source in sorted(SOURCE.glob("*.c"))
            if NAMES.match(source.name) and "dg-do run" in source.read_text("latin-1")
            and any(fnmatchcase(source.stem, pattern) for pattern in options.names)]
    return run_suite("gcc-sse", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
