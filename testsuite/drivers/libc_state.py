"""Check that libc-state.txt accounts for each writable variable of the
installed libc.a, and that what it claims of our libraries holds."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import COMPILER, HOME, TESTSUITE, Result, make_parser, run, run_suite

TWIN = "__wasmopt_threaded_"


def writable_variables(archive: str, folder: Path) -> Iterator[tuple[str, str]]:
    """Each member and variable.  clang gives every variable its own segment."""
    run(["wasm32-wasi-ar", "x", archive], folder)
    members = [path.name for path in sorted(folder.glob("*.o"))
               if re.search(rb"\.t?(bss|data)", path.read_bytes())]
    for member in members:
        listing = run(["wasm-objdump", "-x", "-j", "linking", member], folder).output
        for name in re.findall(r"^ +- \d+: \.t?(?:bss|data)\.?(\S*)", listing, re.MULTILINE):
            yield member, name


def read_classes() -> dict[tuple[str, str], list[str]]:
    classes = {}
    for line in (TESTSUITE / "libc-state.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            names, claim = line.split(":")
            member, *variables = names.split()
            classes.update({(member, name): claim.split() for name in variables})
    return classes


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("archive", nargs="?", help="another libc.a")
    archive = (parser.parse_args().archive
               or run([*COMPILER, "-print-file-name=libc.a"]).output.strip())
    classes = read_classes()
    ours = [HOME / f"libwasmopt-{name}.a" for name in ("posix", "rt", "threads")]
    defined = set(run(["wasm32-wasi-nm", "--defined-only", *ours]).output.split())

    def is_thread_local(name: str, folder: Path) -> bool:
        run(["wasm32-wasi-ld", "-r", "-u", name, "--whole-archive", ours[0],
             "-z", "muldefs", "-o", "whole"], folder)
        listing = run(["wasm-objdump", "-x", "whole"], folder).output
        return bool(re.search(rf"TLS_SLEB .*<{name}>", listing))

    def judge(member: str, name: str, folder: Path) -> str:
        match classes.get((member, name)):
            case ["guarded", *functions]:
                return " ".join(f"{function} is neither ours nor has a twin."
                                for function in functions
                                if not {function, TWIN + function} & defined)
            case ["thread-local"]:
                return "" if is_thread_local(name, folder) else "we do not declare it so"
            case ["set-once"] | ["exempt", _, *_]:
                return ""
        return "it has no class"

    def test(path: str, folder: Path) -> Iterator[Result]:
        for member, name in writable_variables(path, folder):
            fault = judge(member, name, folder)
            yield Result("FAIL" if fault else "PASS", f"{member} {name}", fault)

    return run_suite("libc-state", test, [archive], 1)


if __name__ == "__main__":
    sys.exit(main())
