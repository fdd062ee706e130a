"""Time the benchmarks under each sanitizer, beside their plain builds.

A bad access ends the run.  Leaks do not, since some of the programs have them."""

import os
import tempfile
from pathlib import Path
from statistics import geometric_mean

from builder import Builder, Program, make_parser
from harness import RUNNER, Command
from timing import race, sample


def main() -> None:
    options = make_parser(__doc__, ["address", "undefined"]).parse_args()
    os.environ["ASAN_OPTIONS"] = "detect_leaks=0"
    rounds = options.rounds or 3
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        builder = Builder(options, Path(folder))

        def command(program: Program, level: str) -> Command:
            return [*RUNNER, builder.build("ours", program, level)]

        print(f"{'':12}{'plain':>10}" + "".join(f"{name:>11}" for name in options.measures))
        rows = []
        for program in builder.programs:
            commands = {"plain": command(program, "-O2")}
            for name in options.measures:
                commands[name] = command(program, f"-O2 -fsanitize={name}")
            plain, *others = (sum(each) / rounds
                              for each in sample(race, commands, rounds).values())
            rows.append([seconds / plain for seconds in others])
            print(f"{program.name:12}{plain:8.3f} s"
                  + "".join(f"{ratio:11.2f}" for ratio in rows[-1]), flush=True)
        print(f"{'geometric mean':22}"
              + "".join(f"{geometric_mean(column):11.2f}" for column in zip(*rows)))
        builder.keep()


if __name__ == "__main__":
    main()
