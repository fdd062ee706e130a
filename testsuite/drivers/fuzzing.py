"""Running a libFuzzer target as a suite.  Its corpus is kept in TARGET-corpus/,
and an input that breaks it in test-results/."""

import re
import subprocess
from pathlib import Path

from harness import RESULTS, Result


def corpus_of(target: Path) -> Path:
    corpus = Path(f"{target.name}-corpus").absolute()
    corpus.mkdir(exist_ok=True)
    return corpus


def fuzz(target: Path, seconds: int, *options: str) -> int:
    """Print and record the verdict, and return an exit status."""
    suite = target.name
    RESULTS.mkdir(exist_ok=True)
    # Not through run_suite, whose limit on memory leaves ASan no room for its
    # shadow.  libFuzzer keeps limits of its own.
    log = RESULTS / f"{suite}.log"
    with open(log, "w") as errors:
        done = subprocess.run(
            [target.absolute(), f"-max_total_time={seconds}", *options,
             "-timeout=30", "-malloc_limit_mb=256", f"-artifact_prefix={RESULTS}/",
             corpus_of(target)], stderr=errors, check=False)
    summary = re.search("^Done .*", log.read_text(errors="replace"), re.M)
    result = (Result("PASS", suite, summary[0]) if summary and done.returncode == 0
              else Result("FAIL", suite, f"see {log}"))
    (RESULTS / f"{suite}.sum").write_text(f"{result}\n")
    print(result)
    return int(result.verdict != "PASS")
