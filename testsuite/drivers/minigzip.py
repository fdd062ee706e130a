"""Build zlib by its own configure script, and have its minigzip compress a
50 MB file that the system's gunzip must restore."""

import filecmp
import random
import shutil
import sys
from pathlib import Path

from harness import (COMPILER, GCC_SOURCE, RUNNER, Command, Result, failure,
                     make_parser, run, run_suite)

ZLIB = GCC_SOURCE / "zlib"
FILE_SIZE = 50_000_000
STEP_SECONDS = 600


def write_text(path: Path) -> None:
    """Words of random bytes, so that there are both matches and literals."""
    generator = random.Random(1)
    words = [generator.randbytes(generator.randint(2, 30)) for _ in range(5000)]
    with path.open("wb") as file:
        while file.tell() < FILE_SIZE:
            file.write(b" ".join(generator.choices(words, k=10000)))
        file.truncate(FILE_SIZE)


def main() -> int:
    options = make_parser(__doc__).parse_args()
    flags = [*COMPILER[1:], "-g", "-O2", *options.flags]
    steps: list[tuple[str, Command]] = [
        ("configure", [ZLIB / "configure", "--host=wasm32-wasi",
                       f"CFLAGS={' '.join(flags)}"]),
        ("make", ["make", f"-j{options.jobs}"]),
        ("link", [COMPILER[0], *flags, "-w", "-DHAVE_UNISTD_H", f"-I{ZLIB}",
                  ZLIB / "test/minigzip.c", "-L.", "-lz", "-o", "minigzip"]),
        ("compress", [*RUNNER, "minigzip", "text"]),
        ("gunzip", ["gunzip", "text.gz"]),
    ]

    def test(name: str, folder: Path) -> list[Result]:
        write_text(folder / "original")
        shutil.copy(folder / "original", folder / "text")
        for step, command in steps:
            if not (finished := run(command, folder, STEP_SECONDS)).succeeded:
                return [failure(name, step, finished)]
        if not filecmp.cmp(folder / "original", folder / "text", shallow=False):
            return [Result("FAIL", name, "gunzip gave another file")]
        return [Result("PASS", name)]

    return run_suite("zlib", test, ["zlib's minigzip"], 1)


if __name__ == "__main__":
    sys.exit(main())
