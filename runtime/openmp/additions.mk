# What WASI needs of libgomp.  Its makefile ends by including this.

env.lo: CPPFLAGS += -Dgomp_init_num_threads=__wasmopt_init_num_threads

libgomp_la_OBJECTS += one-thread.lo
libgomp.la: one-thread.lo
one-thread.lo: ../libgomp-ours/one-thread.c
	$(LTCOMPILE) -c $< -o $@
