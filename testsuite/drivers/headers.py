"""Compile each header as the first and only one, in every standard."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from harness import (COMPILER, HOME, Result, failure, has_cxx, make_parser, run,
                     run_suite)

C_DIALECTS = ["-std=c89", "-std=gnu89", "-std=c99", "-std=c11", "-std=gnu17",
              "-std=c2x", "-std=c99 -D_XOPEN_SOURCE=700",
              "-std=c11 -D_POSIX_C_SOURCE=200809L", "-std=c11 -D_GNU_SOURCE"]
CXX_DIALECTS = [f"-xc++ -std=c++{year}" for year in (98, 11, 14, 17, 20, 23)]

# Parts of other headers, folders that are searched in their own right, and one
# that only says that it is obsolete.
PRIVATE = r"__.*|bits/.*|x86/.*|c\+\+/.*|varargs\.h"

# How libstdc++ refuses a header that is newer than the standard in use.
TOO_NEW = r"#error .*(ISO C\+\+ 2011|requires -fcoroutines)"


def c_headers() -> list[str]:
    listing = run([*COMPILER, "-v", "-E", "-xc", "/dev/null"]).errors
    folders = listing.split("#include <...>")[1].split("End of")[0].splitlines()[1:]
    names = {str(path.relative_to(folder.strip())) for folder in folders
             for path in Path(folder.strip()).rglob("*.h")}
    return sorted(name for name in names if not re.fullmatch(PRIVATE, name))


def cxx_headers() -> list[str]:
    return sorted(path.name for path in (HOME / "c++/include").iterdir()
                  if path.is_file() and not path.suffix)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the headers' names, such as 'sys/*'")
    options = parser.parse_intermixed_args()

    def test(job: tuple[str, str], folder: Path) -> list[Result]:
        header, dialect = job
        name = f"<{header}> {dialect}"
        (folder / "test.c").write_text(f"#include <{header}>\nint x;\n")
        ran = run([*COMPILER, "-fsyntax-only", "-pedantic-errors", "-Wall", "-Werror",
                   *dialect.split(), *options.flags, "test.c"], folder)
        if re.search(TOO_NEW, ran.errors):
            return [Result("UNSUPPORTED", name, "it needs a later standard")]
        return [Result("PASS", name) if ran.succeeded else failure(name, "compile", ran)]

    jobs = [(header, dialect) for header in c_headers()
            for dialect in C_DIALECTS + CXX_DIALECTS * has_cxx()]
    if has_cxx():
        jobs += [(header, dialect) for header in cxx_headers()
                 for dialect in CXX_DIALECTS]
    jobs = [job for job in jobs
            if any(fnmatchcase(job[0], pattern) for pattern in options.names)]
    return run_suite("headers", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
