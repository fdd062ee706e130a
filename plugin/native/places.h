/* Having the native linker record what became of an object's definitions.  */

#ifndef WO_PLUGIN_PLACES_H
#define WO_PLUGIN_PLACES_H

#include "plugin/plugin.h"

extern "C"
{
#include "wasm/format/carried.h"
}

namespace wasmopt
{

/* Make the records those of PIECE, and append to NAMES those that they will
   have.  */
void prepare_places (const wo_piece &piece, wo_bytes *names);

/* Add the records to the assembly when the unit is finished.  */
void install_places (const settings &chosen);

} // namespace wasmopt

#endif
