"""Call between our objects and clang's, both ways, with every kind of type.

For each type, a generated caller and callee check its layout and pass it as an
argument, a result and a variadic argument.  --write FOLDER saves the two."""

import itertools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import (COMPILER, PEER, PEER_VERSION, RUNNER, Result, add_level_option,
                     failure, make_parser, run, run_suite)


@dataclass(frozen=True)
class Type:
    name: str
    definition: str
    # How to reach each scalar of a value `v`, separated by commas.
    scalars: str = "v"
    # What it becomes among variadic arguments; None leaves those out.
    promoted: str | None = "T"


def vector(element: str, size: int, lanes: int) -> Type:
    # The ABI does not say how a vector is passed among variadic arguments.
    return Type(f"vector_{lanes}_{element.replace(' ', '_')}",
                f"{element} __attribute__ ((vector_size ({size * lanes})))",
                ",".join(f"v[{lane}]" for lane in range(lanes)), None)


NARROW = ["_Bool", "char", "signed char", "unsigned char", "short",
          "unsigned short"]
WIDE = ["int", "unsigned", "long", "long long", "double", "__int128",
        "long double"]

TYPES = [
    *(Type(name.replace(" ", "_"), name, promoted="int") for name in NARROW),
    *(Type(name.replace(" ", "_"), name) for name in WIDE),
    Type("float", "float", promoted="double"),
    Type("pointer", "char *"),
    Type("enum", "enum { LOW = -1, HIGH = 1 }"),

    Type("empty", "struct { }", ""),
    Type("empty_union", "union { }", ""),
    Type("empty_nested", "struct { struct { } a, b[2]; }", ""),
    # clang's va_arg disagrees with its own callers on this and single_packed.
    Type("unnamed_bits", "struct { int : 5; }", "", None),

    *(Type(f"single_{name.replace(' ', '_')}", f"struct {{ {name} a; }}", "v.a")
      for name in [*NARROW, *WIDE, "float"]),
    Type("single_pointer", "struct { char *a; }", "v.a"),
    Type("single_union", "union { float a; }", "v.a"),
    Type("single_nested", "struct { struct { double a[1]; } b[1]; }", "v.b[0].a[0]"),
    Type("single_with_empty", "struct { struct { } e; float a; }", "v.a"),
    Type("single_with_zero_array", "struct { float a; int z[0]; }", "v.a"),
    Type("single_with_zero_bits", "struct { int : 0; float a; }", "v.a"),
    Type("single_bit_field", "struct { int a : 5; }", "v.a"),
    Type("single_wide_bit_field", "struct { long long a : 40; }", "v.a"),
    Type("single_packed", "struct __attribute__ ((packed)) { double a; }", "v.a",
         None),

    Type("union_of_two", "union { int a, b; }", "v.a"),
    Type("over_aligned", "struct { _Alignas (8) int a; }", "v.a"),
    Type("much_over_aligned", "struct { _Alignas (64) int a; }", "v.a"),
    Type("flexible", "struct { int a; int rest[]; }", "v.a"),
    Type("pair_of_chars", "struct { char a, b; }", "v.a,v.b"),
    Type("pair_of_floats", "struct { float a[2]; }", "v.a[0],v.a[1]"),
    Type("three_bytes", "struct { char a[3]; }", "v.a[0],v.a[2]"),
    Type("mixed", "struct { char a; long long b; short c; long double d; }",
         "v.a,v.b,v.c,v.d"),
    Type("packed", "struct __attribute__ ((packed)) { char a; int b; }", "v.a,v.b"),
    Type("large", "struct { int a[100]; }", "v.a[0],v.a[50],v.a[99]"),
    Type("bit_fields",
         "struct { char a : 3; int b : 30; int : 0; short c : 9; long long d : 60; }",
         "v.a,v.b,v.c,v.d"),
    Type("unnamed_bits_add_no_alignment", "struct { char a; int : 3; char b; }",
         "v.a,v.b"),
    Type("holds_complex", "struct { _Complex float a; }",
         "__real__ v.a,__imag__ v.a"),
    *(Type(f"complex_{name.replace(' ', '_')}", f"_Complex {name}",
           "__real__ v,__imag__ v")
      for name in ["char", "int", "float", "double", "long double"]),

    vector("signed char", 1, 16), vector("unsigned short", 2, 8),
    vector("int", 4, 4), vector("long long", 8, 2), vector("float", 4, 4),
    vector("double", 8, 2), vector("int", 4, 2), vector("float", 4, 2),
    vector("short", 2, 4), vector("signed char", 1, 4), vector("int", 4, 1),
    vector("double", 8, 1), vector("int", 4, 8), vector("double", 8, 4),
    Type("single_vector", "struct { int __attribute__ ((vector_size (16))) a; }",
         "v.a[0],v.a[3]", None),
]

# Every byte of a number differs, and an odd seed makes it negative.
PROLOGUE = """\
#include <stdarg.h>
#include <stdio.h>
#define BITS(seed) \\
  (((__int128) 0x0123456789abcdefLL << 64 | 0x1122334455667700LL) + (seed))
#define NUMBER(v, seed) \\
  ((__typeof__ (v)) _Generic (v, _Bool: (seed) & 1, char *: (long) (seed), \\
    float: (seed) / 3.0f, double: (seed) / 3.0, long double: (seed) / 3.0L, \\
    default: (seed) & 1 ? ~BITS (seed) : BITS (seed)))
/* GCC's _Alignof stops at 16 for a vector, though its layout does not.  */
#define LAYOUT(type) (sizeof (type) * 1000 + __alignof__ (type))
#define CHECK(test) if (!(test)) return #test
"""


