"""Measure our compiler beside clang 22 and native GCC, in one run.

Timings are interleaved, and each is the best of its rounds, less the time to
start an empty program.  The control is a copy of our module: its ratio to the
original shows how much of any other ratio is noise."""

import argparse
import math
import re
import shlex
import shutil
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from harness import GCC_SOURCE, PEER, RUNNER, Command, Finished, run

PROGRAMS = Path(__file__).resolve().parent / "programs"
RUNTIME = PROGRAMS.parent.parent / "runtime"
MEASURES = ["run", "run-default", "size", "compile"]
STEP_SECONDS = 600

# For each compiler, a figure for each program.
Table = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Program:
    name: str
    sources: list[str]
    flags: list[str]
    libraries: list[str]
    held_out: bool = False

    @property
    def is_cxx(self) -> bool:
        return self.sources[0].endswith(".cc")


def program_sources() -> dict[str, Path]:
    return {source.stem: source for source in sorted(PROGRAMS.glob("*.c*"))}


def read_program(source: Path) -> Program:
    """The first line gives the flags and the other sources.  The second says
    if the program is held out of all tuning."""
    line, summary, *_ = source.read_text().splitlines()
    words = [word.replace("$GCCSRC", str(GCC_SOURCE)).replace("$PROGRAMS", str(PROGRAMS))
             for word in line.removeprefix("/* build:").removesuffix("*/").split()]
    sources = [word for word in words if word.endswith(".c")]
    libraries = [word for word in words if word.startswith("-l")]
    flags = [word for word in words if word not in sources + libraries]
    return Program(source.stem, [str(source), *sources], flags, libraries,
                   summary.startswith("/* held out"))


def must_run(command: Command, folder: Path | None = None) -> Finished:
    finished = run(command, folder, STEP_SECONDS)
    if not finished.succeeded:
        sys.exit(f"{finished.command}\n{finished.errors}{finished.complaint}")
    return finished


def timed(command: Command, folder: Path | None = None) -> tuple[float, str]:
    start = time.perf_counter()
    output = must_run(command, folder).output
    return time.perf_counter() - start, output


def code_bytes(path: Path) -> int:
    sections = must_run(["wasm-objdump", "-h", path]).output
    code = re.search(r"Code .*size=(\w+)", sections)
    return int(code[1], 16) if code else 0


def best_peer(table: Table) -> str:
    """Whichever of clang's two builds does better over the whole set."""
    return min(("clang", "clang-simd"),
               key=lambda name: geometric_mean(table[name].values()))


def print_table(title: str, table: Table, digits: int,
                ratios: list[tuple[str, str]]) -> None:
    columns = {name: (figures, digits) for name, figures in table.items()}
    for top, bottom in ratios:
        columns[f"{top}/{bottom}"] = ({program: figure / table[bottom][program]
                                       for program, figure in table[top].items()}, 3)
    print(f"\n{title}\n{'':10}" + "".join(f"{name:>{max(len(name), 8) + 2}}"
                                          for name in columns))
    for program in [*table["ours"], "geomean"]:
        row = f"{program:10}"
        for name, (figures, places) in columns.items():
            figure = figures.get(program, geometric_mean(figures.values()))
            row += f"{figure:{max(len(name), 8) + 2}.{places}f}"
        print(row, flush=True)


