"""Measure our compiler beside clang and native GCC, in one run.

run      -O2, under Node.js with --no-liftoff
default  the same under Node.js's defaults, which can leave a long loop unoptimised
node-26  the same under Node.js 26 with --no-liftoff, from conda-forge
wasmer   the same under wasmer's Cranelift, from conda-forge
lto      -O3 -flto on both sides, under Node.js with --no-liftoff
profile  -O2 and -O2 -flto with a profile from other input, beside plain -O2
runtime  as run, and also clang's objects with our linker and libraries
size     -Os: the objects' code, and the stripped module beside binaryen's
compile  the time to compile at -O2

The control is a copy of our module: its ratio to the original shows how much of
any other ratio is noise."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from builder import Builder, Program, code_bytes, copy_of, make_parser
from engines import ENGINES, find_engines
from harness import HOME, PEER, RUNNER, Command
from tables import Column, Table, draw_chart
from timing import must_run

MEASURES = ["run", "default", "node-26", "wasmer", "lto", "profile", "runtime", "size",
            "compile"]
PEERS = ["clang", "clang-simd"]
OPTIMISED_NODE = [*RUNNER, "--engine-flag=--no-liftoff"]
# What both compilers' modules use.
BINARYEN_FEATURES = ["--enable-bulk-memory", "--enable-sign-ext", "--enable-simd",
                     "--enable-nontrapping-float-to-int", "--enable-mutable-globals",
                     "--enable-exception-handling", "--enable-reference-types"]

Variants = dict[str, Callable[[Program], Path]]


class Comparison(Builder):
    @property
    def peers(self) -> list[str]:
        return [name for name in PEERS if name in self.options.beside]

    def measure_runs(self, title: str, level: str, launch: Callable[[Path], Command],
                     suffix: str = "", variants: Variants | None = None) -> Column:
        """SUFFIX names the compilers' variants for programs that need setjmp.
        VARIANTS make more builds to time."""
        beside = self.options.beside

        def commands_of(program: Program) -> dict[str, Command]:
            variant = suffix if program.name in self.jumping else ""
            modules = {name: self.build(name + variant, program, level)
                       for name in ("ours", *self.peers)}
            modules |= {name: make(program) for name, make in (variants or {}).items()}
            if "control" in beside:
                modules["control"] = copy_of(modules["ours"])
            commands = {name: launch(module) for name, module in modules.items()}
            if "native" in beside:
                commands["native"] = [self.build("native", program, "-O2")]
            return commands

        table = self.time_all(f"Seconds to run, {level}, {title}", commands_of)
        peer = table.least(*self.peers)
        table.show([("ours", peer), *((name, peer) for name in variants or {}),
                    *(pair for pair in (("ours", "native"), ("control", "ours"))
                      if set(pair) <= set(table.columns))], self.held_out)
        return table.ratios("ours", peer)

    def measure_run(self, level: str = "-O2", variants: Variants | None = None) -> Column:
        return self.measure_runs("node --no-liftoff", level,
                                 lambda module: [*OPTIMISED_NODE, module],
                                 variants=variants)

    def measure_lto(self) -> Column:
        return self.measure_run("-O3 -flto")

    def build_with_profile(self, program: Program, level: str = "-O2") -> Path:
        """The counts lie beside the objects, which keep their names."""
        folder = Path(tempfile.mkdtemp(prefix=f"{program.name}-profile-", dir=self.folder))
        must_run([*RUNNER, self.build_in(folder, "ours", program,
                                         "-O2 -fprofile-generate -DSEED=2")])
        return self.build_in(folder, "ours", program, f"{level} -fprofile-use")

    def measure_profile(self) -> Column:
        return self.measure_run(variants={
            "profiled": self.build_with_profile,
            "with-lto": lambda program: self.build_with_profile(program, "-O2 -flto")})

    def relink_peer(self, program: Program) -> Path:
        """C++ keeps clang's library, whose templates its objects hold."""
        folder = self.build(self.peers[-1], program, "-O2").parent
        libraries = [must_run([*PEER, f"-print-file-name={name}"]).output.strip()
                     for name in ("libc++.a", "libc++abi.a") if program.is_cxx]
        must_run(["wasm32-wasi-gcc", "-O2", "-s", *sorted(folder.glob("*.o")), *libraries,
                  *program.libraries, "-o", "relinked"], folder)
        return folder / "relinked"

    def measure_runtime(self) -> Column:
        return self.measure_run(variants={"relinked": self.relink_peer})

    def measure_default(self) -> Column:
        return self.measure_runs("node's default tiers", "-O2",
                                 lambda module: [*RUNNER, module])

    def measure_node_26(self) -> Column:
        node: Command = [ENGINES / "bin" / "node", "--no-warnings", "--no-liftoff",
                         HOME / "run.js"]
        return self.measure_runs("Node.js 26 --no-liftoff", "-O2",
                                 lambda module: [*node, module])

    def measure_wasmer(self) -> Column:
        wasmer = ENGINES / "bin" / "wasmer"

        def launch(module: Path) -> Command:
            compiled = module.with_suffix(".wasmu")
            must_run([wasmer, "compile", "--cranelift", module, "-o", compiled])
            return [wasmer, "run", "--quiet", "--cranelift", "--cache-dir=.", compiled]

        return self.measure_runs("wasmer", "-O2", launch, suffix="-standard")

    def smallest_module(self, compiler: str, module: Path) -> Path:
        small = module.with_name("small.wasm")
        must_run([*(["wasmopt", "opt", "--strip"] if compiler == "ours"
                    else ["wasm-opt", "-Oz", "--strip-producers", *BINARYEN_FEATURES]),
                  module, "-o", small])
        return small

    def measure_size(self) -> Column:
        code = Table("Bytes of code in the objects, -Os", 0)
        linked = Table("Bytes of the stripped module, -Os", 0)
        small = Table("The same, after wasmopt opt on ours and wasm-opt -Oz on clang's", 0)
        for program in self.programs:
            for name in ("ours", *self.peers):
                module = self.build(name, program, "-Os")
                code.put(name, program.name,
                         sum(map(code_bytes, module.parent.glob("*.o"))))
                linked.put(name, program.name, module.stat().st_size)
                small.put(name, program.name,
                          self.smallest_module(name, module).stat().st_size)
        for table in (code, linked, small):
            table.show([("ours", table.least(*self.peers))], self.held_out)
        return small.ratios("ours", small.least(*self.peers))

    def measure_compile(self) -> Column:
        table = self.time_all(
            "Seconds to compile, -O2",
            lambda program: {name: self.compile_command(name, program, "-O2")
                             for name in ("ours", "clang", "native")},
            less_start_up=False)
        table.show([("ours", "clang"), ("ours", "native")], self.held_out)
        return table.ratios("ours", "clang")


CHARTED = {"run": "Run time, -O2", "size": "Smallest module, -Os",
           "compile": "Compile time, -O2"}


def main() -> None:
    parser = make_parser(__doc__, MEASURES)
    parser.add_argument("--chart", type=Path, default=Path("bench.svg"), metavar="FILE",
                        help="where to draw the ratios to clang")
    others = [*PEERS, "native", "control"]
    parser.add_argument("--beside", nargs="+", choices=others, default=others,
                        help="the other builds to run")
    options = parser.parse_args()
    if not set(PEERS) & set(options.beside):
        parser.error("--beside needs clang or clang-simd")
    panels = {}
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        comparison = Comparison(options, Path(folder))
        for measure in options.measures:
            if measure in ("node-26", "wasmer") and not find_engines():
                print(f"\n{measure} comes from conda-forge, and needs micromamba")
                continue
            ratios = getattr(comparison, f"measure_{measure.replace('-', '_')}")()
            if measure in CHARTED:
                panels[f"{CHARTED[measure]}: ours / clang's"] = ratios
        comparison.keep()
    if panels:
        draw_chart(options.chart, panels, comparison.held_out)


if __name__ == "__main__":
    main()
