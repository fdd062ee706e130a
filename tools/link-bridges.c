/* The code that fits a call to a function of another type.

   It does what x86-64's registers do.  Integers and pointers go to the integer
   parameters in their order, and floats and vectors to the others.  What is
   missing is zero, and what is left over goes to a variadic function's buffer
   or nowhere.  A variadic call's buffer feeds the parameters that its named
   arguments leave.  */

#include "tools/link-calls.h"
#include "wasm/format/call-notes.h"

enum
{
  STACK_ALIGNMENT = 16,
  VECTOR_CONST = 0x0c /* After CODE_VECTOR.  */
};

/* The parameters that the source shows, which are locals FIRST up to END.  */
struct side
{
  const unsigned char *types;
  uint32_t first, end;
  unsigned passing;
  unsigned result; /* TYPE_EMPTY_BLOCK if there is none.  */
};

struct bridge
{
  struct side call, callee;
  /* The next argument of each class: other, and integer.  */
  uint32_t next[2];
  uint32_t buffer_read;
};

static bool
is_integer (unsigned type)
{
  return type == TYPE_I32 || type == TYPE_I64;
}

static bool
is_float (unsigned type)
{
  return type == TYPE_F32 || type == TYPE_F64;
}

/* What another compiler made is taken to be plain, unless it has the same
   parameters as OTHER.  */
static struct side
side_of (const struct functions *functions, struct shape shape,
         struct shape other)
{
  const struct type *type = &functions->types.items[shape.type];
  unsigned passing = shape.passing;
  if (!shape.is_known
      && same_bytes (type->parameters,
                     functions->types.items[other.type].parameters))
    passing = other.passing;
  else if (!shape.is_known && wo_remaining (&type->parameters)
           && !wo_remaining (&type->results))
    passing = other.passing & WO_NOTED_RESULT;
  return (struct side){
    type->parameters.next, !!(passing & WO_NOTED_RESULT),
    wo_remaining (&type->parameters) - !!(passing & WO_NOTED_REST), passing,
    wo_remaining (&type->results) ? *type->results.next : TYPE_EMPTY_BLOCK
  };
}

static struct bridge
start_bridge (const struct functions *functions, struct shape call,
              struct shape callee)
{
  struct bridge bridge = { .call = side_of (functions, call, callee),
                           .callee = side_of (functions, callee, call) };
  bridge.next[0] = bridge.next[1] = bridge.call.first;
  return bridge;
}

/* Take the next argument for a parameter of TYPE; or the end, if none is
   left.  */
static uint32_t
take_argument (struct bridge *bridge, unsigned type)
{
  uint32_t *next = &bridge->next[is_integer (type)];
  while (*next < bridge->call.end
         && is_integer (bridge->call.types[*next]) != is_integer (type))
    ++*next;
  return *next < bridge->call.end ? (*next)++ : bridge->call.end;
}

static bool
is_left_over (const struct bridge *bridge, uint32_t argument)
{
  return argument >= bridge->next[is_integer (bridge->call.types[argument])];
}

static bool
has_only_numbers (const struct type *type)
{
  const struct wo_reader *lists[] = { &type->parameters, &type->results };
  for (size_t i = 0; i < ARRAY_SIZE (lists); i++)
    for (const unsigned char *at = lists[i]->next; at < lists[i]->end; at++)
      if (!is_integer (*at) && !is_float (*at) && *at != TYPE_V128)
        return false;
  return wo_remaining (&type->results) <= 1;
}

/* Whether BRIDGE can give the callee all that it would have natively.  */
static bool
arguments_fit (struct bridge bridge)
{
  const struct side *call = &bridge.call, *callee = &bridge.callee;
  bool from_buffer = call->passing & WO_NOTED_REST;
  for (uint32_t i = callee->first; i < callee->end; i++)
    {
      unsigned type = callee->types[i];
      uint32_t argument = take_argument (&bridge, type);
      if (argument < call->end
              ? (type == TYPE_V128) != (call->types[argument] == TYPE_V128)
              : from_buffer
                    && (type == TYPE_V128
                        || callee->passing & WO_NOTED_HALVES))
        return false;
    }
  /* A buffer's size is unknown, so nothing can be put in front of it.  */
  for (uint32_t i = call->first; i < call->end; i++)
    if (callee->passing & WO_NOTED_REST && is_left_over (&bridge, i)
        && (from_buffer || call->types[i] == TYPE_V128
            || call->passing & WO_NOTED_HALVES))
      return false;
  return true;
}

