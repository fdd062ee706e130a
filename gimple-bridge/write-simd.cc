/* Writing SIMD128's instructions as GIMPLE.  */

#include "gimple-bridge/writer.h"

namespace wasmopt
{

tree
write_simd (gimple_seq *, const wo_value *value, const tree *)
{
  internal_error ("wasmopt cannot write %qs as GIMPLE",
                  wo_opcodes[value->opcode].text);
}

} // namespace wasmopt
