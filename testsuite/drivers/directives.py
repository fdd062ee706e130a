"""Reads the dg- directives of GCC's own tests, as they apply to wasm32-wasi."""

import re
import shlex
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

TRIPLET = "wasm32-unknown-wasi"

# GCC's "effective targets".  Whatever we mean to support is claimed here, so
# that a gap shows as an expected failure and not as a skipped test.
PROPERTIES_HELD = set("""
    alloca c99_runtime double64plus exceptions fgraphite fileio fpic ilp32
    indirect_calls indirect_jumps int128 int32 int32plus label_values
    longlong64 lra mmap named_sections non_strict_prototype nonlocal_goto
    nonpic pie ptr32plus return_address run_expensive_tests scheduling signal
    size20plus size32plus stdint_types trampolines untyped_assembly unwrapped
    c++11 c++14_down non_strict_align whole_vector_shift
    """.split())
PROPERTIES_LACKED = set("""
    R_flag_in_section arm_arch_v5t_thumb_ok avr_tiny dfp fopenmp freestanding
    ia32 int16 llp64 lp64 newlib_nano_io pthread short_enums vxworks_kernel
    arm32 c++17 gld hard_float mips64 powerpc_altivec_ok sse_runtime vmx_hw
    aarch64_sve aarch64_sve256_hw aarch64_tiny avx avx2_runtime avx512f
    avx512f_runtime avx512vpopcntdq avx_runtime scalar_all_fma section_anchors
    sse2 sse2_runtime sse4_runtime arm_v8_2a_i8mm_neon_hw powerpc_vsx_ok
    """.split())

# A Tcl word: text, or a list in braces.
Word = str | list["Word"]


def parse_words(text: str) -> list[Word]:
    """The words up to the brace that closes the directive."""
    stack: list[list[Word]] = [[]]
    for token in re.findall(r'"(?:[^"\\]|\\.)*"|[{}]|[^\s{}"]+', text):
        if token == "{":
            stack.append([])
        elif token != "}":
            word = token[1:-1] if token.startswith('"') else token
            stack[-1].append(word.replace('\\"', '"'))
        elif len(stack) > 1:
            inner = stack.pop()
            stack[-1].append(inner)
        else:
            break
    return stack[0]


def flatten(word: Word) -> str:
    return word if isinstance(word, str) else " ".join(map(flatten, word))


def selects(selector: Word) -> bool:
    """Whether a selector, such as { ! { avr-*-* || lp64 } }, means us."""
    match selector:
        case str() if " " in selector:
            return selects([*selector.split()])
        case str() if "-" in selector:
            return fnmatchcase(TRIPLET, selector)
        case str() if selector.startswith("vect_"):
            return selector != "vect_simd_clones"
        case str():
            if selector not in PROPERTIES_HELD | PROPERTIES_LACKED:
                raise ValueError(f"unknown effective target {selector}")
            return selector in PROPERTIES_HELD
        case ["target", *rest]:
            return selects([*rest])
        case ["!", operand]:
            return not selects(operand)
        case [left, "&&", *right]:
            return selects(left) and selects([*right])
        case [left, "||", *right]:
            return selects(left) or selects([*right])
    return any(map(selects, selector))


def has_any_flags(alternatives: Word, flags: list[str]) -> bool:
    """Whether `flags` match all the patterns of one of the alternatives."""
    groups: list[Word] = [alternatives] if isinstance(alternatives, str) else alternatives
    return any(
        patterns and all(any(fnmatchcase(flag, pattern) for flag in flags)
                         for pattern in patterns)
        for patterns in (flatten(group).split() for group in groups))


def skip_applies(words: list[Word], flags: list[str]) -> bool:
    """The test of dg-skip-if: selector, flags to include, flags to exclude."""
    return (selects(words[0])
            and (len(words) < 2 or has_any_flags(words[1], flags))
            and not (len(words) > 2 and has_any_flags(words[2], flags)))


@dataclass
class Directives:
    options: list[str] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)
    action: str = ""
    expects_error: bool = False
    skip_reason: str = ""


def read_directives(source: Path, level: str) -> Directives:
    found = Directives()
    additional: list[str] = []
    text = source.read_text(encoding="latin-1")
    for name, rest in re.findall(r"\{[ \t]+dg-([-a-z]+)[ \t]+(.*)", text):
        words = parse_words(rest)
        match name:
            case "options" if all(map(selects, words[1:])):
                found.options = shlex.split(flatten(words[0]))
            case "additional-options" if all(map(selects, words[1:])):
                additional += shlex.split(flatten(words[0]))
            case "additional-sources":
                found.sources += [source.with_name(name)
                                  for name in flatten(words[0]).split()]
            case "do":
                found.action = flatten(words[0])
                if not all(selects(word) for word in words[1:] if word[0] != "xfail"):
                    found.skip_reason = f"only for {flatten(words[1])}"
            case "require-effective-target" if (all(map(selects, words[1:]))
                                                and not selects(words[0])):
                found.skip_reason = f"needs {words[0]}"
            case "require-dll" | "require-profiling" | "require-stack-check":
                found.skip_reason = f"needs {name.removeprefix('require-')}"
            case "skip-if" if skip_applies(words[1:], [level]):
                found.skip_reason = f"skips itself if {flatten(words[1:])}"
            case "error" if all(map(selects, words[2:3])):
                found.expects_error = True
    found.options += additional
    return found
