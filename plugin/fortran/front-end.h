/* Telling the Fortran front end about wasm32-wasi.  */

#ifndef WO_PLUGIN_FORTRAN_H
#define WO_PLUGIN_FORTRAN_H

namespace wasmopt
{

/* Call this once it has chosen its kinds, and before it parses.  */
void adapt_fortran ();

} // namespace wasmopt

#endif
