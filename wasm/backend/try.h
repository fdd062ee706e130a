/* Try markers, in either of the two encodings.

   A landing is a follower like any other, but the marker that ends before it
   catches, and leaves what was thrown on the stack:

       try (result i32)          block (result i32)
         ...                       try_table (result i32) (catch $tag 0)
       catch $tag                    ...
       end                         end
                                 end

   A call inside that must unwind elsewhere is a mismatch.  Its statement gets
   a marker of its own, which sends it past those around it:

       try ... delegate $outer   try_table (catch $tag $outer) ... end

   For the caller, delegate names the function, and try_table a block around
   the whole body that throws again.  */

#ifndef WO_TRY_H
#define WO_TRY_H

#include "wasm/backend/labels.h"

/* Start and end the code that unwinds to the node LANDING.  */
void wo_open_try (struct wasm_function *function, unsigned landing);
void wo_close_try (struct wasm_function *function);

/* Append NODE's code to the body, inside the try of the node INNERMOST, or
   outside all if that is WO_NO_NODE.  */
void wo_write_code (struct wasm_function *function,
                    const struct wasm_node *node, unsigned innermost);
/* Add the block that throws again, if the body needs it.  */
void wo_finish_tries (struct wasm_function *function);

#endif
