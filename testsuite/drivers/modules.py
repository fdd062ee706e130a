"""Check that `wasmopt opt` keeps a module's meaning, and makes it no larger.

Each of testsuite/modules/*.wat is a test.  Before and after, observe.js must
see the same.  Comments say what else must hold:

  ;; options: ...    give these to wasmopt opt
  ;; standard        it needs the standard encoding of exceptions
  ;; expect: TEXT    the result, as text, has TEXT
  ;; absent: TEXT    it does not
  ;; count: N TEXT   it has TEXT so many times; \\n is the start of a line
  ;; remark: TEXT    --remarks reports TEXT"""

import difflib
import random
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engines import find_engines
from harness import (TESTSUITE, Result, failure, make_parser, run, run_suite,
                     skip_suite)
from wabt import FEATURES, MODULES, assemble, find_wabt

OBSERVER = TESTSUITE / "modules" / "observe.js"


def directives(source: Path, word: str) -> list[str]:
    return re.findall(rf"^;; {word}(?:: (.*))?$", source.read_text(), re.M)


def unmet(source: Path, text: str, remarks: str) -> Iterator[str]:
    for wanted in directives(source, "expect"):
        if wanted not in text:
            yield f"expected '{wanted}'"
    for unwanted in directives(source, "absent"):
        if unwanted in text:
            yield f"did not expect '{unwanted}'"
    for line in directives(source, "count"):
        count, _, wanted = line.partition(" ")
        if (found := text.count(wanted.replace("\\n", "\n"))) != int(count):
            yield f"expected {count} of '{wanted}', found {found}"
    for wanted in directives(source, "remark"):
        if wanted not in remarks:
            yield f"expected the remark '{wanted}'"


def optimise(name: str, options: list[str], node: str | Path,
             folder: Path) -> Result:
    """Make after.wasm of before.wasm.  If it passes, the log has the remarks."""
    optimised = run(["wasmopt", "opt", "--verify", "--remarks", *options,
                     "before.wasm", "-o", "after.wasm"], folder)
    if not optimised.succeeded:
        return failure(name, "opt", optimised)
    modules = [folder / "before.wasm", folder / "after.wasm"]
    if modules[1].stat().st_size > modules[0].stat().st_size:
        return Result("FAIL", name, "it grew")
    before, after = (run([node, OBSERVER, module]) for module in modules)
    for observed in (before, after):
        if not observed.succeeded:
            return failure(name, "observe", observed)
    if before.output != after.output:
        return Result("FAIL", name, "it behaves differently", "\n".join(
            difflib.unified_diff(before.output.splitlines(),
                                 after.output.splitlines(), lineterm=""))[:4000])
    return Result("PASS", name, log=optimised.errors)


def check_text(tools: Path | None, node: str | Path, source: Path,
               folder: Path) -> list[Result]:
    assemble(source, folder / "before.wasm", tools)
    options = " ".join(directives(source, "options")).split()
    result = optimise(source.name, options, node, folder)
    if result.verdict != "PASS":
        return [result]
    text = run([tools / "wasm2wat" if tools else "wasm2wat", *FEATURES,
                "after.wasm"], folder)
    if not text.succeeded:
        return [failure(source.name, "wasm2wat", text)]
    if reason := "; ".join(unmet(source, text.output, result.log)):
        return [Result("FAIL", source.name, reason, result.log + text.output)]
    return [Result("PASS", source.name)]


def check_random(seed: int, folder: Path) -> list[Result]:
    """binaryen turns any bytes into a module that ends, and makes no NaN."""
    name, source = f"seed {seed}", random.Random(seed)
    (folder / "bytes").write_bytes(source.randbytes(source.randrange(2000, 40000)))
    features = ["--enable-sign-ext", "--enable-simd", "--enable-bulk-memory",
                "--enable-nontrapping-float-to-int", "--enable-tail-call",
                "--enable-mutable-globals"] if seed % 2 else []
    made = run(["wasm-opt", "--translate-to-fuzz", "--denan", *features, "bytes",
                "-o", "before.wasm"], folder)
    if not made.succeeded:
        return [failure(name, "generate", made)]
    result = optimise(name, [], "node", folder)
    return [Result("PASS", name) if result.verdict == "PASS" else result]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--standard", action="store_true",
                        help="run the tests that need conda-forge's tools")
    parser.add_argument("--random", type=int, metavar="COUNT",
                        help="run so many modules of binaryen's fuzzer instead")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    if options.random:
        seeds = range(options.first_seed, options.first_seed + options.random)
        return run_suite("random-modules", check_random, seeds, options.jobs)

    sources = [source for source in MODULES
               if bool(directives(source, "standard")) == options.standard]
    if not options.standard:
        return run_suite("modules", partial(check_text, None, "node"), sources,
                         options.jobs)
    tools, engines = find_wabt(), find_engines()
    if not tools or not engines:
        return skip_suite("modules-standard", "micromamba is not installed")
    return run_suite("modules-standard",
                     partial(check_text, tools, engines["node"][0]), sources,
                     options.jobs)


if __name__ == "__main__":
    sys.exit(main())
