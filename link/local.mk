# The linker, which only wasm32-wasi-ld and its fuzzer use.
noinst_LIBRARIES += link/liblink.a
link_liblink_a_SOURCES = \
  link/boundary.c \
  link/chunks.c \
  link/driver.c \
  link/exports.c \
  link/fortran.c \
  link/indexes.c \
  link/inputs.c \
  link/intercept.c \
  link/javascript.c \
  link/libraries.c \
  link/link.h \
  link/maker.c link/maker.h \
  link/mark.c \
  link/memory.c \
  link/messages.c \
  link/options.c link/options.h \
  link/provided.c \
  link/rebind.c \
  link/relocate.c \
  link/search.c \
  link/shared.c \
  link/start-up.c \
  link/strings.c \
  link/symbols.c \
  link/undefined.c \
  link/version-script.c \
  link/virtuals.c \
  link/visibility.c

include link/calls/local.mk
include link/lto/local.mk
include link/output/local.mk
include link/threads/local.mk
