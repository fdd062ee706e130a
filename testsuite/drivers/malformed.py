"""Check what `wasmopt verify` and `wasmopt opt` say of a module that is cut
short, is malformed, passes a limit, or needs a proposal that they lack."""

import re
import sys
from pathlib import Path

from harness import Result, failure, make_parser, run, run_suite
from module_bytes import (CODE, CUSTOM, DATA, DATA_COUNT, ELEMENT, EXPORT,
                          FUNCTION, GLOBAL, HEADER, IMPORT, MEMORY, START,
                          TABLE, TAG, TYPE, join_module, leb, sized,
                          split_module, vector)
from wabt import MODULES, assemble

# Refusing a count that was never there must take little memory.
LIMITED = ["prlimit", f"--as={128 << 20}"]


def only(kind: int, digits: str, rest: bytes = b"") -> bytes:
    return join_module([(kind, bytes.fromhex(digits) + rest)])


def function(code: str | bytes, declared: bytes = b"\0",
             more: tuple[tuple[int, bytes], ...] = ()) -> bytes:
    """A module with a memory and one function, whose code is at byte 28."""
    code = bytes.fromhex(code) if isinstance(code, str) else code
    return join_module([(TYPE, b"\1\x60\0\0"), (FUNCTION, b"\1\0"),
                        (MEMORY, b"\1\0\1"),
                        (CODE, vector([sized(declared + code + b"\x0b")])), *more])


def branch_table(entries: int) -> bytes:
    return function(b"\x41\0\x0e" + leb(entries) + bytes(entries + 1))


def many_results(calls: int) -> bytes:
    return join_module([(TYPE, b"\1\x60\0" + sized(b"\x7f" * 1000)),
                        (FUNCTION, b"\1\0"),
                        (CODE, vector([sized(b"\0" + b"\x10\0" * calls + b"\0\x0b")]))])


def names(contents: bytes) -> tuple[tuple[int, bytes], ...]:
    return ((CUSTOM, sized(b"name") + b"\1" + sized(contents)),)


