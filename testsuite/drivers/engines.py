"""Have DejaGnu run the tests of unwinding and C++ in the standard encoding of
exceptions.

Debian's Node.js cannot, so this installs Node.js 26 and wasmer from conda-forge
into engines/, once, with micromamba.  Without that the suite is skipped."""

import os
import subprocess
import sys
from pathlib import Path

from harness import HOME, Command, install_from_conda, make_parser, skip_suite

ENGINES = Path(os.environ.get("WASMOPT_ENGINES", "engines")).absolute()
STANDARD = "-mwasm-exceptions=standard"
FOLDERS = ["unwinding", "c++"]


def find_engines() -> dict[str, Command]:
    """The commands that run the standard encoding; none without micromamba."""
    if not ((ENGINES / "bin" / "wasmer").exists()
            or install_from_conda(ENGINES, "nodejs=26", "wasmer")):
        return {}
    return {"node": [ENGINES / "bin" / "node", "--no-warnings", HOME / "run.js"],
            "wasmer": [ENGINES / "bin" / "wasmer", "run", "--quiet",
                       "--cache-dir=."]}


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"],
                        help="patterns for the tests' names")
    options = parser.parse_intermixed_args()
    engines = find_engines()
    if not engines:
        return skip_suite("engines", "micromamba is not installed")

    tests = " ".join(f"*/wasmopt.levels/{folder}/{name}"
                     for folder in FOLDERS for name in options.names)
    settings = {"WASMOPT_FLAGS": " ".join([STANDARD, *options.flags]),
                "WASMOPT_RUNNERS": "\n".join("\t".join(map(str, command))
                                             for command in engines.values())}
    return subprocess.call(["make", "--no-print-directory", "check-dejagnu",
                            f"ARGS=levels.exp='{tests}'"], env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main())
