# The POSIX layer, which the link step offers before wasi-libc.
posix_sources = \
  runtime/posix/working-directory.c

EXTRA_DIST += runtime/posix

posix_objects = $(posix_sources:%.c=%.wasm.o)
CLEANFILES += $(posix_objects)

$(posix_objects): %.wasm.o: %.c bin/wasm32-wasi-gcc wasmopt.so $(home_files)
	$(AM_V_CC)$(MKDIR_P) $(@D) && bin/wasm32-wasi-gcc -I$(top_srcdir) \
	  $(RUNTIME_CFLAGS) -D_GNU_SOURCE -c $< -o $@

home_DATA += $(home)/libwasmopt-posix.a

$(home)/libwasmopt-posix.a: $(posix_objects) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ \
	  && $(LLVM_AR) rcs $@ $(posix_objects)
