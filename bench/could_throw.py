"""Time a loop that could throw against the same loop under -fno-exceptions.

Runs are interleaved, and each figure is the least processor time of its rounds,
less the time to start.  The control is a copy of the module without exceptions:
its ratio to the original shows how much of the other ratio is noise."""

import argparse
import math
import resource
import shutil
import sys
import tempfile
from pathlib import Path

from compare import PROGRAMS, must_run
from harness import RUNNER, Command

BASELINE = "-fno-exceptions"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: Command) -> tuple[float, str]:
    start = children_seconds()
    output = must_run(command).output
    return children_seconds() - start, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=10)
    parser.add_argument("--destructor", action="store_true",
                        help="put an object with a destructor in the loop")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        modules = {name: Path(folder, name)
                   for name in (BASELINE, "-fexceptions", "control")}
        for flag in (BASELINE, "-fexceptions"):
            must_run(["wasm32-wasi-g++", "-O2", flag, PROGRAMS.parent / "could-throw.cc",
                      *(["-DWITH_DESTRUCTOR"] if options.destructor else []),
                      "-o", modules[flag]])
        shutil.copy(modules[BASELINE], modules["control"])

        whole = dict.fromkeys(modules, math.inf)
        start_up = dict.fromkeys(modules, math.inf)
        checksums = set()
        for _ in range(options.rounds):
            for name, module in modules.items():
                command = [*RUNNER, "--engine-flag=--no-liftoff", str(module)]
                seconds, checksum = timed(command)
                checksums.add(checksum)
                whole[name] = min(whole[name], seconds)
                start_up[name] = min(start_up[name], timed([*command, "idle"])[0])
    if len(checksums) != 1:
        sys.exit(f"the checksums differ: {checksums}")
    baseline = whole[BASELINE] - start_up[BASELINE]
    for name in modules:
        seconds = whole[name] - start_up[name]
        print(f"{name:16}{seconds:8.3f} s{seconds / baseline:8.3f}")


if __name__ == "__main__":
    main()
