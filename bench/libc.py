"""Time the parts of wasi-libc that we replace, beside wasi-libc's own.

One object from clang is linked both ways, so only the libraries differ."""

import argparse
import fnmatch
import tempfile
from pathlib import Path

from harness import PEER, RUNNER
from timing import must_run, race, sample

SOURCE = Path(__file__).resolve().parent / "libc.c"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loops", nargs="*", default=["*"], help="such as 'malloc*'")
    parser.add_argument("-r", "--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        code, ours, theirs = (Path(folder, name) for name in ("libc.o", "ours", "theirs"))
        must_run([*PEER, "-O2", "-fno-builtin", "-c", SOURCE, "-o", code])
        must_run(["wasm32-wasi-gcc", code, "-o", ours])
        must_run([*PEER, code, "-o", theirs])

        def seconds(loop: str) -> list[float]:
            samples = sample(race, {
                module.name: [*RUNNER, "--engine-flag=--no-liftoff", module, loop]
                for module in (ours, theirs)}, options.rounds)
            return [sum(each) / options.rounds for each in samples.values()]

        idle = seconds("idle")
        print(f"{'':18}{'wasmopt':>10}{'wasi-libc':>10}{'ratio':>8}")
        for loop in must_run([*RUNNER, ours]).output.split():
            if any(fnmatch.fnmatch(loop, pattern) for pattern in options.loops):
                own, peer = (whole - start for whole, start in zip(seconds(loop), idle))
                print(f"{loop:18}{own:8.3f} s{peer:8.3f} s{own / peer:8.2f}", flush=True)


if __name__ == "__main__":
    main()
