"""Run random modules on the native path, and compare with wabt's interpreter.

binaryen turns any bytes into a module that ends.  A second module calls each of
its exports, and hashes the results with all that has been logged.  What the
interpreter makes of those calls becomes the assertions of a .wast script."""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import Result, failure, make_parser, run, run_suite
from wabt import FEATURES
from wast import run_script

# Not SIMD: the bits of a NaN may vary, and --denan leaves vectors alone.
PROPOSALS = [f"--enable-{name}" for name in (
    "sign-ext", "bulk-memory", "nontrapping-float-to-int", "tail-call",
    "mutable-globals", "multivalue")]
TO_BITS = {"i32": "i64.extend_i32_u", "i64": "",
           "f32": "i32.reinterpret_f32 i64.extend_i32_u",
           "f64": "i64.reinterpret_f64"}
# Where the interpreter's words for a trap are not the specification's.
SPELLINGS = {"indirect call signature mismatch": "indirect call type mismatch",
             "undefined table index": "undefined element",
             "uninitialized table element": "uninitialized element"}
LOGGER = """(module (global $hash (mut i64) (i64.const 1))
  (func (export "hash") (result i64) global.get $hash)
""" + "".join(f"""  (func (export "log-{kind}") (param {kind}) local.get 0 {to_bits}
    (i64.mul (global.get $hash) (i64.const 1000003)) i64.add global.set $hash)
""" for kind, to_bits in TO_BITS.items()) + ')\n(register "fuzzing-support")\n'


def exported_types(text: str) -> Iterator[tuple[str, str]]:
    """Each exported function's name, and its type as text."""
    types = dict(re.findall(r"^  \(type \(;(\d+);\) \(func(.*)\)\)$", text, re.M))
    functions = dict(re.findall(r"\(func \(;(\d+);\) \(type (\d+)\)", text))
    for name, index in re.findall(r'\(export "(\w+)" \(func (\d+)\)', text):
        yield name, types[functions[index]]


def listed(word: str, signature: str) -> list[str]:
    return " ".join(re.findall(rf"\({word} (.*?)\)", signature)).split()


def caller(exports: list[tuple[str, str]], source: random.Random) -> str:
    imports = [f'(import "fuzzing-support" "log-{kind}" (func ${kind} (param {kind})))'
               for kind in TO_BITS]
    imports.append('(import "fuzzing-support" "hash" (func $hash (result i64)))')
    functions = []
    for name, signature in exports:
        imports.append(f'(import "random" "{name}" (func $_{name}{signature}))')
        # Once its allowance of calls and rounds is spent, a module does nothing.
        steps = ["call $_hangLimitInitializer",
                 *(f"{kind}.const {source.choice([0, 1, -1, source.getrandbits(31)])}"
                   for kind in listed("param", signature)), f"call $_{name}",
                 *(f"call ${kind}" for kind in reversed(listed("result", signature)))]
        functions.append(f'(func (export "{name}") (result i64) '
                         f'{" ".join(steps)} call $hash)')
    return "\n".join(["(module", *imports, *functions, ")\n"])


def assertions(interpreted: str) -> Iterator[str]:
    for name, result in re.findall(r"^(\w+)\(\) => (.*)", interpreted, re.M):
        if result.startswith("i64:"):
            yield f'(assert_return (invoke "{name}") (i64.const {result[4:]}))\n'
        else:
            trap = result.split(": ")[1]
            yield f'(assert_trap (invoke "{name}") "{SPELLINGS.get(trap, trap)}")\n'


def check(seed: int, folder: Path) -> list[Result]:
    name, source = f"seed {seed}", random.Random(seed)
    (folder / "bytes").write_bytes(source.randbytes(source.randrange(2000, 20000)))
    made = run(["wasm-opt", "--translate-to-fuzz", "--denan", *PROPOSALS, "bytes",
                "-o", "a.wasm"], folder)
    text = run(["wasm2wat", *FEATURES, "a.wasm"], folder) if made.succeeded else made
    if not text.succeeded:
        return [failure(name, "generate", text)]

    exports = list(exported_types(text.output))
    modules = f'{LOGGER}{text.output}(register "random")\n{caller(exports, source)}'
    script = folder / "a.wast"
    script.write_text(modules + "".join(f'(invoke "{export}")\n' for export, _ in exports))
    split = run(["wast2json", *FEATURES, script, "-o", "a.json"], folder)
    expected = run(["spectest-interp", *FEATURES, "a.json"], folder)
    asserted = list(assertions(expected.output))
    if len(asserted) != len(exports):
        return [failure(name, "interpret", expected if split.succeeded else split)]

    script.write_text(modules + "".join(asserted))
    (folder / "native").mkdir()
    wrong = [result for result in run_script(
        script, "check" if seed % 4 == 3 else "guard", None, folder / "native")
        if result.verdict == "FAIL"]
    if wrong:
        return [Result("FAIL", name, f"{wrong[0].name}: {wrong[0].reason}",
                       wrong[0].log or "\n".join(map(str, wrong)))]
    return [Result("PASS", name)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("count", type=int, nargs="?", default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    return run_suite("random-scripts", check, seeds, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
