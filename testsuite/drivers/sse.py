"""Compare every intrinsic of MMX and SSE to SSE4.2 with the processor's.

The names and types come from GCC's headers, so one that we lack is a failure.
Each is called on edge values and random ones, with several immediates.  The
program must print the same as a module and natively."""

import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import (COMPILER, RUNNER, Command, Result, add_level_option, failure,
                     make_parser, run, run_suite)

NATIVE = ["gcc", "-msse4.2", "-w"]
# The first three are refused.  The others have no result to compare, or are other
# names for those that are tried.
LEFT_OUT = re.compile("_mm_(setcsr|monitor|mwait|getcsr|undefined|prefetch|malloc|free)"
                      "|_MM_|_m_")
# These differ between processors.  wasmopt.once/sse.c bounds them.
ESTIMATES = re.compile("rcp|rsqrt")
# Which of two NaNs an operation passes on depends on the order of its operands,
# which compilers choose.
ARITHMETIC = re.compile(r"_mm_(h?add|h?sub|addsub|mul|div|dp|sqrt|round)_[ps]([sd])")
# The limits of immediates that GCC does not take up to 255.
LIMITS = {"(extract|insert)_(epi64)": 2, "(extract|insert)_(epi32|pi16)|extract_ps": 4,
          "(extract|insert)_epi16|cmp_": 8, "(extract|insert)_epi8|round|blend_ps": 16,
          "blend_pd|shuffle_pd": 4, "s[lr]li_si128|alignr": 36, "cmp[ei]str": 128}

PRELUDE = r"""
#include <nmmintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const uint64_t edges[] = {
  0, -1ull, 1, 15, 16, 31, 32, 63, 64, 0x100000001, 0x8000000000000000,
  0x7fffffffffffffff, 0x8080808080808080, 0x7f7f7f7f7f7f7f7f, 0x8000800080008000,
  0x7fff7fff00ff0100, 0x8000000080000000, 0x7fffffff7fc00000, 0x7f800000ff800000,
  0x4f000000cf000001, 0x4effffff3fc00000, 0x5f0000005effffff, 0x40200000bf000000,
  0x7ff8000000000000, 0xfff0000000000000, 0x41dfffffffe00000, 0x41dfffffffdfffff,
  0xc1e0000000100000, 0xc1e0000000200000, 0x43e0000000000000, 0x4004000000000000,
  0xbfe0000000000000, 0x0f10011f02200380, 0x0000002100000047, 0xfffffffdfffffff8,
  0x6162616261626162, 0x6261636162616261, 0x0000616200616261, 0x7a615a413930f080 };

static union { __m128i align; uint64_t words[16]; char bytes[128]; } in;
static uint64_t sum, state;

static uint64_t
next (void)
{
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 29;
}

__attribute__ ((noipa)) static void
absorb (const void *value, size_t size)
{
  for (const unsigned char *byte = value; size--; byte++)
    sum = (sum ^ *byte) * 0x100000001b3;
}

#define ABSORB_FLOATS(name, type)                                             \
  __attribute__ ((noipa)) static void name (type *value, size_t size)         \
  {                                                                           \
    for (; size; size -= sizeof *value, value++)                              \
      absorb (value, *value == *value ? sizeof *value : 0), sum++;            \
  }
ABSORB_FLOATS (absorb_s, float)
ABSORB_FLOATS (absorb_d, double)

static void
try (const char *name, void (*call) (void))
{
  sum = state = 0;
  for (int round = 0; round < 600; round++)
    {
      for (int i = 0; i < 16; i++)
        {
          uint64_t bits = next ();
          in.words[i] = bits % 8 == 0 ? next ()
                        : bits % 8 == 1 && i > 1 ? in.words[i - 2]
                        : edges[(bits >> 8) % (sizeof edges / sizeof *edges)];
        }
      call ();
      absorb (in.bytes + 96, 32);
    }
  printf ("%s %llx\n", name, (unsigned long long) sum);
}

#define AT(type, offset) (*(type *) (in.bytes + (offset)))
"""


@dataclass(frozen=True)
class Intrinsic:
    result: str
    name: str
    parameters: list[str]
    has_immediate: bool

    def call(self, immediate: int) -> str:
        step = 16 if len(self.parameters) <= 5 else 4
        arguments = ["(void *) (in.bytes + 96)" if "*" in parameter
                     else f"AT ({parameter}, {index * step})"
                     for index, parameter in enumerate(self.parameters)]
        if self.has_immediate:
            arguments[-1] = str(immediate)
        call = f"{self.name} ({', '.join(arguments)})"
        if self.result == "void":
            return f"{call};"
        floats = ARITHMETIC.match(self.name)
        absorb = f"absorb_{floats[2]}" if floats else "absorb"
        return f"{{ {self.result} r = {call}; {absorb} ((void *) &r, sizeof r); }}"

    def function(self, count: int) -> str:
        limit = next((limit for pattern, limit in LIMITS.items()
                      if re.search(pattern, self.name)), 256)
        chosen = random.Random(self.name).sample(
            range(limit), min(limit, count) if self.has_immediate else 1)
        if self.has_immediate and limit == 36:
            chosen += [0, 16, 32]
        calls = "\n  ".join(map(self.call, chosen))
        return f"static void\ncall{self.name} (void)\n{{\n  {calls}\n}}\n"


def find_intrinsics(folder: Path) -> list[Intrinsic]:
    """Those that are macros without optimisation end with an immediate."""
    (folder / "header.c").write_text("#include <nmmintrin.h>\n")
    macros = run([*NATIVE, "-E", "-dM", "header.c"], folder).output
    text = run([*NATIVE, "-O2", "-E", "-P", "header.c"], folder).output
    found = re.findall(r"extern\s+__inline\s+([\w ]+?)\s*__attribute__\s*\(\([^()]*\)\)"
                       r"\s*(\w+)\s*\(([^()]*)\)", text)
    return [Intrinsic(result, name,
                      [re.sub(r"\w+\s*$", "", parameter.replace("[4]", " * p"))
                       for parameter in parameters.split(",") if parameter != "void"],
                      f"#define {name}(" in macros)
            for result, name, parameters in found
            if not LEFT_OUT.match(name) and not ESTIMATES.search(name)]


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O2")
    parser.add_argument("--immediates", type=int, default=6,
                        help="how many to try for each intrinsic")
    options = parser.parse_args()

    def test(level: str, folder: Path) -> list[Result]:
        intrinsics = find_intrinsics(folder)
        if len(intrinsics) < 500:
            sys.exit(f"found only {len(intrinsics)} intrinsics in GCC's headers")
        (folder / "a.c").write_text(
            PRELUDE + "".join(each.function(options.immediates) for each in intrinsics)
            + "int\nmain (void)\n{\n"
            + "".join(f'  try ("{each.name}", call{each.name});\n' for each in intrinsics)
            + "}\n")
        steps: dict[str, Command] = {
            "compile natively": [*NATIVE, "-O0", "a.c", "-o", "native"],
            "compile": [*COMPILER, "-msse4.2", "-fno-strict-aliasing", level,
                        *options.flags, "a.c"],
            "run natively": ["./native"],
            "run": [*RUNNER, "a.out"]}
        outputs = []
        for step, command in steps.items():
            finished = run(command, folder, 600)
            if not finished.succeeded:
                return [failure(level, step, finished)]
            outputs.append(finished.output.splitlines())
        return [Result("PASS" if line in outputs[-1] else "FAIL",
                       f"{line.split()[0]} {level}") for line in outputs[-2]]

    return run_suite("sse", test, options.levels or ["-O2"], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
