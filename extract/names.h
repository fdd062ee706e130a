/* What is known of each name that a native file or its WebAssembly uses.  */

#ifndef WASMOPT_EXTRACT_NAMES_H
#define WASMOPT_EXTRACT_NAMES_H

#include "extract/elf-file.h"

enum name_flag
{
  /* What WebAssembly objects do with it.  */
  NAME_STRONG = 1,
  NAME_WEAK = 2,
  NAME_WANTED = 4,
  NAME_WANTED_WEAKLY = 8,
  NAME_DATA = 0x10,

  /* What became of it natively.  */
  NAME_COMPILED = 0x20,  /* A source with the plugin defined it.  */
  NAME_KEPT = 0x40,      /* The link did not collect that definition.  */
  NAME_CHOSEN = 0x80,    /* The name stands for that definition.  */
  NAME_IMPORTED = 0x100, /* It is left to the dynamic loader.  */
  NAME_EXPORTED = 0x200, /* The loader is offered a definition.  */
  NAME_LOOKED_UP = 0x400 /* The loader decides what the file's uses get.  */
};

#define NAME_DEFINED (NAME_STRONG | NAME_WEAK)

struct name
{
  const char *text;
  unsigned flags;
  /* The native file's definition, if that shows.  */
  const struct elf_symbol *native;
};

struct names
{
  htab_t table;
  WO_VEC (struct name *) list;
};

/* The entry for TEXT, which is made if need be.  */
struct name *find_name (struct names *names, const char *text);

/* Enter the global symbols of PATH, if it is a WebAssembly object or an
   archive of them.  What else it is, the linker may judge.  */
void add_names (struct names *names, const char *path);

#endif