# Each module, and a pattern for its message; None if it is valid.
CASES: dict[str, tuple[bytes, str | None]] = {
    "empty file": (b"", "byte 0 .*unexpected end"),
    "text": (b"(module)", "byte 0 .*not a WebAssembly binary module"),
    "version": (b"\0asm\2\0\0\0", "byte 4 .*version is 2"),
    "section id": (HEADER + b"\x20\0", "byte 8 .*32 is not the id"),
    "section order": (join_module([(MEMORY, b"\0"), (TYPE, b"\0")]),
                      "byte 11 .*type section must come before the memory"),
    "section twice": (join_module([(TYPE, b"\0")] * 2), "byte 11 .*second type"),
    "spare bytes": (only(TYPE, "00 00"), "byte 11 .*left over"),
    "long number": (only(TYPE, "80 80 80 80 80 00"), "byte 10 .*too many bytes"),
    "large number": (only(TYPE, "80 80 80 80 10"), "byte 10 .*not fit in 32 bits"),
    "padded number": (only(TYPE, "80 80 80 80 00"), None),
    "surrogate": (only(CUSTOM, "04 61 ed a0 80"), "byte 12 .*UTF-8"),
    "padded type": (only(TYPE, "01 60 01 ff 7f 00"), "byte 13 .*0xff is not a type"),
    "data flags": (only(DATA, "01 04"), "byte 11 .*4 is not a kind of data segment"),
    "no start": (only(START, "00"), "byte 10 .*no function 0"),
    "no code": (join_module([(TYPE, b"\1\x60\0\0"), (FUNCTION, b"\1\0")]),
                "byte 18 .*no code section"),
    "data count": (only(DATA_COUNT, "01"), "data count is 1, and there are 0"),
    "operand": (function("42 00 45 1a"),
                r"byte 30 \(0x1e\): in function 0: i32.eqz needs i32, and finds i64"),
    "label": (function("0c 01"), "byte 28 .*no label 1"),
    "atomic alignment": (function("41 00 fe 10 01 00 1a"), "byte 30 .*alignment"),
    "catch after catch_all": (function("06 40 19 19 0b"), "byte 31 .*does not follow"),
    "rethrow outside catch": (function("09 00"), "byte 28 .*not a catch"),
    "catch clause": (function("1f 40 01 03 00 0b"), "byte 28 .*other types"),
    "name with controls": (function("1a", more=names(b"\1\0" + sized(b"a\n\x1b'"))),
                           r"in function 0 'a\\0a\\1b\\27': drop needs a value"),
    "malformed names": (function("", more=names(b"\5\0\x7f")), None),

    "types": (only(TYPE, "", leb(1_000_001)), "1000001 types, .* of 1000000"),
    "absent types": (only(TYPE, "", leb(1_000_000)), "1000000 types are due"),
    "imports": (only(IMPORT, "", leb(100_001)), "100001 imports, .* of 100000"),
    "functions": (only(FUNCTION, "", leb(1_000_001)), "functions, .* of 1000000"),
    "globals": (only(GLOBAL, "", leb(1_000_001)), "globals, .* of 1000000"),
    "tags": (only(TAG, "", leb(1_000_001)), "tags, .* of 1000000"),
    "exports": (only(EXPORT, "", leb(100_001)), "exports, .* of 100000"),
    "data segments": (only(DATA, "", leb(100_001)), "segments, .* of 100000"),
    "elements": (only(ELEMENT, "01 01 00", leb(10_000_001)), "elements, .* of 10000000"),
    "absent elements": (only(ELEMENT, "01 01 00", leb(10_000_000)), "elements are due"),
    "slots": (only(TABLE, "01 70 00", leb(10_000_001)), "slots .* of 10000000"),
    "most pages": (only(MEMORY, "01 00", leb(65536)), None),
    "pages": (only(MEMORY, "01 00", leb(65537)), "65537 pages, .* of 65536"),
    "most parameters": (only(TYPE, "01 60", sized(b"\x7f" * 1000) + b"\0"), None),
    "parameters": (only(TYPE, "01 60", sized(b"\x7f" * 1001) + b"\0"),
                   "1001 parameters, .* of 1000"),
    "most locals": (function("", vector([leb(50_000) + b"\x7f"])), None),
    "locals": (function("", vector([leb(50_000) + b"\x7f", b"\1\x7e"])),
               "50001 locals, .* of 50000"),
    "wrapping locals": (function("", vector([b"\1\x7e", leb(2**32 - 1) + b"\x7f"])),
                        "4294967296 locals"),
    "longest br_table": (branch_table(65_520), None),
    "br_table": (branch_table(65_521), "65521 entries .* of 65520"),
    "largest body": (function(b"\1" * 7_654_319), None),
    "body": (function(b"\1" * 7_654_320), "7654322 bytes of code, .* of 7654321"),
    "deep nesting": (function(b"\2\x40" * 100_000 + b"\x0b" * 100_000), None),
    "operand stack": (many_results(8000), "over 7654321 values"),

    "component": (b"\0asm\x0d\0\1\0", "byte 4 .*component-model proposal"),
    "struct": (only(TYPE, "01 5f 00"), "byte 11 .*the gc proposal"),
    "anyref": (only(TYPE, "01 60 01 6e 00"), "the gc proposal"),
    "ref.i31": (function("41 00 fb 1c 1a"), "byte 30 .*the gc proposal"),
    "call_ref": (function("14 00"), "function-references proposal"),
    "typed reference": (only(TYPE, "01 60 01 64 70 00"), "function-references proposal"),
    "64-bit memory": (only(MEMORY, "01 04 01"), "memory64 proposal"),
    "two memories": (only(MEMORY, "02 00 01 00 01"), "byte 13 .*multi-memory proposal"),
    "memory index": (function("41 00 28 42 00 00 1a"), "multi-memory proposal"),
    "page size": (only(MEMORY, "01 08 01 00"), "custom-page-sizes proposal"),
    "constant sum": (only(GLOBAL, "01 7f 00 41 01 41 02 6a 0b"), "extended-const proposal"),
    "relaxed swizzle": (function("fd 80 02"), "relaxed-simd proposal"),
    "i64.add128": (function("fc 13"), "wide-arithmetic proposal"),
    "cont.new": (function("e0 00"), "stack-switching proposal"),
}


def check_case(name: str, folder: Path) -> Result:
    module, pattern = CASES[name]
    (folder / "a.wasm").write_bytes(module)
    for command in (["verify"], ["opt", "-o", "b.wasm"]):
        done = run([*LIMITED, "wasmopt", *command, "a.wasm"], folder)
        if pattern is None:
            right = done.succeeded and not done.errors
        else:
            right = (done.status == 1 and done.errors.count("\n") == 1
                     and done.errors.startswith("a.wasm: byte ")
                     and bool(re.search(pattern, done.errors))
                     and not (folder / "b.wasm").exists())
        if not right:
            return failure(name, f"{command[0]} must say {pattern}", done)
    return Result("PASS", name)


def check_truncation(source: Path, folder: Path) -> Result:
    """Every prefix that ends inside a section is refused, at its end."""
    assemble(source, folder / "whole", None)
    whole = (folder / "whole").read_bytes()
    sections = split_module(whole)
    ends = {len(join_module(sections[:count])) for count in range(len(sections))}
    sizes = [size for size in range(len(whole)) if size not in ends]
    for size in sizes:
        (folder / f"{size}.wasm").write_bytes(whole[:size])
    done = run(["wasmopt", "verify", *(f"{size}.wasm" for size in sizes)], folder)
    found = re.findall(r"^(\d+)\.wasm: byte \1 .*unexpected end", done.errors, re.M)
    name = f"{source.name} cut short"
    if done.status != 1 or found != [str(size) for size in sizes]:
        return failure(name, "verify", done)
    return Result("PASS", name)


def check(job: str | Path, folder: Path) -> list[Result]:
    return [check_truncation(job, folder) if isinstance(job, Path)
            else check_case(job, folder)]


def main() -> int:
    options = make_parser(__doc__).parse_args()
    jobs: list[str | Path] = [*CASES, *(source for source in MODULES
                                        if source.stem == "unused")]
    return run_suite("malformed", check, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
