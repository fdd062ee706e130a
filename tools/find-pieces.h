/* Finding the WebAssembly that native objects, archives and programs carry. */

#ifndef WASMOPT_TOOLS_FIND_PIECES_H
#define WASMOPT_TOOLS_FIND_PIECES_H

#include "support/containers.h"
#include "wasm/format/carried.h"

enum native_kind
{
  NATIVE_OBJECT, /* Or a shared library.  */
  NATIVE_ARCHIVE,
  NATIVE_PROGRAM
};

struct found_piece
{
  struct wo_piece piece;
  const char *member; /* Its object's name in an archive, or null.  */
};

struct native_file
{
  const char *path;
  enum native_kind kind;
  WO_VEC (struct found_piece) pieces;
  /* The shared libraries that it needs, as -l names them.  */
  WO_VEC (char *) libraries;
  /* Whether some object or source in it lacks WebAssembly.  */
  bool is_incomplete;
};

/* Read the file PATH, and say of each object or source that lacks WebAssembly
   why it does.  Any other fault is fatal.  */
struct native_file find_pieces (const char *path);

#endif
