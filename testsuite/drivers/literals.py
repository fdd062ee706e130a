"""Compare random uses of literals and constants, of every character type, with
their native builds.

Equal literals may or may not share an array, so no program asks.  What it asks is
that one literal is one array however it is reached, that its contents are right
beside others much like it, and that named or writable objects are distinct."""

import sys
from dataclasses import dataclass
from random import Random

from differential import Generator, block, main, one_of

PRELUDE = """\
typedef __WCHAR_TYPE__ wchar_t;
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
typedef __SIZE_TYPE__ size_t;
size_t strlen (const char *), wcslen (const wchar_t *);
char *strchr (const char *, int), *strrchr (const char *, int);
wchar_t *wcschr (const wchar_t *, wchar_t), *wcsrchr (const wchar_t *, wchar_t);
wchar_t *wmemchr (const wchar_t *, wchar_t, size_t);
void *memchr (const void *, int, size_t), *memcpy (void *, const void *, size_t);
int memcmp (const void *, const void *, size_t);

#define SEARCHES(type) \\
  static inline size_t type##_len (const type *text) \\
  { size_t n = 0; while (text[n]) n++; return n; } \\
  static inline const type *type##_chr (const type *text, type wanted) \\
  { for (; *text != wanted; text++) if (!*text) return 0; return text; }
SEARCHES (char) SEARCHES (wchar_t) SEARCHES (char16_t) SEARCHES (char32_t)

/* The host's tools sometimes misalign a wide literal that they merge with
   another, so ours are held to zero and not to theirs.  */
HELPER void note_misalignment (const void *text, size_t alignment)
{
#ifdef __wasm__
  note ((size_t) text % alignment);
#else
  note (0);
#endif
}

HELPER void note_distance (const void *from, const void *to)
{
  note (to ? (const char *) to - (const char *) from : -1);
}
"""
LETTERS = "aaabb= \0\0\u00e9\u0100\u6100\U0001f600"


@dataclass(frozen=True)
class Kind:
    type: str
    prefix: str
    encoding: str
    size: int
    library: str = ""  # How the names of its functions in libc start.

    def literal(self, text: str) -> str:
        return self.prefix + '"%s"' % "".join(
            "\\000" if letter == "\0" else letter if letter.isascii()
            else f"\\U{ord(letter):08x}" for letter in text)

    def units(self, text: str) -> list[int]:
        """The elements of the literal's array."""
        data = (text + "\0").encode(self.encoding)
        return [int.from_bytes(data[at:at + self.size], "little", signed=self.size == 1)
                for at in range(0, len(data), self.size)]


KINDS = [Kind("char", "", "utf-8", 1, "str"), Kind("char", "u8", "utf-8", 1, "str"),
         Kind("wchar_t", "L", "utf-32-le", 4, "wcs"), Kind("char16_t", "u", "utf-16-le", 2),
         Kind("char32_t", "U", "utf-32-le", 4)]


@dataclass(frozen=True)
class Array:
    """An object, and expressions that must each give its address."""

    kind: Kind
    units: list[int]
    paths: list[str]
    unique: bool = False  # No other object may share its storage.
    writable: bool = False


