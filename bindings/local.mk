# The maker of JavaScript bindings, which only the linker uses.
link_liblink_a_SOURCES += \
  bindings/bindings.h \
  bindings/declarations.c \
  bindings/functions.c \
  bindings/imports.c \
  bindings/loader.c \
  bindings/notes.c bindings/notes.h \
  bindings/page.c \
  bindings/paths.c \
  bindings/pieces.c bindings/pieces.h \
  bindings/plan.c bindings/plan.h \
  bindings/squeeze.c \
  bindings/stored.c \
  bindings/tags.c \
  bindings/text.c bindings/text.h \
  bindings/tokens.c bindings/tokens.h \
  bindings/values.c