enum fit
fit_of (const struct functions *functions, struct shape call,
        struct shape callee)
{
  if (call.type == callee.type
      && (!call.is_known || !callee.is_known
          || !((call.passing ^ callee.passing) & WO_NOTED_REST)))
    return FITS;
  struct bridge bridge = start_bridge (functions, call, callee);
  bool result_fits = !(bridge.call.passing & WO_NOTED_RESULT)
                     || bridge.callee.passing & WO_NOTED_RESULT;
  return has_only_numbers (&functions->types.items[call.type])
                 && has_only_numbers (&functions->types.items[callee.type])
                 && result_fits && arguments_fit (bridge)
             ? NEEDS_BRIDGE
             : CANNOT_FIT;
}

static void
put_zero (struct wo_bytes *body, unsigned type)
{
  static const unsigned char zeros[16];
  if (type == TYPE_V128)
    put_instruction (body, CODE_VECTOR, VECTOR_CONST);
  else
    wo_put_byte (body, CODE_I32_CONST + (TYPE_I32 - type));
  wo_put_bytes (body, zeros,
                type == TYPE_V128  ? 16
                : type == TYPE_F64 ? 8
                : type == TYPE_F32 ? 4
                                   : 1);
}

/* Turn the value on the stack, if any, FROM one type TO another, or none.  A
   long has 64 bits natively, so its sign must be kept.  */
static void
put_conversion (struct wo_bytes *body, unsigned from, unsigned to)
{
  if (from == to)
    return;
  if (is_integer (from) && is_integer (to))
    wo_put_byte (body, to == TYPE_I32 ? CODE_I32_WRAP : CODE_I64_EXTEND_S);
  else if (is_float (from) && is_float (to))
    wo_put_byte (body, to == TYPE_F32 ? CODE_F32_DEMOTE : CODE_F64_PROMOTE);
  else
    {
      if (from != TYPE_EMPTY_BLOCK)
        wo_put_byte (body, CODE_DROP);
      if (to != TYPE_EMPTY_BLOCK)
        put_zero (body, to);
    }
}

/* What a buffer holds a value of TYPE as.  */
static unsigned
promoted (unsigned type)
{
  return type == TYPE_F32 ? TYPE_F64 : type;
}

/* Find room for TYPE in a buffer of which *USED bytes are taken.  */
static uint32_t
place_in_buffer (uint32_t *used, unsigned type)
{
  uint32_t size = type == TYPE_I32 ? 4 : 8;
  *used = WO_ROUND_UP (*used, size) + size;
  return *used - size;
}

/* Push the callee's named arguments.  */
static void
put_arguments (struct wo_bytes *body, struct bridge *bridge)
{
  const struct side *call = &bridge->call;
  for (uint32_t i = bridge->callee.first; i < bridge->callee.end; i++)
    {
      unsigned type = bridge->callee.types[i], given = TYPE_EMPTY_BLOCK;
      uint32_t argument = take_argument (bridge, type);
      if (argument < call->end)
        {
          given = call->types[argument];
          put_instruction (body, CODE_LOCAL_GET, argument);
        }
      else if (call->passing & WO_NOTED_REST)
        {
          given = promoted (type);
          put_instruction (body, CODE_LOCAL_GET, call->end);
          put_access (body, CODE_I32_LOAD + (TYPE_I32 - given),
                      place_in_buffer (&bridge->buffer_read, given));
        }
      put_conversion (body, given, type);
    }
}

/* Store the arguments that are left in the buffer that the local FRAME points
   to, and return its size.  */
