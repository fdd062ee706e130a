"""Count the WebAssembly instructions that a program runs.

Unlike time, the count is the same on every run and machine.  It weighs all
instructions alike, so it cannot show what a select saves over a branch."""

from collections.abc import Iterator
from pathlib import Path

from timing import must_run

# What only marks structure costs nothing.
MARKERS = {"block", "loop", "try", "else", "end", "catch", "catch_all", "delegate"}
# Control may arrive or leave at these.
BOUNDARIES = MARKERS | {"if", "br", "br_if", "br_table", "return", "call",
                        "call_indirect", "return_call", "return_call_indirect",
                        "throw", "rethrow", "unreachable"}
FEATURES = ["--enable-exceptions", "--enable-tail-call"]

RUN_AND_PRINT = """
const wasi = new (require("node:wasi").WASI)({ version: "preview1", args: ["a"] });
const code = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
const instance = new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport });
process.exitCode = wasi.start(instance);
console.log(String(instance.exports.count.value));
"""


def with_counter(lines: list[str]) -> Iterator[str]:
    """wasm2wat gives each instruction a line, indented by four or more."""
    pending = 0
    for line, following in zip(lines, [*lines[1:], ""]):
        if line.startswith("    ") and not line.lstrip().startswith("("):
            name = line.split()[0].rstrip(")")
            pending += name not in MARKERS
            if pending and (name in BOUNDARIES or not following.startswith("    ")):
                yield f"global.get $count i64.const {pending} i64.add global.set $count"
                pending = 0
        yield line


def count_instructions(module: Path) -> int:
    text = must_run(["wasm2wat", *FEATURES, module]).output.rstrip().removesuffix(")")
    source, counting = module.with_suffix(".wat"), module.with_suffix(".counting")
    source.write_text("\n".join(with_counter(text.splitlines()))
                      + '\n(global $count (export "count") (mut i64) (i64.const 0)))')
    must_run(["wat2wasm", *FEATURES, source, "-o", counting])
    output = must_run(["node", "--no-turbo-fast-api-calls", "--no-liftoff",
                       "-e", RUN_AND_PRINT, counting]).output
    return int(output.split()[-1])