def shared_part(type_: Type) -> str:
    """What both sides know.  T and the suffix _T stand for the type."""
    scalars = [scalar for scalar in type_.scalars.split(",") if scalar]
    # There is no typeof for a bit-field; the assignment cuts the number down.
    values = [f"NUMBER ({'0LL' if 'bit' in type_.name else scalar}, seed + {index})"
              for index, scalar in enumerate(scalars)]
    return f"""
typedef {type_.definition} T;
static T value_T (int seed)
{{ T v; {" ".join(f"{s} = {value};" for s, value in zip(scalars, values))} return v; }}
static int holds_T (const T *p, int seed)
{{ T v = value_T (seed); return 1 {" ".join(
        f"&& {s} == {s.replace('v', '(*p)', 1)}" for s in scalars)}; }}
int layout_T (void);
T result_T (int seed);
int arguments_T (char before, T a, long long between, T b, float after);
int variadic_T (int count, ...);
"""


def callee(type_: Type) -> str:
    text = """
int layout_T (void) { return LAYOUT (T); }
T result_T (int seed) { return value_T (seed); }
int arguments_T (char before, T a, long long between, T b, float after)
{
  int good = before == -3 && holds_T (&a, 1) && between == 1LL << 40
             && holds_T (&b, 2) && after == 2.5f;
  /* The caller must not see this.  */
  a = value_T (8);
  __asm__ volatile ("" : : "r" (&a) : "memory");
  return good;
}
"""
    if type_.promoted:
        text += f"""
int variadic_T (int count, ...)
{{
  if (count == 0) return 1;
  va_list list;
  va_start (list, count);
  T a = va_arg (list, {type_.promoted});
  int between = va_arg (list, int);
  T b = va_arg (list, {type_.promoted});
  double after = va_arg (list, double);
  va_end (list);
  return holds_T (&a, 1) && between == 7 && holds_T (&b, 2) && after == 2.5;
}}
"""
    return text


def caller(type_: Type) -> str:
    variadic = "CHECK (variadic_T (0)); CHECK (variadic_T (4, a, 7, b, 2.5f));"
    return f"""
static const char *check_T (void)
{{
  CHECK (layout_T () == LAYOUT (T));
  T a = result_T (one), b = value_T (one + 1);
  CHECK (holds_T (&a, 1));
  CHECK (arguments_T (-3, a, 1LL << 40, b, 2.5f));
  CHECK (holds_T (&a, 1));
  CHECK (arguments_T (-3, value_T (one), 1LL << 40, result_T (2), 2.5f));
  __typeof__ (arguments_T) *volatile pointer = arguments_T;
  CHECK (pointer (-3, a, 1LL << 40, b, 2.5f));
  {variadic if type_.promoted else ""}
  return "passed";
}}
"""


def write_sources(folder: Path) -> None:
    def instantiate(text: str, type_: Type) -> str:
        return re.sub(r"(?<![A-Za-z])T\b", f"t_{type_.name}",
                      shared_part(type_) + text)

    (folder / "callee.c").write_text(
        PROLOGUE + "".join(instantiate(callee(type_), type_) for type_ in TYPES))
    checks = "".join(f'  puts (check_t_{type_.name} ()), fflush (stdout);\n'
                     for type_ in TYPES)
    (folder / "caller.c").write_text(
        PROLOGUE + "static volatile int one = 1;\n"
        + "".join(instantiate(caller(type_), type_) for type_ in TYPES)
        + f"int main (void)\n{{\n{checks}}}\n")


def main() -> int:
    parser = make_parser(__doc__)
    add_level_option(parser, "-O0 -O2")
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    if options.write:
        write_sources(options.write)
        return 0

    def test(job: tuple[tuple[str, str], str, str],
             folder: Path) -> Iterator[Result]:
        (ours, theirs), level, simd = job
        name = f"abi, our {ours} {level} {simd}"
        write_sources(folder)
        for command in (
                [*COMPILER, "-w", "-Wno-psabi", level, simd, *options.flags, "-c", f"{ours}.c"],
                [*PEER, "-w", "-O1", simd, "-c", f"{theirs}.c"],
                # A call with the wrong signature draws only a warning.
                [*COMPILER, "-Wl,--fatal-warnings", "caller.o", "callee.o"]):
            if not (step := run(command, folder)).succeeded:
                yield failure(name, "build", step)
                return
        ran = run([*RUNNER, "a.out"], folder)
        lines = ran.output.splitlines()
        for type_, line in zip(TYPES, lines):
            if line == "passed":
                yield Result("PASS", f"{name}: {type_.name}")
            elif (PEER_VERSION == 19 and theirs == "caller"
                  and re.match(r"variadic_\w*__int128 ", line)):
                yield Result("XFAIL", f"{name}: {type_.name}",
                             "clang 19 misaligns it, for its own va_arg too")
            else:
                yield Result("FAIL", f"{name}: {type_.name}", line)
        if not ran.succeeded or len(lines) != len(TYPES):
            yield failure(name, f"run, after {len(lines)} types", ran)

    jobs = itertools.product([("caller", "callee"), ("callee", "caller")],
                             options.levels or ["-O0", "-O2"],
                             ["-msimd128", "-mno-simd128"])
    return run_suite("abi", test, jobs, options.jobs)


if __name__ == "__main__":
    sys.exit(main())
