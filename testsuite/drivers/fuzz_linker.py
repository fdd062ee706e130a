"""Run the libFuzzer target for the linker, starting from objects of ours and of
clang's, archives of each kind, and what -r and -shared make."""

import sys
import tempfile
from pathlib import Path

from fuzzing import corpus_of, fuzz
from harness import COMPILER, PEER, TESTSUITE, Command, make_parser, run

TARGET = Path("fuzz-linker")
SEEDS = TESTSUITE / "wasmopt.tools/fuzz-seeds"

# As fuzz-linker.c reads an input.
SEPARATOR = b"<next file>"
OUTPUTS, DEBUG, WHOLE_ARCHIVES, OPTIMISES = 8, 0x08, 0x10, 0x80

OURS = [*COMPILER, "-w", "-Os", "-fcommon"]
THEIRS = [*PEER, "-w", "-Os"]
STEPS: list[Command] = [
    [*OURS, "-c", SEEDS / "user.c", SEEDS / "definer.c", SEEDS / "catcher.cc"],
    [*OURS, "-c", "-g", SEEDS / "definer.c", "-o", "debug.o"],
    [*OURS, "-c", "-gdwarf-5", "-mwasm-exceptions=standard", SEEDS / "catcher.cc",
     "-o", "standard.o"],
    [*OURS, "-c", "-mno-simd128", SEEDS / "definer.c", "-o", "scalar.o"],
    [*THEIRS, "-c", "-fPIC", SEEDS / "user.c", "-o", "clang-user.o"],
    [*THEIRS, "-c", "-g", SEEDS / "definer.c", "-o", "clang-definer.o"],
    [*THEIRS, "-c", "-gdwarf-5", "-fwasm-exceptions", SEEDS / "catcher.cc",
     "-o", "clang-catcher.o"],
    [*OURS, "-r", "user.o", "definer.o", "-o", "partial.o"],
    [*OURS, "-shared", "-Wl,-soname,1", "definer.o", "-o", "shared.so"],
    ["wasm32-wasi-ar", "rcs", "gnu.a", "definer.o"],
    ["wasm32-wasi-ar", "rcs", "--format=bsd", "bsd.a", "definer.o"],
    ["cp", "definer.o", "2"], ["wasm32-wasi-ar", "rcsT", "thin.a", "2"]]
LINKS = ["user.o definer.o", "user.o debug.o", "user.o scalar.o", "catcher.o catcher.o",
         "standard.o", "clang-user.o definer.o", "user.o clang-definer.o",
         "clang-catcher.o", "partial.o", "user.o shared.so", "user.o gnu.a",
         "user.o bsd.a", "user.o thin.a 2", "definer.o", "user.o"]


def write_seeds(folder: Path) -> None:
    for step in STEPS:
        if not (done := run(step, folder)).succeeded:
            sys.exit(f"{done.command}: {done.complaint}")
    for number, names in enumerate(LINKS):
        files = SEPARATOR.join((folder / name).read_bytes() for name in names.split())
        for output in range(OUTPUTS):
            for choice in (output | DEBUG, output | WHOLE_ARCHIVES | OPTIMISES):
                path = corpus_of(TARGET) / f"seed-{number}-{choice}"
                path.write_bytes(bytes([choice]) + files)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        write_seeds(Path(folder))
    return fuzz(TARGET, options.seconds, "-max_len=8192", "-close_fd_mask=3")


if __name__ == "__main__":
    sys.exit(main())
