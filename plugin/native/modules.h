/* Compiling WebAssembly modules to machine code.  */

#ifndef WO_PLUGIN_MODULES_H
#define WO_PLUGIN_MODULES_H

#include "plugin/plugin.h"

namespace wasmopt
{

/* Take in ARGUMENT, if it is about modules (modules.cc).  */
bool read_module_argument (const plugin_argument &argument);
/* Have the modules compiled.  False if there is none.  */
bool install_modules (settings &chosen);

/* Make good code of volatile accesses (accesses.cc).  */
void install_accesses ();

} // namespace wasmopt

#endif