static uint32_t
fill_buffer (struct wo_bytes *body, const struct bridge *bridge,
             uint32_t frame)
{
  uint32_t size = 0;
  for (uint32_t i = bridge->call.first; i < bridge->call.end; i++)
    if (is_left_over (bridge, i))
      {
        unsigned given = bridge->call.types[i], type = promoted (given);
        put_instruction (body, CODE_LOCAL_GET, frame);
        put_instruction (body, CODE_LOCAL_GET, i);
        put_conversion (body, given, type);
        put_access (body, CODE_I32_STORE + (TYPE_I32 - type),
                    place_in_buffer (&size, type));
      }
  return size;
}

static void
put_sum (struct wo_bytes *body, uint32_t local, int32_t offset)
{
  put_instruction (body, CODE_LOCAL_GET, local);
  if (offset == 0)
    return;
  put_integer (body, offset);
  wo_put_byte (body, CODE_I32_ADD);
}

static void
append (struct wo_bytes *body, struct wo_bytes *code)
{
  wo_put_bytes (body, code->data, code->size);
  wo_bytes_free (code);
}

struct wo_bytes
start_bridge_body (void)
{
  struct wo_bytes body = { 0 };
  wo_put_bytes (&body, (unsigned char[]){ 1, 1, TYPE_I32 }, 3);
  return body;
}

void
put_bridge (struct wo_bytes *body, const struct functions *functions,
            struct shape call, struct shape callee,
            const struct wo_bytes *target, uint32_t spare)
{
  struct bridge bridge = start_bridge (functions, call, callee);
  unsigned given = bridge.call.passing, taken = bridge.callee.passing;
  struct wo_bytes arguments = { 0 }, stores = { 0 };
  put_arguments (&arguments, &bridge);

  /* The frame holds a buffer, and then a result that the caller has no place
     for.  */
  uint32_t size = 0;
  if (taken & given & WO_NOTED_REST)
    put_sum (&arguments, bridge.call.end, bridge.buffer_read);
  else if (taken & WO_NOTED_REST)
    {
      size = fill_buffer (&stores, &bridge, spare);
      put_sum (&arguments, spare, 0);
    }
  uint32_t result = WO_ROUND_UP (size, STACK_ALIGNMENT);
  bool holds_result = taken & ~given & WO_NOTED_RESULT;
  size = WO_ROUND_UP (result + (holds_result ? callee.result_size : 0),
                      STACK_ALIGNMENT);

  /* wasm-ld makes the stack pointer the first global that it defines.  */
  uint32_t stack_pointer = functions->module->imported_globals;
  if (size)
    {
      put_instruction (body, CODE_GLOBAL_GET, stack_pointer);
      put_integer (body, size);
      wo_put_byte (body, CODE_I32_SUB);
      put_instruction (body, CODE_LOCAL_TEE, spare);
      put_instruction (body, CODE_GLOBAL_SET, stack_pointer);
    }
  append (body, &stores);
  if (taken & WO_NOTED_RESULT)
    put_sum (body, holds_result ? spare : 0, holds_result ? result : 0);
  append (body, &arguments);
  wo_put_bytes (body, target->data, target->size);

  /* A small struct comes back in registers natively.  */
  unsigned wanted = bridge.call.result;
  if (holds_result && (is_integer (wanted) || is_float (wanted)))
    {
      put_instruction (body, CODE_LOCAL_GET, spare);
      put_access (body, CODE_I32_LOAD + (TYPE_I32 - wanted), result);
    }
  else
    put_conversion (body, bridge.callee.result, wanted);
  if (size)
    {
      put_sum (body, spare, size);
      put_instruction (body, CODE_GLOBAL_SET, stack_pointer);
    }
}

void
put_trap (struct wo_bytes *body, struct functions *functions,
          uint32_t function)
{
  if (!functions->all.items[function].trap)
    {
      struct wo_bytes trap = { 0 };
      wo_put_bytes (&trap, (unsigned char[]){ 0, CODE_UNREACHABLE, CODE_END },
                    3);
      uint32_t index = add_function (
          functions, intern_type (functions, (struct type){ 0 }),
          concat (MISMATCH_PREFIX, functions->all.items[function].name, NULL),
          &trap);
      functions->all.items[function].trap = index;
    }
  put_instruction (body, CODE_CALL, functions->all.items[function].trap);
  wo_put_byte (body, CODE_UNREACHABLE);
}
