/* Finding the WebAssembly that native objects, archives and programs carry. */

#ifndef WASMOPT_EXTRACT_FIND_PIECES_H
#define WASMOPT_EXTRACT_FIND_PIECES_H

#include "support/arguments.h"
#include "extract/elf-file.h"
#include "wasm/format/carried.h"

#define WITHOUT_PLUGIN "was not compiled with gcc -fplugin=wasmopt.so"

enum native_kind
{
  NATIVE_OBJECT,
  NATIVE_LIBRARY, /* A shared one.  */
  NATIVE_ARCHIVE,
  NATIVE_PROGRAM
};

struct found_piece
{
  struct wo_piece piece;
  const char *source; /* The last part of its source's name.  */
  const char *member; /* Its object's name in an archive, or null.  */
};

struct native_file
{
  const char *path;
  enum native_kind kind;
  struct elf_file elf; /* Unless it is an archive.  */
  WO_VEC (struct found_piece) pieces;
  const char *soname; /* Or else its path.  */
  /* The shared libraries that it needs.  */
  WO_VEC (const char *) libraries;
  /* Whether some object or source in it lacks WebAssembly.  */
  bool is_incomplete;
  /* Whether an object that has some was joined with one that has none.  */
  bool has_strangers;
};

/* Read the file PATH, and say of each object or source that lacks WebAssembly
   why it does.  Any other fault is fatal.  */
const struct native_file *find_pieces (const char *path);

/* Whether a piece of FILE is from a source whose name ends as SOURCE does.  */
bool has_source (const struct native_file *file, const char *source);

/* The name of a source that went into ELF, and is neither the host's nor that
   of one of FILE's pieces from FIRST on; or null if its symbols show none.  */
const char *find_stranger (const struct native_file *file,
                           const struct elf_file *elf, unsigned first);

#endif
