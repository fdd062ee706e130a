# What a module needs once it is x86-64 code.  It goes into users' programs,
# so it does not take the CFLAGS of this build.
native_sources = \
  $(addprefix host/native/,calls.c exceptions.c instance.c interning.c \
    program.c storage.c traps.c waiting.c) \
  $(wasi_sources)
native_objects = $(native_sources:%.c=%.o)

# The C that `wasmopt native` writes includes these.
native_headers = \
  host/native/abi.h \
  host/native/runtime.h \
  host/native/wasmopt.h \
  $(wasi_headers)

nobase_dist_home_DATA = $(native_headers)
home_files += $(native_headers:%=$(home)/%)
home_DATA += $(home)/libwasmopt-native.a
EXTRA_DIST += $(native_sources)
CLEANFILES += $(native_objects) host/whole.o

$(home)/host/%: host/%
	$(copy_to_home)

NATIVE_RUNTIME_CFLAGS = -O2 -ffunction-sections -ftls-model=initial-exec
compile_for_host = $(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(AM_CPPFLAGS) \
  $(AM_CFLAGS) $(NATIVE_RUNTIME_CFLAGS) -c $< -o $@

$(native_objects): %.o: %.c $(native_headers) $(wasi_own_headers) \
  wasm/format/limits.h
	$(compile_for_host)

# Each object from `wasmopt native -c` carries the whole runtime.  Its symbols
# are weak, so that a program with several uses the first copy for all.
$(home)/libwasmopt-native.a: $(native_objects)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ \
	  && $(CC) -r -nostdlib $^ -o host/whole.o \
	  && $(OBJCOPY) --wildcard --weaken-symbol='wo_*' \
	    --weaken-symbol='wasmopt_*' host/whole.o \
	  && $(AR) rcs $@ host/whole.o
