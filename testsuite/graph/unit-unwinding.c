/* The check that calls unwind where they should accepts right markers and
   finds wrong ones, in both encodings.  */

#include "testsuite/graph/unit.h"
#include "wasm/backend/labels.h"

/* The labels of two landings.  */
enum
{
  OUTER = 4,
  INNER = 8
};

/* clang-format off */
#define OPEN(what, label) { .op = WASM_##what, .index = (label) }
#define TABLE(depth) { .op = WASM_TRY_TABLE, .catches.label = (depth) }
#define DELEGATE(depth) { .op = WASM_DELEGATE, .index = (depth) }
#define CALL(to) { .op = WASM_CALL, .unwinds = UNWINDS_TO_LANDING, .catcher = (to) }
#define END { .op = WASM_END }
#define CATCH { .op = WASM_CATCH }
#define CALLER WO_FUNCTION_LABEL

#define IN_TWO_TRIES(...) \
  { OPEN (TRY, OUTER), OPEN (TRY, INNER), __VA_ARGS__, CATCH, END, CATCH, END }
#define IN_TWO_TABLES(...) \
  { OPEN (BLOCK, WO_RETHROW_LABEL), OPEN (BLOCK, OUTER), TABLE (0), \
    OPEN (BLOCK, INNER), TABLE (0), __VA_ARGS__, END, END, END, END, END, \
    { .op = WASM_THROW_REF } }
#define REPAIR OPEN (TRY, WO_UNNAMED_LABEL)

static struct
{
  const char *name;
  bool is_right;
  struct wasm_instruction body[16];
} bodies[] = {
  { "try, innermost", true, IN_TWO_TRIES (CALL (INNER)) },
  { "try, no repair", false, IN_TWO_TRIES (CALL (OUTER)) },
  { "try, to the outer", true, IN_TWO_TRIES (REPAIR, CALL (OUTER), DELEGATE (1)) },
  { "try, to the caller", true, IN_TWO_TRIES (REPAIR, CALL (CALLER), DELEGATE (2)) },
  { "try, one short", false, IN_TWO_TRIES (REPAIR, CALL (CALLER), DELEGATE (1)) },
  { "try, outside", false, { CALL (INNER), OPEN (TRY, INNER), CATCH, END } },
  { "table, innermost", true, IN_TWO_TABLES (CALL (INNER)) },
  { "table, no repair", false, IN_TWO_TABLES (CALL (CALLER)) },
  { "table, to the outer", true, IN_TWO_TABLES (TABLE (3), CALL (OUTER), END) },
  { "table, to the caller", true, IN_TWO_TABLES (TABLE (4), CALL (CALLER), END) },
  { "table, one short", false, IN_TWO_TABLES (TABLE (3), CALL (CALLER), END) },
};
/* clang-format on */

void
test_unwinding (void)
{
  struct wo_symbol symbol = { .name = "f" };
  struct wo_function graph = { .symbol = &symbol };
  for (size_t i = 0; i < ARRAY_SIZE (bodies); i++)
    {
      /* The rest of each body is unreachable instructions.  */
      struct wasm_function function
          = { .graph = &graph, .body = { bodies[i].body, 16, 16 } };
      char *fault = wo_verify_unwinding (&function);
      char *name = concat ("unwinding: ", bodies[i].name, NULL);
      report (!fault == bodies[i].is_right, name, fault);
      free (name);
      free (fault);
    }
}
