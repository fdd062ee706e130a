#!/usr/bin/env python3
"""Print C functions whose blocks jump to one another at random, by if, switch
and computed goto, and check them against this script's own run of each.  The
small ones have irreducible regions that are copied, and the large ones regions
that are dispatched.

Usage: gen-random-gotos.py [SEED]"""
import random
import sys

random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
NAMES = "abcd"
FUEL = 300


def random_block(index, size, computed):
    """A step `x = y * factor + z`, a way to jump on x, and the targets."""
    kind = random.choice(["if", "if", "if", "switch", "goto" if computed else "if"])
    reach = random.choice([2, size])
    targets = [(index + random.randint(-reach, reach)) % size
               for _ in range(1 if kind == "if" else 4)]
    return (random.choices(NAMES, k=3), random.randrange(1, 2**31, 2), kind,
            [*targets, (index + 1) % size])


def interpret(blocks, seed):
    values = dict(zip(NAMES, [seed, 1, 2, 3]))
    at = seed % 3
    for _ in range(FUEL):
        (x, y, z), factor, _kind, targets = blocks[at]
        values[x] = (values[y] * factor + values[z] + at) % 2**32
        # Swapping makes the phis of a loop depend on one another.
        values[y], values[z] = values[z], values[y]
        at = targets[(values[x] >> 9) % len(targets)]
    return values["a"] ^ values["b"] ^ (values["c"] + values["d"]) % 2**32


def print_function(name, blocks):
    print(f"APART static unsigned {name} (unsigned a)\n{{\n"
          f"  unsigned b = 1, c = 2, d = 3, old, fuel = {FUEL};\n"
          "  if (a % 3 == 1) goto l1;\n  if (a % 3 == 2) goto l2;")
    for index, ((x, y, z), factor, kind, targets) in enumerate(blocks):
        print(f"l{index}:\n  if (!fuel--) return a ^ b ^ (c + d);\n"
              f"  {x} = {y} * {factor}u + {z} + {index};\n"
              f"  old = {y}, {y} = {z}, {z} = old;")
        choice = f"({x} >> 9) % {len(targets)}"
        if kind == "if":
            print(f"  if ({choice}) goto l{targets[1]}; else goto l{targets[0]};")
        elif kind == "switch":
            cases = "".join(f"case {i}: goto l{to}; " for i, to in enumerate(targets))
            print(f"  switch ({choice}) {{ default: {cases}}}")
        else:
            offsets = ", ".join(f"&&l{to} - &&l0" for to in targets)
            print(f"  static const int offsets{index}[] = {{ {offsets} }};\n"
                  f"  goto *(&&l0 + offsets{index}[{choice}]);")
    print("}")


print('#include "check.h"')
checks = ""
for number, block_count in enumerate([3, 3, 4, 4, 5, 6, 7, 8, 10, 14, 20, 40]):
    body = [random_block(i, block_count, number % 3 == 2) for i in range(block_count)]
    print_function(f"f{number}", body)
    for start in range(1000, 1003):
        checks += f"  CHECK (f{number} ({start}) == {interpret(body, start)}u);\n"
print(f"int main (void)\n{{\n{checks}}}")
