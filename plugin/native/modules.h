/* Compiling WebAssembly modules to machine code.  */

#ifndef WO_PLUGIN_MODULES_H
#define WO_PLUGIN_MODULES_H

#include "plugin/plugin.h"

extern "C"
{
#include "native/lines.h"
}

namespace wasmopt
{

/* Take in ARGUMENT, if it is about modules (modules.cc).  */
bool read_module_argument (const plugin_argument &argument);
/* Have the modules compiled.  False if there is none.  */
bool install_modules (settings &chosen);

/* Make good code of volatile accesses (accesses.cc).  */
void install_accesses ();

/* Describe the machine code by the module's source (lines.cc).  Start each
   module, and describe each function, before its body is written.  */
void install_lines (const settings &chosen, bool has_mangled_names);
void start_lines (const wo_lines *given);
void describe_function (tree decl, uint32_t index);
location_t place_of_offset (wo_location offset);

} // namespace wasmopt

#endif
