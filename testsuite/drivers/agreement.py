"""Check that `wasmopt verify` and wabt's wasm-validate agree on which of many
mutated modules are valid.

The seeds are testsuite/modules/*.wat, and any modules that are named.  Most
mutations stay inside one section or one body, and mend the sizes around it, so
that they get past the first checks."""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import (RESULTS, Command, Result, make_parser, run, run_suite,
                     skip_suite)
from module_bytes import (CODE, CUSTOM, join_module, sized, split_bodies,
                          split_module, vector)
from wabt import FEATURES, MODULES, assemble, find_wabt

BATCH = 250
# Control, types, prefixes, and the ends of the range of a byte.
TELLING_BYTES = bytes.fromhex("00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 18 19"
                              "1a 1b 1f 40 69 6f 70 7b 7c 7d 7e 7f 80 fc fd fe ff")
# Our messages for what wabt 1.0.39 lets through, though the specification and V8
# refuse it.
WABT_LENIENCIES = {
    "0x[89a-f]. is not a type": "wabt reads a type's byte as a LEB, which may be padded",
    ": [3-7] is not a kind of data segment": "wabt takes an element segment's flags on data",
}


def mutate_bytes(data: bytes, chance: random.Random) -> bytes:
    place = chance.randrange(len(data) + 1)
    before, after = data[:place], data[place:]
    telling = bytes([chance.choice(TELLING_BYTES)])
    near = bytes([(sum(after[:1]) + chance.choice([-2, -1, 1, 2])) % 256])
    padded = bytes([sum(after[:1]) | 0x80, 0])
    copied = data[chance.randrange(len(data) + 1):][:chance.randint(1, 6)]
    return before + chance.choice([
        chance.randbytes(1) + after[1:], telling + after[1:], near + after[1:],
        near + after[1:], padded + after[1:], telling + after, b"\0" + after,
        copied + after, after[chance.randint(1, 4):]])


def mutate(module: bytes, chance: random.Random) -> bytes:
    sections = [section for section in split_module(module) if section[0] != CUSTOM]
    if not sections or chance.random() < 0.03:
        return mutate_bytes(module, chance)
    code = [place for place, (kind, _) in enumerate(sections) if kind == CODE]
    choice = chance.random()
    place = code[0] if code and choice < 0.6 else chance.randrange(len(sections))
    kind, contents = sections[place]
    if choice > 0.97:
        del sections[place]
        if chance.random() < 0.5:
            sections.insert(chance.randint(0, len(sections)), (kind, contents))
    elif kind == CODE and (bodies := split_bodies(contents)):
        which = chance.randrange(len(bodies))
        for _ in range(chance.choice([1, 1, 1, 2, 3])):
            bodies[which] = mutate_bytes(bodies[which], chance)
        sections[place] = kind, vector([sized(body) for body in bodies])
    else:
        sections[place] = kind, mutate_bytes(contents, chance)
    return join_module(sections)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("modules", nargs="*", type=Path, help="more valid modules")
    options = parser.parse_args()
    tools = find_wabt()
    if not tools:
        return skip_suite("agreement", "micromamba is not installed")
    validator: Command = [tools / "wasm-validate", *FEATURES, "--no-debug-names"]
    originals = [module.read_bytes() for module in options.modules]
    with tempfile.NamedTemporaryFile() as module:
        for source in MODULES:
            assemble(source, Path(module.name), tools)
            originals.append(Path(module.name).read_bytes())
    tally: Counter[str] = Counter()

    def test(seeds: range, folder: Path) -> list[Result]:
        names = [f"mutant-{seed}.wasm" for seed in seeds]
        for seed, name in zip(seeds, names):
            chance = random.Random(seed)
            original = chance.choices(originals, [min(len(original), 1000)
                                                  for original in originals])[0]
            (folder / name).write_bytes(mutate(original, chance))
        ours = run(["wasmopt", "verify", *names], folder)
        if ours.status not in (0, 1):
            return [Result("FAIL", f"{names[0]} and on", ours.complaint)]
        faults = dict(line.split(": ", 1) for line in ours.errors.split("\n")[:-1])

        results = []
        for name in names:
            theirs = run([*validator, name], folder)
            if theirs.succeeded == (name not in faults):
                tally["valid" if theirs.succeeded else "invalid"] += 1
                results.append(Result("PASS", name))
                continue
            if excuses := [reason for pattern, reason in WABT_LENIENCIES.items()
                           if re.search(pattern, faults.get(name, ""))]:
                results.append(Result("XFAIL", name, excuses[0]))
                continue
            (RESULTS / name).write_bytes((folder / name).read_bytes())
            results.append(Result(
                "FAIL", name, f"we: {faults.get(name, 'valid')}; wabt: "
                + ("valid" if theirs.succeeded else theirs.complaint)))
        return results

    seeds = range(options.first_seed, options.first_seed + options.count)
    status = run_suite("agreement", test, [seeds[start:start + BATCH] for start
                                           in range(0, len(seeds), BATCH)], options.jobs)
    print(f"both find {tally['valid']} valid and {tally['invalid']} invalid")
    return status or int(not tally["valid"] or not tally["invalid"])


if __name__ == "__main__":
    sys.exit(main())
