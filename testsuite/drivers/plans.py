"""Ask GCC's own harness how its tests are to be built for wasm32-wasi."""

import shlex
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from harness import GCC_SOURCE, HOME, TESTSUITE, run

SITE = HOME / "dejagnu/site.exp"
SECONDS = 900


@dataclass(frozen=True)
class Plan:
    source: Path
    flags: str  # Those that it was asked about.
    action: str  # Empty if the test leaves that to its suite.
    skip_reason: str
    expects_error: bool
    other_sources: list[Path]
    options: list[str]


def make_plans(questions: Iterable[tuple[Path, str]], tool: str = "gcc") -> list[Plan]:
    """The plan for each source, when it is compiled with those flags."""
    asked = list(questions)
    with tempfile.TemporaryDirectory(prefix="wasmopt-") as name:
        folder = Path(name)
        (folder / "questions").write_text(
            "".join(f"{source}\t{flags}\n" for source, flags in asked))
        (folder / "libraries.exp").write_text(
            f"set libdirs {{{GCC_SOURCE}/gcc/testsuite/lib}}\n")
        ran = run(["env", f"DEJAGNU={SITE}", "runtest", f"--tool={tool}",
                   f"--srcdir={TESTSUITE}/directives",
                   f"--global_init={folder}/libraries.exp"], folder, SECONDS)
        if not ran.succeeded or "ERROR" in ran.errors:
            sys.exit(f"{ran.command}: {ran.errors[-4000:] or ran.complaint}")
        answers = (folder / "answers").read_text().splitlines()

    plans = []
    for (source, flags), answer in zip(asked, answers, strict=True):
        action, obstacle, errors, others, options = answer.split("\t")
        plans.append(Plan(source, flags, action, obstacle, errors != "0",
                          [source.with_name(other) for other in others.split()],
                          shlex.split(options)))
    return plans
