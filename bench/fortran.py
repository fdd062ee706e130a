"""Time the Fortran kernels beside native gfortran, and those in Fortran 77 also
beside f2c with clang, without and with SIMD128."""

import argparse
import shlex
import shutil
import tempfile
from pathlib import Path

from harness import PEER, RUNNER, Command
from tables import Table
from timing import must_run, race, sample, settle

KERNELS = Path(__file__).resolve().parent / "fortran"
MAIN = KERNELS / "main.c"
SOURCES = {source.stem: source for source in sorted(KERNELS.glob("*.f*"))}


def build(source: Path, flags: list[str], folder: Path) -> dict[str, Command]:
    """The command that runs each build of a kernel."""
    compilers: dict[str, Command] = {
        "ours": ["wasm32-wasi-gfortran", *flags, source],
        "native": ["gfortran", source]}
    if source.suffix == ".f":
        must_run(["f2c", "-a", "-R", source], folder)
        shutil.copy("/usr/include/f2c.h", folder)
        peer = [*PEER, "--no-wasm-opt", "-DF2C", f"{source.stem}.c"]
        compilers |= {"f2c": peer, "f2c-simd": [*peer, "-msimd128"]}

    commands: dict[str, Command] = {}
    for name, (compiler, *arguments) in compilers.items():
        program = folder / f"{source.stem}-{name}"
        must_run([compiler, "-O2", "-w", MAIN, *arguments, "-o", program], folder)
        commands[name] = ([program] if name == "native"
                          else [*RUNNER, "--engine-flag=--no-liftoff", program])
    return commands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p", "--programs", nargs="+", choices=SOURCES,
                        default=list(SOURCES))
    parser.add_argument("-r", "--rounds", type=int, default=3)
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more flags for our compiler: --flags='-a -b'")
    options = parser.parse_args()
    tables = {".f": Table("Fortran 77: seconds at -O2", 3),
              ".f90": Table("Later Fortran: seconds at -O2", 3)}
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        for kernel in options.programs:
            commands = build(SOURCES[kernel], options.flags, Path(folder))
            idle = sample(race, {name: [*command, "idle"]
                                 for name, command in commands.items()}, 2)
            for name, seconds in sample(race, commands, options.rounds).items():
                own = [each - min(idle[name]) for each in seconds]
                tables[SOURCES[kernel].suffix].put(name, kernel, settle(race, own), own)
    for table in tables.values():
        if table.columns:
            table.show([("ours", peer) for peer in table.columns if peer != "ours"], set())


if __name__ == "__main__":
    main()