class Comparison:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        # Without --no-wasm-opt, clang would run binaryen if it found it.
        peer = [*PEER, "--no-wasm-opt"]
        self.compilers = {"ours": ["wasm32-wasi-gcc"], "clang": peer,
                          "clang-simd": [*peer, "-msimd128"], "native": ["gcc"]}
        self.programs: list[Program] = []
        self.jumping: set[str] = set()

    def driver(self, compiler: str, program: Program) -> list[str]:
        command, *flags = self.compilers[compiler]
        if program.is_cxx:
            command = command.replace("gcc", "g++").replace("clang", "clang++")
        return [command, *flags]

    def borrows_setjmp(self, compiler: str, program: Program) -> bool:
        return compiler.startswith("clang") and program.name in self.jumping

    def compile_command(self, compiler: str, program: Program,
                        level: str) -> list[str]:
        jumps = (["-mllvm", "-wasm-enable-sjlj", f"-I{self.lent_setjmp()}"]
                 if self.borrows_setjmp(compiler, program) else [])
        return [*self.driver(compiler, program), level, "-w", *program.flags, *jumps,
                *(self.options.flags if compiler == "ours" else []),
                "-c", *program.sources]

    def build(self, compiler: str, program: Program, level: str) -> Path:
        """Build the program once, beside its objects."""
        folder = self.folder / f"{program.name}-{compiler}{level}"
        if not folder.exists():
            folder.mkdir()
            must_run(self.compile_command(compiler, program, level), folder)
            # The peer gets what our link step does unasked.
            extra = (["-Wl,--compress-relocations,-z,stack-size=8388608"]
                     if compiler.startswith("clang") else [])
            if self.borrows_setjmp(compiler, program):
                extra.append(str(self.lent_setjmp() / "setjmp.o"))
            must_run([*self.driver(compiler, program), "-s", *extra,
                      *sorted(folder.glob("*.o")), *program.libraries], folder)
        return folder / "a.out"

    def add_program(self, program: Program) -> None:
        headers = must_run([*self.compile_command("ours", program, "-O2"), "-M"])
        if "/setjmp.h" in headers.output:
            self.jumping.add(program.name)
        self.programs.append(program)

    def lent_setjmp(self) -> Path:
        """Debian has no setjmp for clang, so it gets our header and runtime."""
        folder = self.folder / "setjmp"
        if not folder.exists():
            folder.mkdir()
            shutil.copy(RUNTIME / "include" / "setjmp.h", folder)
            must_run(["wasm32-wasi-gcc", "-O2", "-c", RUNTIME / "setjmp.c"], folder)
        return folder

    def run_command(self, compiler: str, program: Program,
                    engine_flags: list[str]) -> Command:
        if compiler == "native":
            return [self.build(compiler, program, "-O2")]
        if compiler == "control":
            original = self.build("ours", program, "-O2")
            module = shutil.copy(original, original.with_name("control"))
        else:
            module = self.build(compiler, program, "-O2")
        return [*RUNNER, *(f"--engine-flag={flag}" for flag in engine_flags), module]

    def measure_run(self, title: str, engine_flags: list[str]) -> None:
        empty = self.folder / "empty.c"
        empty.write_text("int main (void) { return 0; }\n")
        programs = [Program("", [str(empty)], [], []), *self.programs]
        table: Table = {name: {} for name in [*self.compilers, "control"]}
        for program in programs:
            commands = {name: self.run_command(name, program, engine_flags)
                        for name in table}
            outputs = {}
            for _ in range(self.options.rounds):
                for name, command in commands.items():
                    seconds, outputs[name] = timed(command)
                    table[name][program.name] = min(
                        seconds, table[name].get(program.name, math.inf))
                if len(set(outputs.values())) != 1:
                    sys.exit(f"{program.name}: the checksums differ: {outputs}")
        for name, figures in table.items():
            start_up = figures.pop("")
            table[name] = {key: value - start_up for key, value in figures.items()}
        print_table(title, table, 3, [("ours", best_peer(table)),
                                      ("ours", "native"), ("control", "ours")])

    def measure_size(self) -> None:
        code: Table = {}
        whole: Table = {}
        for name in ("ours", "clang", "clang-simd"):
            modules = {program.name: self.build(name, program, "-Os")
                       for program in self.programs}
            code[name] = {key: sum(map(code_bytes, module.parent.glob("*.o")))
                          for key, module in modules.items()}
            whole[name] = {key: module.stat().st_size
                           for key, module in modules.items()}
        for title, table in (("Bytes of code in the objects, -Os", code),
                             ("Bytes of the stripped module, -Os", whole)):
            print_table(title, table, 0, [("ours", best_peer(table))])

    def measure_compile(self) -> None:
        table: Table = {"ours": {}, "clang": {}, "native": {}}
        for program in self.programs:
            for _ in range(self.options.rounds):
                for name, figures in table.items():
                    command = self.compile_command(name, program, "-O2")
                    figures[program.name] = min(timed(command, self.folder)[0],
                                                figures.get(program.name, math.inf))
        print_table("Seconds to compile, -O2", table, 3,
                    [("ours", "clang"), ("ours", "native")])


def parse_options() -> argparse.Namespace:
    names = list(program_sources())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p", "--programs", nargs="+", choices=names, default=names)
    parser.add_argument("-m", "--measures", nargs="+", choices=MEASURES,
                        default=MEASURES)
    parser.add_argument("-r", "--rounds", type=int, default=5)
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more flags for our compiler: --flags='-a -b'")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="copy the objects and modules here")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        comparison = Comparison(options, Path(folder))
        for name in options.programs:
            comparison.add_program(read_program(program_sources()[name]))
        if "run" in options.measures:
            comparison.measure_run("Seconds to run, -O2, node --no-liftoff",
                                   ["--no-liftoff"])
        if "run-default" in options.measures:
            comparison.measure_run("Seconds to run, -O2, node's default tiers", [])
        if "size" in options.measures:
            comparison.measure_size()
        if "compile" in options.measures:
            comparison.measure_compile()
        if options.keep:
            shutil.copytree(folder, options.keep, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
