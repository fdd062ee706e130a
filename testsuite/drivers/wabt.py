"""Finding a wabt that knows the standard encoding of exceptions, and using it.

Debian's does not, so this installs one from conda-forge into wabt/, once, with
micromamba."""

import os
import sys
from pathlib import Path

from harness import TESTSUITE, install_from_conda, run

WABT = Path(os.environ.get("WASMOPT_WABT", "wabt")).absolute()
# The proposals that the module reader takes, beyond WebAssembly 2.0.
FEATURES = ["--enable-tail-call", "--enable-threads", "--enable-exceptions"]
MODULES = sorted((TESTSUITE / "modules").glob("*.wat"))


def find_wabt() -> Path | None:
    """The folder of its commands; none without micromamba."""
    found = ((WABT / "bin" / "wasm-validate").exists()
             or install_from_conda(WABT, "wabt>=1.0.39"))
    return WABT / "bin" if found else None


def assemble(source: Path, module: Path, tools: Path | None) -> None:
    """Make a module with names, by the wat2wasm in `tools` or on PATH."""
    made = run([tools / "wat2wasm" if tools else "wat2wasm", *FEATURES,
                "--debug-names", source, "-o", module])
    if not made.succeeded:
        sys.exit(f"{made.command}\n{made.errors}")
