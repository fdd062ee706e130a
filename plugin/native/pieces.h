/* Pieces of carried WebAssembly, in the form of top-level assembly.  */

#ifndef WO_PLUGIN_PIECES_H
#define WO_PLUGIN_PIECES_H

#include "plugin/plugin.h"

extern "C"
{
#include "wasm/format/carried.h"
}

namespace wasmopt
{

/* Have the object carry PIECE.  */
void add_piece (const wo_piece &piece);

/* In lto1, give each source that has no piece one that says so.  */
void install_missing_pieces (const settings &chosen);

} // namespace wasmopt

#endif
