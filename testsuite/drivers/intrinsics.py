"""Compare every intrinsic of wasm_simd128.h with clang's, on edge values.

The names and types come from clang's header, so one that we lack is a failure.
Each intrinsic gets a function of its own.  The program must print the same
from both compilers, and where clang makes a function of one instruction, ours
must have that instruction."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import (COMPILER, PEER, RUNNER, Result, add_level_option, failure,
                     make_parser, run, run_suite)

PEER_SIMD = [*PEER, "-msimd128", "-O2", "-w"]
# These belong to later proposals, which we have no option for.
NOT_OFFERED = re.compile("relaxed|f16x8")
# A load and then a replacement is what we make of these.
UNFUSED = re.compile(r"load\d+_lane")
# Without optimisation, the steps of these stay apart.
FUSED_BY_OPTIMISING = re.compile("load.|store.|const|make")

PRELUDE = r"""
#include <stdio.h>
#include <string.h>
#include <wasm_simd128.h>

static const uint64_t edges[] = {
  0, -1ull, 1, 0x8000000000000000, 0x7fffffffffffffff, 0x8080808080808080,
  0x7f7f7f7f7f7f7f7f, 0x8000800080008000, 0x7fff7fff00ff0100, 0x8000000080000000,
  0x7fffffff7fc00000, 0x7f800000ff800000, 0x4f000000cf000001, 0x4f8000003fc00000,
  0x40200000bf000000, 0x7ff8000000000000, 0xfff0000000000000, 0x41dfffffffe00000,
  0x41f0000000000000, 0x4004000000000000, 0xbfe0000000000000, 0x0f10011f02200380,
  0x0123456789abcdef, 0x0000002100000047 };
enum { COUNT = sizeof edges / sizeof *edges };

static union { v128_t vector; uint64_t words[8]; unsigned char bytes[64]; } in;
static uint64_t sum;

static void choose (unsigned i, unsigned k)
{
  for (unsigned n = 0; n < 8; n++)
    in.words[n] = edges[((n & 2 ? k : i) + n % 2 * (k + 1) + n / 4 * n) % COUNT];
}

/* A NaN that arithmetic makes may have either sign and any payload.  */
static void mix (void *data, unsigned size, unsigned float_size)
{
  uint64_t word = 0;
  for (unsigned at = 0, step = float_size ? float_size : size < 8 ? size : 8;
       at < size; at += step)
    {
      memcpy (&word, (char *) data + at, step);
      if (float_size == 4 ? (word & 0x7fffffff) > 0x7f800000
          : float_size == 8 && word << 1 > 0x7ffull << 53)
        word = 77;
      sum = (sum << 7 | sum >> 57) * 1099511628211 + word;
    }
}

