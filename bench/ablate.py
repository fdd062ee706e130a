"""Measure what turning off each pass does to code size and run time.

Sizes are of the objects' code.  The count is of WebAssembly instructions run.
Times are the engine's processor time in a race.
A module that is the same without a pass is not run.  The control is the
unchanged module, timed again: it shows how much of any other time is noise."""

import argparse
import re
import shlex
import tempfile
from pathlib import Path
from statistics import geometric_mean

from builder import Program, code_bytes, program_sources, read_program
from counting import count_instructions
from harness import RUNNER, Command
from timing import must_run, race, sample

LEVELS = ["-O2", "-Os"]


def optional_passes() -> list[str]:
    return re.findall(r"(\S+) +from -O", must_run(["wasmopt", "opt", "--help"]).output)


def build(program: Program, flags: list[str], folder: Path) -> int:
    """Leave a.out in the folder, and return the bytes of code."""
    folder.mkdir()
    driver = "wasm32-wasi-g++" if program.is_cxx else "wasm32-wasi-gcc"
    must_run([driver, "-w", *flags, *program.flags, "-c",
              *program.sources], folder)
    objects = sorted(folder.glob("*.o"))
    must_run([driver, "-s", *objects, *program.flags, *program.libraries], folder)
    return sum(map(code_bytes, objects))


def time_ratios(base: Path, modules: dict[str, Path], rounds: int) -> dict[str, float]:
    commands: dict[str, Command] = {
        name: [*RUNNER, "--engine-flag=--no-liftoff", module]
        for name, module in {"": base, "control": base, **modules}.items()}
    seconds = sample(race, commands, rounds)
    return {name: sum(seconds[name]) / sum(seconds[""]) for name in commands}


def measure(program: Program, options: argparse.Namespace,
            folder: Path) -> dict[str, dict[str, float]]:
    """For each column, the ratio without each pass to with it."""
    columns = {}
    for level in LEVELS:
        flags = [level, *options.flags]
        size = build(program, flags, folder / level)
        columns[f"bytes {level}"] = {
            name: build(program, [*flags, f"-fplugin-arg-wasmopt-disable={name}"],
                        folder / f"{name}{level}") / size
            for name in options.passes}
    base = folder / "-O2/a.out"
    modules = {name: folder / f"{name}-O2/a.out" for name in options.passes}
    modules = {name: module for name, module in modules.items()
               if module.read_bytes() != base.read_bytes()}
    count = count_instructions(base)
    columns["count -O2"] = {name: count_instructions(module) / count
                            for name, module in modules.items()}
    if options.rounds:
        columns["time -O2"] = time_ratios(base, modules, options.rounds)
    return columns


def print_table(title: str, results: list[dict[str, dict[str, float]]],
                passes: list[str]) -> None:
    print(f"\n{title:16}" + "".join(f"{column:>11}" for column in results[0]))
    for name in [*passes, "control"]:
        means = [geometric_mean(result[column].get(name, 1) for result in results)
                 for column in results[0]]
        print(f"{name:16}" + "".join(f"{mean - 1:+11.2%}" for mean in means),
              flush=True)


def main() -> None:
    names = list(program_sources())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p", "--programs", nargs="+", choices=names, default=names)
    parser.add_argument("--passes", nargs="+", default=optional_passes())
    parser.add_argument("-r", "--rounds", type=int, default=2,
                        help="0 leaves out the times")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more flags for our compiler: --flags='-a -b'")
    options = parser.parse_args()
    results = []
    for name in options.programs:
        with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
            results.append(measure(read_program(program_sources()[name]), options,
                                   Path(folder)))
        print_table(name, results[-1:], options.passes)
    print_table("geomean", results, options.passes)


if __name__ == "__main__":
    main()