class Writer:
    def __init__(self, chance: Random, name: str) -> None:
        self.chance = chance
        self.name = name
        self.globals: list[str] = []
        self.lines: list[str] = []
        self.names = 0
        self.text = "".join(chance.choices(LETTERS[:chance.choice([7, 9, 13])],
                                           k=chance.choice([0, 1, 2, 3, 5, 7, 12, 40])))

    def fresh(self) -> str:
        self.names += 1
        return f"{self.name}_{self.names}"

    def likeness(self) -> str:
        """A text that could be mistaken for the function's others."""
        text, cut = self.text, self.chance.randint(0, len(self.text))
        return self.chance.choice([text, text, text, text[cut:], text[:cut], text + "\0",
                                   text + "\0b", "\0".join(text), text[:cut] + "b" + text[cut + 1:]])

    def initialiser(self, kind: Kind, text: str) -> str:
        if self.chance.random() < 0.7:
            return kind.literal(text)
        return ", ".join(map(str, kind.units(text)))

    def in_code(self, kind: Kind, address: str) -> list[str]:
        name = self.fresh()
        self.lines.append(f"const {kind.type} *{name} = {address};")
        return [name]

    def in_function(self, kind: Kind, address: str, before: str = "") -> list[str]:
        """Each call gives the same array, whether it is inlined or not."""
        name = self.fresh()
        self.globals.append(f"static inline const {kind.type} *{name} (void) "
                            f"{{ {before}return {address}; }}")
        return [f"{name} ()", f"{name} ()", f"((__typeof__ (&{name})) hide ({name})) ()"]

    def in_static(self, kind: Kind, address: str, length: int) -> list[str]:
        """GCC may fold a read of the pointer, unless its own address is hidden."""
        name, offset = self.fresh(), self.chance.choice([0, 0, self.chance.randint(0, length)])
        pointer, value = f"const {kind.type} *", f"{address} + {offset}"
        fixed = self.chance.choice(["const ", "const ", ""])
        definition, place = self.chance.choice([
            (f"{pointer}{fixed}{name} = {value};", name),
            (f"{pointer}{fixed}{name}[] = {{ {kind.literal(self.likeness())}, {value} }};",
             f"{name}[1]"),
            (f"{fixed}struct {{ char tag; {pointer}text; }} {name} = {{ 1, {value} }};",
             f"{name}.text")])
        self.globals.append(self.chance.choice(["static ", ""]) + definition)
        return [f"({place} - {offset})", f"({place} - {offset})",
                f"(*({pointer}const *) hide (&{place}) - {offset})"]

    def string(self, kind: Kind, text: str) -> Array:
        units, literal = kind.units(text), kind.literal(text)
        return Array(kind, units, one_of(
            self.chance,
            lambda: self.in_code(kind, literal), lambda: self.in_function(kind, literal),
            lambda: self.in_static(kind, literal, len(units))))

    def function_name(self, _kind: Kind, _text: str) -> Array:
        return Array(KINDS[0], KINDS[0].units(self.name), ["__func__"])

    def compound(self, kind: Kind, text: str) -> Array:
        units, writable = kind.units(text), self.chance.random() < 0.5
        literal = (f"({'const ' * (not writable)}{kind.type}[]) "
                   f"{{ {self.initialiser(kind, text)} }}")
        paths = (self.in_code(kind, literal) if self.chance.random() < 0.5
                 else self.in_static(kind, literal, len(units)))
        return Array(kind, units, paths, writable, writable)

    def named(self, kind: Kind, text: str) -> Array:
        name, writable = self.fresh(), self.chance.random() < 0.3
        units = kind.units(text) + [0] * self.chance.choice([0, 0, 1, 9])
        definition = (f"{'const ' * (not writable)}{kind.type} {name}[{len(units)}] "
                      f"= {{ {self.initialiser(kind, text)} }};")
        where = self.chance.randrange(4)
        if where == 0:
            paths = self.in_function(kind, name, f"static {definition} ")
        elif where == 1:
            self.lines.append(self.chance.choice(["static ", ""]) + definition)
            paths = [name]
        else:
            self.globals.append(self.chance.choice(["static ", ""]) + definition)
            paths = [name, *self.in_static(kind, name, len(units))]
        return Array(kind, units, paths, True, writable)

    def path(self, array: Array) -> str:
        path, pointer = self.chance.choice(array.paths), f"const {array.kind.type} *"
        return self.chance.choice([path] * 5 + [f"(({pointer}) hide ({path}))"])

    def search(self, array: Array) -> str:
        """A pointer into the array, or null."""
        chance, kind, units = self.chance, array.kind, array.units
        skipped = chance.choice([0, chance.randrange(len(units))])
        start, left = f"{self.path(array)} + {skipped}", len(units) - skipped
        wanted = chance.choice([str(chance.choice(units)), f"{kind.prefix.replace('u8', '')}'='"])
        family = chance.choice([f"{kind.type}_", kind.library or f"{kind.type}_"])
        searches = [
            f"{start} + {left}", f"{start} + roll () % {left}",
            f"{start} + {family}len ({start})", f"{family}chr ({start}, {wanted})",
            f"memchr ({start}, {wanted}, {left * kind.size})"]
        if kind.library:
            searches.append(f"{kind.library}rchr ({start}, {wanted})")
        if kind.library == "wcs":
            searches.append(f"wmemchr ({start}, {wanted}, {left})")
        return chance.choice(searches)

    def question(self, array: Array, other: Array) -> str:
        chance, kind, length = self.chance, array.kind, len(array.units)
        one, again = self.path(array), self.path(array)
        size, at = length * kind.size, chance.randrange(length)
        common = min(size, len(other.units) * other.kind.size)
        questions = [
            f"note_distance ({one}, {self.search(array)});",
            f"note_distance ({one}, {self.search(array)});",
            f"{{ const char *found = (const char *) ({self.search(array)});\n"
            f"  note (found ? found - (const char *) {one} : -1); }}",
            f"note ({one} + {at} {chance.choice(['==', '<', '>=', '-'])} "
            f"{again} + {chance.choice([at, length])});",
            f"{{ unsigned sum = 0;\n"
            f"  for (const {kind.type} *at = {one}; at < {again} + {length}; at++)\n"
            f"    sum = sum * 3 + *at;\n  note (sum); }}",
            f"note ({one}[{chance.choice([str(at), f'roll () % {length}'])}]);",
            f"note_misalignment ({one}, {kind.size});",
            f"note (memcmp ({one}, {self.path(other)}, {common}) > 0);",
            f"note (__builtin_strlen ((const char *) ({one} + {at})));",
            f"{{ char copy[{size}]; memcpy (copy, {one}, {size}); note_bytes (copy, {size}); }}"]
        if array.unique and other.unique:
            questions += [f"note ((const void *) {one} == {self.path(other)});"] * 2
        if array.writable and array.units[at]:
            questions += [f"(({kind.type} *) {one})[{at}] += 1;"] * 3
        return chance.choice(questions)

    def function(self) -> str:
        chance = self.chance
        kinds = chance.choices(KINDS, k=2)
        makers = chance.choices([self.string, self.compound, self.named, self.function_name],
                                [12, 4, 4, 1], k=chance.randint(2, 3))
        arrays = [make(chance.choice(kinds), self.likeness()) for make in makers]
        self.lines += [self.question(*chance.choices(arrays, k=2)) for _ in range(5)]
        self.lines += [f"note_bytes ({self.path(array)}, {len(array.units) * array.kind.size});"
                       for array in arrays]
        # A local array or compound literal starts afresh in each round.
        if chance.random() < 0.2:
            self.lines = ["for (int round = 0; round < 2; round++)", block(self.lines)]
        return "\n".join([*self.globals, f"OPAQUE void {self.name} (void)",
                          block(self.lines), ""])


GENERATOR = Generator(
    "literals", PRELUDE,
    kinds=[("text", lambda chance, name: Writer(chance, name).function())] * 12,
    calls=3, levels=["-O1", "-O2", "-O3", "-Os", "-O0", "-O2", "-O2 -fno-merge-constants"])

if __name__ == "__main__":
    sys.exit(main(GENERATOR, __doc__))
