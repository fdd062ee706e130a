"""Run a libFuzzer target that takes modules, starting from
testsuite/modules/*.wat.  Its corpus is kept in TARGET-corpus/, and an input
that breaks it in test-results/."""

import re
import subprocess
import sys
from pathlib import Path

from harness import RESULTS, Result, make_parser, skip_suite
from wabt import MODULES, assemble, find_wabt


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("seconds", type=int, nargs="?", default=30)
    options = parser.parse_args()
    suite = options.target.name
    tools = find_wabt()
    if not tools:
        return skip_suite(suite, "micromamba is not installed")
    corpus = Path(f"{suite}-corpus")
    corpus.mkdir(exist_ok=True)
    RESULTS.mkdir(exist_ok=True)
    for source in MODULES:
        assemble(source, corpus / f"{source.stem}.wasm", tools)

    # Not through run_suite, whose limit on memory leaves ASan no room for its
    # shadow.  libFuzzer keeps limits of its own.
    log = RESULTS / f"{suite}.log"
    with open(log, "w") as errors:
        done = subprocess.run(
            [options.target.absolute(), f"-max_total_time={options.seconds}",
             "-max_len=4096", "-timeout=30", "-malloc_limit_mb=256",
             f"-artifact_prefix={RESULTS}/", corpus], stderr=errors, check=False)
    summary = re.search("^Done .*", log.read_text(errors="replace"), re.M)
    result = (Result("PASS", suite, summary[0]) if summary and done.returncode == 0
              else Result("FAIL", suite, f"see {log}"))
    (RESULTS / f"{suite}.sum").write_text(f"{result}\n")
    print(result)
    return int(result.verdict != "PASS")


if __name__ == "__main__":
    sys.exit(main())
