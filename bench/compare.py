"""Measure our compiler beside clang 22 and native GCC, in one run.

run      -O2, under Node.js with --no-liftoff
default  the same under Node.js's defaults, which can leave a long loop unoptimised
node-26  the same under Node.js 26 with --no-liftoff, from conda-forge
wasmer   the same under wasmer's Cranelift, from conda-forge
lto      -O3 -flto on both sides, under Node.js with --no-liftoff
size     -Os: the objects' code, and the stripped module beside binaryen's
compile  the time to compile at -O2

The control is a copy of our module: its ratio to the original shows how much of
any other ratio is noise."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from builder import Builder, Program, code_bytes, copy_of, make_parser
from engines import ENGINES, find_engines
from harness import HOME, RUNNER, Command
from tables import Column, Table, draw_chart
from timing import must_run

MEASURES = ["run", "default", "node-26", "wasmer", "lto", "size", "compile"]
PEERS = ["clang", "clang-simd"]
OPTIMISED_NODE = [*RUNNER, "--engine-flag=--no-liftoff"]
# What both compilers' modules use.
BINARYEN_FEATURES = ["--enable-bulk-memory", "--enable-sign-ext", "--enable-simd",
                     "--enable-nontrapping-float-to-int", "--enable-mutable-globals",
                     "--enable-exception-handling", "--enable-reference-types"]


class Comparison(Builder):
    def measure_runs(self, title: str, level: str, launch: Callable[[Path], Command],
                     turns: bool = False, suffix: str = "") -> Column:
        """SUFFIX names the compilers' variants for programs that need setjmp."""
        def commands_of(program: Program) -> dict[str, Command]:
            variant = suffix if program.name in self.jumping else ""
            modules = {name: self.build(name + variant, program, level)
                       for name in ("ours", *PEERS)}
            modules["control"] = copy_of(modules["ours"])
            return {**{name: launch(module) for name, module in modules.items()},
                    "native": [self.build("native", program, "-O2")]}

        table = self.time_all(f"Seconds to run, {level}, {title}", commands_of, turns)
        peer = table.least(*PEERS)
        table.show([("ours", peer), ("ours", "native"), ("control", "ours")],
                   self.held_out)
        return table.ratios("ours", peer)

    def measure_run(self, level: str = "-O2") -> Column:
        return self.measure_runs("node --no-liftoff", level,
                                 lambda module: [*OPTIMISED_NODE, module])

    def measure_lto(self) -> Column:
        return self.measure_run("-O3 -flto")

    def measure_default(self) -> Column:
        return self.measure_runs("node's default tiers", "-O2",
                                 lambda module: [*RUNNER, module], turns=True)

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
            for name in ("ours", *PEERS):
                module = self.build(name, program, "-Os")
                code.put(name, program.name,
                         sum(map(code_bytes, module.parent.glob("*.o"))))
                linked.put(name, program.name, module.stat().st_size)
                small.put(name, program.name,
                          self.smallest_module(name, module).stat().st_size)
        for table in (code, linked, small):
            table.show([("ours", table.least(*PEERS))], self.held_out)
        return small.ratios("ours", small.least(*PEERS))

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
    options = parser.parse_args()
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
