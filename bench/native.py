"""Measure the ways out of the graph other than the compiler's own.

native  clang's modules through `wasmopt native`, beside native gcc -O2, Node.js,
        wasm2c and wasmer
opt     the same modules before and after `wasmopt opt`
plugin  gcc -O2 with the plugin, beside plain gcc -O2

A control is a copy of the same file: its ratio to the original shows how much of
any other ratio is noise.  Everything must print the same checksums."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from builder import Builder, Program, copy_of, make_parser
from engines import ENGINES, find_engines
from harness import HOME, RUNNER, Command
from tables import Table
from timing import must_run
from wabt import find_wabt

MEASURES = ["native", "opt", "plugin"]
NODE = [*RUNNER, "--engine-flag=--no-liftoff"]

# wasm2c has no WASI, so it borrows ours, whose calls take the same arguments.
WASM2C_HOST = r"""
#include "module.h"
#include "host/native/runtime.h"
extern _Thread_local const wasmopt_memory *wo_guest_memory;
#define IMPORT "w2c_wasi__snapshot__preview1_"
#define WASI(name, ...) \
  __asm__ (".text; .globl " IMPORT #name "; " IMPORT #name ": jmp wo_wasi_" #name);
#include "host/wasi/wasi.def"
static w2c_module module;
static void start (void *unused) { w2c_module_0x5Fstart (&module); }
int main (int argc, char **argv)
{
  wasmopt_wasi *wasi = wasmopt_wasi_new (argv, NULL);
  wasm_rt_init ();
  wasm2c_module_instantiate (&module, (void *) wasi);
  wo_guest_memory = &(wasmopt_memory) { w2c_module_memory (&module)->data, 1ul << 32 };
  return wo_enter (start, NULL) ? wasmopt_exit_status () : 0;
}
"""


class NativeComparison(Builder):
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        super().__init__(options, folder)
        self.compilers["plugin"] = ["gcc", f"-fplugin={HOME / 'wasmopt.so'}"]

    def compile_natively(self, module: Path, *flags: str) -> Path:
        program = module.with_name(f"{module.name}{''.join(flags)}.native")
        if not program.exists():
            must_run(["wasmopt", "native", *self.options.native_flags, *flags,
                      module, "-o", program])
        return program

    def through_wasm2c(self, module: Path, tools: Path) -> Path:
        folder = module.parent
        support = tools.parent / "share/wabt/wasm2c"
        (folder / "host.c").write_text(WASM2C_HOST)
        must_run([tools / "wasm2c", "--enable-exceptions", "--module-name=module",
                  module, "-o", "module.c"], folder)
        # The first three flags are those that wasm2c needs to be exact.
        must_run(["gcc", "-fno-optimize-sibling-calls", "-frounding-math",
                  "-fsignaling-nans", "-O2", "-march=x86-64-v2", "-w", f"-I{HOME}",
                  f"-I{tools.parent / 'include'}", "module.c", "host.c",
                  *support.glob("*.c"), HOME / "libwasmopt-native.a", "-lm",
                  "-o", "wasm2c"], folder)
        return folder / "wasm2c"

    def through_wasmer(self, program: Program, compiler: str) -> Command:
        """Compile ahead of time, as `wasmopt native` does."""
        module = self.build("clang-standard" if program.name in self.jumping
                            else "clang", program, "-O2")
        compiled = module.with_name(f"{compiler}.wasmu")
        wasmer = ENGINES / "bin" / "wasmer"
        must_run([wasmer, "compile", f"--{compiler}", module, "-o", compiled])
        return [wasmer, "run", "--quiet", f"--{compiler}",
                f"--cache-dir={self.folder}", compiled]

    def measure_native(self) -> None:
        peers = not self.options.no_peers
        wabt = find_wabt() if peers else None
        has_wasmer = peers and bool(find_engines())
        if peers and not (wabt and has_wasmer):
            print("wasm2c and wasmer come from conda-forge, and need micromamba")

        def commands_of(program: Program) -> dict[str, Command]:
            module = self.build("clang", program, "-O2")
            ours = self.compile_natively(module)
            commands: dict[str, Command] = {
                "ours": [ours], "control": [copy_of(ours)],
                "gcc": [self.build("native", program, "-O2")],
                "node": [*NODE, module]}
            if peers:
                commands["checked"] = [self.compile_natively(module, "--bounds=check")]
            if wabt:
                commands["wasm2c"] = [self.through_wasm2c(module, wabt)]
            if has_wasmer:
                commands["wasmer"] = self.through_wasmer(program, "cranelift")
                commands["wasmer-llvm"] = self.through_wasmer(program, "llvm")
            return commands

        table = self.time_all(
            "Seconds to run clang's modules, -O2; ours is wasmopt native", commands_of)
        others = [name for name in table.columns if name not in ("ours", "control")]
        table.show([*(("ours", name) for name in others), ("control", "ours")], set())

    def optimised(self, program: Program) -> tuple[Path, Path]:
        before = self.build("clang", program, "-O2")
        after = before.with_name("optimised.wasm")
        if not after.exists():
            must_run(["wasmopt", "opt", before, "-o", after])
        return before, after

    def measure_opt(self) -> None:
        sizes = Table("Bytes of clang's modules, -O2; ours is after wasmopt opt", 0)
        for program in self.programs:
            for name, module in zip(("clang", "ours"), self.optimised(program)):
                sizes.put(name, program.name, module.stat().st_size)
        sizes.show([("ours", "clang")], set())

        def commands_of(program: Program) -> dict[str, Command]:
            before, after = self.optimised(program)
            return {"clang": [*NODE, before], "ours": [*NODE, after],
                    "control": [*NODE, copy_of(before)]}

        table = self.time_all("Seconds to run them, node --no-liftoff", commands_of)
        table.show([("ours", "clang"), ("control", "clang")], set())

    def measure_plugin(self) -> None:
        def commands_of(program: Program) -> dict[str, Command]:
            plain = self.build("native", program, "-O2")
            ours = self.build("plugin", program, "-O2")
            carried = ours.with_name("carried.wasm")
            must_run(["wasmopt", "extract", ours, "-o", carried])
            if must_run([*NODE, carried]).output != must_run([plain]).output:
                sys.exit(f"{program.name}: the extracted module's checksum differs")
            return {"gcc": [plain], "ours": [ours], "control": [copy_of(plain)]}

        table = self.time_all(
            "Seconds to run, gcc -O2; ours is with -fplugin=wasmopt.so", commands_of)
        table.show([("ours", "gcc"), ("control", "gcc")], set())
        print("What wasmopt extract gets from them prints the same checksums.")


def main() -> None:
    parser = make_parser(__doc__, MEASURES)
    parser.add_argument("--native-flags", type=shlex.split, default=[],
                        help="more flags for wasmopt native: --native-flags='-a -b'")
    parser.add_argument("--no-peers", action="store_true",
                        help="leave out wasm2c, wasmer and --bounds=check")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        comparison = NativeComparison(options, Path(folder))
        for measure in options.measures:
            getattr(comparison, f"measure_{measure}")()
        comparison.keep()


if __name__ == "__main__":
    main()
