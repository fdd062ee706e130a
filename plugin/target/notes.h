/* The notes that follow an object, which wasm/format/object-notes.h describes.
 */

#ifndef WO_NOTES_H
#define WO_NOTES_H

#include "plugin/plugin.h"

extern "C"
{
#include "wasm/format/object-notes.h"
}

namespace wasmopt
{

/* Under -flto, keep what GCC writes for lto1 (lto.cc).  */
void install_lto (const settings &chosen);
void put_lto_note (wo_bytes *out, uint32_t seal);
/* In lto1, the id of the input that NODE is from; 0 if it is null or new.  */
unsigned origin_of (const symtab_node *node);

/* Watch how functions use printf and its kin (formats.cc).  */
void install_formats (const settings &chosen);
void note_formats (function *fun);
void put_formats_note (wo_bytes *out, uint32_t seal);

/* Note the types of the pure virtual functions, before GCC forgets them; and
   once the vtables are defined, give each a stub (pure-virtuals.cc).  */
void note_pure_virtuals (unit &owner);
void stub_pure_virtuals (unit &owner);

/* Describe the functions that a host may call or supply, before any
   optimisation (type-notes.cc).  */
void note_types ();
void put_types_note (wo_bytes *out);

} // namespace wasmopt

#endif
