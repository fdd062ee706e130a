"""Time two programs on one thread and on two, and the creation of a thread,
beside native builds.  The machine must have two processors to spare."""

import argparse
import tempfile
from pathlib import Path

from harness import RUNNER, Command
from timing import must_run

SOURCE = Path(__file__).resolve().parent / "parallel.c"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=3)
    options = parser.parse_args()

    def best(command: Command, work: str, threads: int) -> float:
        return min(float(must_run(["env", f"OMP_NUM_THREADS={threads}", *command,
                                   work]).output) for _ in range(options.rounds))

    with tempfile.TemporaryDirectory(prefix="wasmopt-") as folder:
        module, native = Path(folder, "a.wasm"), Path(folder, "a")
        must_run(["wasm32-wasi-gcc", "-O2", "-fopenmp", SOURCE, "-o", module])
        must_run(["gcc", "-O2", "-fopenmp", SOURCE, "-o", native])
        builds: dict[str, Command] = {
            "Node.js": [*RUNNER, "--engine-flag=--no-liftoff", module], "gcc": [native]}
        for name, command in builds.items():
            for work in ("compute", "allocate"):
                one, two = best(command, work, 1), best(command, work, 2)
                print(f"{name:8}{work:9}{one:7.0f} ms on one,{two:7.0f} ms on two:"
                      f" {one / two:.2f} times as fast")
            print(f"{name:8}create and join {best(command, 'create', 1):.3f} ms", flush=True)


if __name__ == "__main__":
    main()
