/* Builtins and internal functions that are not calls to the library.  */

#ifndef WO_READ_BUILTINS_H
#define WO_READ_BUILTINS_H

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

struct builtin;

/* Convert a CALL of the function in ROW.  */
typedef void builtin_action (converter &body, gcall *call, const builtin &row);
/* The same for a function that only gives a value, of TYPE.  It is not asked
   unless the call has a destination.  */
typedef parts builtin_value (converter &body, gcall *call, const builtin &row,
                             tree type);

struct builtin
{
  constexpr builtin () = default;
  constexpr builtin (unsigned function, builtin_action *action,
                     tree_code code = ERROR_MARK, unsigned size = 0)
      : function (function), action (action), code (code), size (size)
  {
  }
  constexpr builtin (unsigned function, builtin_value *value,
                     tree_code code = ERROR_MARK)
      : function (function), value (value), code (code)
  {
  }

  /* A combined_fn, or what gcc-versions.h gives for one that GCC lacks.  */
  unsigned function = CFN_LAST;
  builtin_action *action = nullptr;
  builtin_value *value = nullptr;
  /* For functions that share a converter: which operation, on how many
     bytes.  */
  tree_code code = ERROR_MARK;
  unsigned size = 0;
};

/* Each table is in the file of its name, and ends with an empty row.  */
extern const builtin atomic_builtins[], frame_builtins[], integer_builtins[],
    math_builtins[], memory_builtins[], unwinding_builtins[],
    vector_builtins[];

builtin_action ignore_call;

/* Each of these converts CALL and returns true, if the call is of its kind. */

/* The builtins that clang has for WebAssembly (wasm.cc).  */
bool wasm_builtin (converter &body, gcall *call);
/* Those of GCC's for which an ordinary call is not right (lookup.cc).  */
bool convert_builtin (converter &body, gcall *call);
/* FUNCTION of numbers, or of each lane of vectors (math.cc).  */
bool math_builtin (operand_reader &body, gcall *call, combined_fn function);

/* Before a call of CALLEE, which may be null: if that is a hook of
   -fsanitize-coverage=, give it a return address (frame.cc).  */
void note_coverage_site (converter &body, tree callee);

inline tree
argument_type (const gcall *call, unsigned index)
{
  return TREE_TYPE (gimple_call_arg (call, index));
}

} // namespace wasmopt

#endif
