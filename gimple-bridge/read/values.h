/* Values of any type that needs no memory.  */

#ifndef WO_READ_VALUES_H
#define WO_READ_VALUES_H

#include "gimple-bridge/read/emitter.h"

namespace wasmopt
{

parts constant (emitter &out, tree value);
parts reinterpret (emitter &out, parts value, tree from, tree to);

} // namespace wasmopt

#endif
