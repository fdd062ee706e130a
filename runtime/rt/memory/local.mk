# The allocator, which joins libwasmopt-rt.a.  own-allocator.c must come before
# malloc.c, and says why.

memory_sources = $(addprefix runtime/rt/memory/,own-allocator.c heap.c malloc.c)

runtime_sources += $(memory_sources)
EXTRA_DIST += runtime/rt/memory/heap.h

$(memory_sources:%.c=%.wasm.o): runtime/rt/memory/heap.h