static void report (const char *name, void (*function) (void))
{
  sum = 0;
  for (unsigned i = 0; i < COUNT * COUNT; i++)
    choose (i / COUNT, i % COUNT), function ();
  printf ("%s %016llx\n", name, (unsigned long long) sum);
}
"""


@dataclass(frozen=True)
class Intrinsic:
    name: str
    result: str
    parameters: list[str]

    def constant(self, index: int, variant: int) -> str | None:
        """The argument at `index`, if it has to be a constant."""
        shape = re.search(r"x(\d+)", self.name)
        width = re.search(r"(\d+)_lane", self.name)
        lanes = int(shape[1]) if shape else 128 // int(width[1]) if width else 0
        if "shuffle" in self.name and index >= 2:
            return str((index * 7 + variant * 5) % (2 * lanes))
        if "_const" in self.name:
            return f"({self.parameters[index]}) {(index + 1) * 37 * (1 - 2 * variant)}"
        if "lane" in self.name and index == (2 if width and not shape else 1):
            return str(variant * (lanes - 1))
        return None

    def function(self, variant: int) -> str:
        """A function that uses it, and one that feeds that and sums the result."""
        name = f"{self.name}_{variant}"
        parameters, arguments, values, reads = [], [], [], []
        for index, kind in enumerate(self.parameters):
            if (constant := self.constant(index, variant)) is not None:
                arguments.append(constant)
                continue
            parameters.append(f"{kind} a{index}")
            arguments.append(f"a{index}")
            values.append("in.bytes + 33" if "*" in kind else f"a{index}")
            if "*" not in kind:
                offset = index * (16 if len(self.parameters) <= 4 else 3)
                reads.append(f"{kind} a{index}; "
                             f"memcpy (&a{index}, in.bytes + {offset}, sizeof a{index});")
        call = f"use_{name} ({', '.join(values)})"
        floats = re.match(r"wasm_f(\d\d)x\d_(?!eq|ne$|[lg][te]|abs|neg|pm)", self.name)
        body = (f"{call}; mix (&in, sizeof in, 0);" if self.result == "void"
                else f"{self.result} r = {call}; "
                     f"mix (&r, sizeof r, {int(floats[1]) // 8 if floats else 0});")
        return (f"__attribute__ ((noinline)) {self.result} use_{name} "
                f"({', '.join(parameters) or 'void'})\n"
                f"{{ {'' if self.result == 'void' else 'return'} "
                f"{self.name} ({', '.join(arguments)}); }}\n"
                f"static void feed_{name} (void) {{ {' '.join(reads)} {body} }}\n")

    @property
    def variants(self) -> range:
        return range(2 if re.search("lane|shuffle|_const", self.name) else 1)


def read_intrinsics() -> list[Intrinsic]:
    text = run([*PEER_SIMD, "-E", "-dD", "-P", "-xc", "-include", "wasm_simd128.h",
                "/dev/null"]).output
    found = []
    for result, name, parameters in re.findall(
            r"static __inline__ (\w+)[^;{]*?\b(wasm_\w+)\(([^)]*)\)",
            re.sub(r'"[^"\n]*"', "", text)):
        found.append(Intrinsic(name, result.replace("_Bool", "bool"),
                               [re.sub(r"\w+$", "", parameter).strip()
                                for parameter in parameters.split(",")]))
    for name, parameters in re.findall(r"#define (wasm_\w+_shuffle)\((.*?)\)", text):
        found.append(Intrinsic(name, "v128_t", ["v128_t"] * 2
                               + ["int"] * (parameters.count(",") - 1)))
    return [each for each in found if not NOT_OFFERED.search(each.name)]


def write_program(intrinsics: list[Intrinsic]) -> str:
    uses = [(each, variant) for each in intrinsics for variant in each.variants]
    return "".join([
        PRELUDE, '#ifdef __cplusplus\nextern "C" {\n#endif\n',
        *(each.function(variant) for each, variant in uses),
        "#ifdef __cplusplus\n}\n#endif\nint main (void) {\n",
        *(f'report ("{each.name}_{variant}", feed_{each.name}_{variant});\n'
          for each, variant in uses), "}\n"])


def instructions(module: Path) -> dict[str, list[str]]:
    """The vector instructions of each function that uses an intrinsic."""
    parts = re.split(r"\n  \(func \$(\S+)", run(["wasm2wat", module]).output)
    return {name.removeprefix("use_"): re.findall(r"\b(?:v128|[if]\d+x\d+)\.\w+", body)
            for name, body in zip(parts[1::2], parts[2::2]) if name.startswith("use_")}


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O0 and -O2")
    options = parser.parse_args()
    intrinsics = read_intrinsics()
    program = write_program(intrinsics)

    def test(language: str, folder: Path) -> list[Result]:
        (folder / "all.c").write_text(program)
        # A link with a level would run binaryen.
        for command in [*PEER_SIMD, "-c", "all.c"], [*PEER, "all.o", "-o", "peer.wasm"]:
            if not (built := run(command, folder)).succeeded:
                return [failure("intrinsics", "clang", built)]
        expected = run([*RUNNER, "peer.wasm"], folder).output.splitlines()
        if len(expected) <= len(intrinsics):
            return [Result("FAIL", "intrinsics", "clang's program stopped early")]
        wanted = instructions(folder / "peer.wasm")
        results = []
        for level in options.levels or ["-O0", "-O2"]:
            way = f"{language} {level}"
            built = run([*COMPILER, level, "-Wall", "-Wextra", "-Werror", "-Wl,-O0",
                         "-fno-exceptions", "-fno-ipa-icf", *options.flags,
                         f"-x{language}", "all.c"], folder)
            if not built.succeeded:
                results.append(failure(f"intrinsics {way}", "compile", built))
                continue
            lines = run([*RUNNER, "a.out"], folder).output.splitlines()
            made = instructions(folder / "a.out")
            for line in expected:
                name = line.split()[0]
                is_single = (len(wanted[name]) == 1 and not UNFUSED.search(name)
                             and not (level == "-O0" and FUSED_BY_OPTIMISING.search(name)))
                fault = ("wrong result" if line not in lines
                         else f"no {wanted[name][0]} in {made[name][:4]}"
                         if is_single and wanted[name][0] not in made[name] else "")
                results.append(Result("FAIL" if fault else "PASS", f"{name} {way}", fault))
        return results

    return run_suite("intrinsics", test, ["c", "c++"], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
