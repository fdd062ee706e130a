# POSIX and C11 threads.  Those of this folder join libwasmopt-posix.a, and
# twins/ makes libwasmopt-threads.a, which only threaded programs use.

thread_headers = runtime/threads/thread.h runtime/threads/twins/twins.h

thread_sources = $(addprefix runtime/threads/,attributes.c barrier.c \
  byte-locks.c c11.c cancel.c cleanup.c create.c holds.c identity.c joining.c \
  keys.c mutex.c once.c parking.c read-write.c semaphore.c spin.c \
  waiting-alone.c)
twin_sources = $(addprefix runtime/threads/twins/,calls.c cancel.c create.c \
  exit.c guarded.c once.c parking.c runtime-lock.c signals.c streams.c)

thread_objects = $(thread_sources:%.c=%.wasm.o)
twin_objects = $(twin_sources:%.c=%.wasm.o)
EXTRA_DIST += $(thread_headers) $(thread_sources) $(twin_sources)
CLEANFILES += $(thread_objects) $(twin_objects)

$(thread_objects): %.wasm.o: %.c $(thread_headers) $(posix_own_headers) \
  $(runtime_compiler)
	$(compile_runtime) -Os -D_GNU_SOURCE

# A twin must call just the function that it names.
$(twin_objects): %.wasm.o: %.c $(thread_headers) $(posix_own_headers) \
  $(runtime_compiler)
	$(compile_runtime) -D_GNU_SOURCE -fno-builtin

$(home)/libwasmopt-posix.a: $(thread_objects)

home_DATA += $(home)/libwasmopt-threads.a

$(home)/libwasmopt-threads.a: $(twin_objects) Makefile
	$(archive_objects)
