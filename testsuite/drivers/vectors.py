"""Compare random loops for the vectoriser, and expressions on GNU vectors, with
their native builds."""

import sys

import lanes
import vector_loops
import vector_types
from differential import Generator, main

GENERATOR = Generator(
    "vectors", lanes.PRELUDE + vector_loops.PRELUDE + vector_types.PRELUDE,
    kinds=[*[("loop", vector_loops.write_loop)] * 7,
           *[("promotion", vector_loops.write_promotion)] * 3,
           *[("vector", vector_types.write_vectors)] * 3,
           ("transfer", vector_loops.write_transfer)],
    calls=12,
    levels=["-O2", "-O3", "-O2 -fno-vect-cost-model", "-O3", "-Os -ftree-vectorize", "-O2",
            "-O3", "-O3 -fno-vect-cost-model", "-O1 -ftree-vectorize",
            "-O2 -fno-vect-cost-model", "-O0"])

if __name__ == "__main__":
    sys.exit(main(GENERATOR, __doc__))
