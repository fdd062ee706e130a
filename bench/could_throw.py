"""Time a loop that could throw against the same loop under -fno-exceptions.

The control is a copy of the module without exceptions: its ratio to the original
shows how much of the other ratio is noise."""

import argparse
import shutil
import tempfile
from pathlib import Path

from harness import RUNNER, Command
from timing import must_run, race, sample

SOURCE = Path(__file__).resolve().parent / "could-throw.cc"
BASELINE = "-fno-exceptions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=3)
    parser.add_argument("--destructor", action="store_true",
                        help="put an object with a destructor in the loop")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        modules = {name: Path(folder, name)
                   for name in (BASELINE, "-fexceptions", "control")}
        for flag in (BASELINE, "-fexceptions"):
            must_run(["wasm32-wasi-g++", "-O2", flag, SOURCE,
                      *(["-DWITH_DESTRUCTOR"] if options.destructor else []),
                      "-o", modules[flag]])
        shutil.copy(modules[BASELINE], modules["control"])

        commands: dict[str, Command] = {
            name: [*RUNNER, "--engine-flag=--no-liftoff", module]
            for name, module in modules.items()}
        whole = sample(race, commands, options.rounds)
        idle = sample(race, {name: [*command, "idle"]
                             for name, command in commands.items()}, options.rounds)
    seconds = {name: (sum(whole[name]) - sum(idle[name])) / options.rounds
               for name in modules}
    for name, own in seconds.items():
        print(f"{name:16}{own:8.3f} s{own / seconds[BASELINE]:8.3f}")


if __name__ == "__main__":
    main()
