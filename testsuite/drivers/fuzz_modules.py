"""Run a libFuzzer target that takes modules, starting from
testsuite/modules/*.wat."""

import sys
from pathlib import Path

from fuzzing import corpus_of, fuzz
from harness import make_parser, skip_suite
from wabt import MODULES, assemble, find_wabt


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("seconds", type=int, nargs="?", default=30)
    options = parser.parse_args()
    tools = find_wabt()
    if not tools:
        return skip_suite(options.target.name, "micromamba is not installed")
    for source in MODULES:
        assemble(source, corpus_of(options.target) / f"{source.stem}.wasm", tools)
    return fuzz(options.target, options.seconds, "-max_len=4096")


if __name__ == "__main__":
    sys.exit(main())
