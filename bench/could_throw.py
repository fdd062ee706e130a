"""Time a loop that could throw against the same loop under -fno-exceptions.

Runs are interleaved, and each figure is the best of its rounds, less the time
to start.  The control is a copy of the module without exceptions: its ratio to
the original shows how much of the other ratio is noise."""

import argparse
import math
import shutil
import sys
import tempfile
from pathlib import Path

from compare import PROGRAMS, must_run, timed
from harness import RUNNER

BASELINE = "-fno-exceptions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        modules = {name: Path(folder, name)
                   for name in (BASELINE, "-fexceptions", "control")}
        for flag in (BASELINE, "-fexceptions"):
            must_run(["wasm32-wasi-g++", "-O2", flag, PROGRAMS / "could-throw.cc",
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
