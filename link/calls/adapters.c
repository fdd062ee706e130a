/* The code that fits a call to a function of another type.

   It does what x86-64's registers do.  Integers and pointers go to the integer
   parameters in their order, and floats and vectors to the others.  What is
   missing is zero, and what is left over goes to a variadic function's buffer
   or nowhere.  A variadic call's buffer feeds the parameters that its named
   arguments leave.  */

#include "link/calls/calls.h"
#include "wasm/format/call-notes.h"

#define STACK_ALIGNMENT 16

/* The parameters that the source shows, which are locals FIRST up to END.  */

struct side
{
  const unsigned char *types;
  uint32_t first, end;
  unsigned passing;
  unsigned result; /* WASM_TYPE_NONE if there is none.  */
};

struct fitting
{
  struct side call, callee;
  /* The next argument of each class: other, and integer.  */
  uint32_t next[2];
  uint32_t buffer_read;
};

static bool
is_integer (unsigned type)
{
  return type == WASM_TYPE_I32 || type == WASM_TYPE_I64;
}

static bool
is_float (unsigned type)
{
  return type == WASM_TYPE_F32 || type == WASM_TYPE_F64;
}

/* What another compiler made is taken to be plain, unless it has the same
   parameters as OTHER.  */

static struct side
side_of (struct shape shape, struct shape other)
{
  const struct type *type = shape.type;
  size_t count = wo_remaining (&type->parameters);
  unsigned passing = shape.passing;
  if (!shape.is_known
      && wo_same_bytes (type->parameters, other.type->parameters))
    passing = other.passing;
  else if (!shape.is_known && count && !wo_remaining (&type->results))
    passing = other.passing & WO_NOTED_RESULT;
  /* Damaged notes may claim parameters that are not there.  */
  if (count
      < (size_t) !!(passing & WO_NOTED_RESULT) + !!(passing & WO_NOTED_REST))
    passing = 0;
  return (struct side){ type->parameters.next, !!(passing & WO_NOTED_RESULT),
                        count - !!(passing & WO_NOTED_REST), passing,
                        wo_remaining (&type->results) ? *type->results.next
                                                      : WASM_TYPE_NONE };
}

static struct fitting
start_fitting (struct shape call, struct shape callee)
{
  struct fitting fitting
      = { .call = side_of (call, callee), .callee = side_of (callee, call) };
  fitting.next[0] = fitting.next[1] = fitting.call.first;
  return fitting;
}

/* Take the next argument for a parameter of TYPE; or the end, if none is
   left.  */

static uint32_t
take_argument (struct fitting *fitting, unsigned type)
{
  uint32_t *next = &fitting->next[is_integer (type)];
  while (*next < fitting->call.end
         && is_integer (fitting->call.types[*next]) != is_integer (type))
    ++*next;
  return *next < fitting->call.end ? (*next)++ : fitting->call.end;
}

static bool
is_left_over (const struct fitting *fitting, uint32_t argument)
{
  return argument >= fitting->next[is_integer (fitting->call.types[argument])];
}

static bool
has_only_numbers (const struct type *type)
{
  const struct wo_reader *lists[] = { &type->parameters, &type->results };
  for (size_t i = 0; i < ARRAY_SIZE (lists); i++)
    for (const unsigned char *at = lists[i]->next; at < lists[i]->end; at++)
      if (!is_integer (*at) && !is_float (*at) && *at != WASM_TYPE_V128)
        return false;
  return wo_remaining (&type->results) <= 1;
}

/* Whether FITTING can give the callee all that it would have natively.  */

static bool
arguments_fit (struct fitting fitting)
{
  const struct side *call = &fitting.call, *callee = &fitting.callee;
  bool from_buffer = call->passing & WO_NOTED_REST;
  for (uint32_t i = callee->first; i < callee->end; i++)
    {
      unsigned type = callee->types[i];
      uint32_t argument = take_argument (&fitting, type);
      if (argument < call->end
              ? (type == WASM_TYPE_V128)
                    != (call->types[argument] == WASM_TYPE_V128)
              : from_buffer
                    && (type == WASM_TYPE_V128
                        || callee->passing & WO_NOTED_HALVES))
        return false;
    }
  /* A buffer's size is unknown, so nothing can be put in front of it.  */
  for (uint32_t i = call->first; i < call->end; i++)
    if (callee->passing & WO_NOTED_REST && is_left_over (&fitting, i)
        && (from_buffer || call->types[i] == WASM_TYPE_V128
            || call->passing & WO_NOTED_HALVES))
      return false;
  return true;
}

static unsigned
count_vectors (const struct type *type)
{
  unsigned count
      = wo_reader_starts (type->results, (char[]){ WASM_TYPE_V128, 0 });
  for (const unsigned char *at = type->parameters.next;
       at < type->parameters.end; at++)
    count += *at == WASM_TYPE_V128;
  return count;
}

/* Without SIMD128, a vector takes a parameter for each lane, and comes back
   through one more.  */

static bool
has_lanes_for (const struct type *type, const struct type *other)
{
  return !count_vectors (type) && count_vectors (other)
         && wo_remaining (&type->parameters)
         && wo_remaining (&type->parameters)
                >= wo_remaining (&other->parameters);
}

/* Natively a struct may be spread over registers, and here it has an address.
   So the parameters that both sides have must then agree.  */

static bool
structs_fit (struct shape call, struct shape callee)
{
  struct side a = side_of (call, callee), b = side_of (callee, call);
  if ((a.passing | b.passing) < WO_NOTED_FIRST_COPY || !call.is_known
      || !callee.is_known || (a.passing | b.passing) & WO_NOTED_UNSURE)
    return true;
  for (uint32_t bit = WO_NOTED_FIRST_COPY; a.first < a.end && b.first < b.end;
       bit <<= 1)
    if ((a.passing ^ b.passing) & bit
        || is_integer (a.types[a.first++]) != is_integer (b.types[b.first++]))
      return false;
  return true;
}

enum fit
fit_of (struct shape call, struct shape callee)
{
  if (!structs_fit (call, callee))
    return CANNOT_FIT;
  if (call.type == callee.type
      && (!call.is_known || !callee.is_known
          || !((call.passing ^ callee.passing) & WO_NOTED_REST)))
    return FITS;
  if (has_lanes_for (call.type, callee.type)
      || has_lanes_for (callee.type, call.type))
    return SPLITS_VECTORS;
  struct fitting fitting = start_fitting (call, callee);
  bool result_fits = !(fitting.call.passing & WO_NOTED_RESULT)
                     || fitting.callee.passing & WO_NOTED_RESULT;
  return has_only_numbers (call.type) && has_only_numbers (callee.type)
                 && result_fits && arguments_fit (fitting)
             ? NEEDS_ADAPTER
             : CANNOT_FIT;
}

/* The instructions for a value of each type.  */
static const struct
{
  enum wasm_op constant, load, store;
} ops[] = {
  [WASM_TYPE_I32] = { WASM_I32_CONST, WASM_I32_LOAD, WASM_I32_STORE },
  [WASM_TYPE_I64] = { WASM_I64_CONST, WASM_I64_LOAD, WASM_I64_STORE },
  [WASM_TYPE_F32] = { WASM_F32_CONST, WASM_F32_LOAD, WASM_F32_STORE },
  [WASM_TYPE_F64] = { WASM_F64_CONST, WASM_F64_LOAD, WASM_F64_STORE },
  [WASM_TYPE_V128] = { WASM_V128_CONST, WASM_V128_LOAD, WASM_V128_STORE },
};

/* Turn the value on the stack, if any, FROM one type TO another, or none.  A
   long has 64 bits natively, so its sign must be kept.  */

static void
put_conversion (struct wo_bytes *body, unsigned from, unsigned to)
{
  if (from == to)
    return;
  if (is_integer (from) && is_integer (to))
    wo_put_op (body,
               to == WASM_TYPE_I32 ? WASM_I32_WRAP_I64 : WASM_I64_EXTEND_I32_S,
               0);
  else if (is_float (from) && is_float (to))
    wo_put_op (
        body, to == WASM_TYPE_F32 ? WASM_F32_DEMOTE_F64 : WASM_F64_PROMOTE_F32,
        0);
  else
    {
      if (from != WASM_TYPE_NONE)
        wo_put_op (body, WASM_DROP, 0);
      if (to != WASM_TYPE_NONE)
        wo_put_decoded (body,
                        &(struct wasm_decoded){ .op = ops[to].constant });
    }
}

/* What a buffer holds a value of TYPE as.  */

static unsigned
promoted (unsigned type)
{
  return type == WASM_TYPE_F32 ? WASM_TYPE_F64 : type;
}

/* Find room for TYPE in a buffer of which *USED bytes are taken.  */

static uint32_t
place_in_buffer (uint32_t *used, unsigned type)
{
  uint32_t size = type == WASM_TYPE_I32 ? 4 : 8;
  *used = WO_ROUND_UP (*used, size) + size;
  return *used - size;
}

/* Push the callee's named arguments.  */

static void
put_arguments (struct wo_bytes *body, struct fitting *fitting)
{
  const struct side *call = &fitting->call;
  for (uint32_t i = fitting->callee.first; i < fitting->callee.end; i++)
    {
      unsigned type = fitting->callee.types[i], given = WASM_TYPE_NONE;
      uint32_t argument = take_argument (fitting, type);
      if (argument < call->end)
        {
          given = call->types[argument];
          wo_put_op (body, WASM_LOCAL_GET, argument);
        }
      else if (call->passing & WO_NOTED_REST)
        {
          given = promoted (type);
          wo_put_op (body, WASM_LOCAL_GET, call->end);
          wo_put_access (body, ops[given].load,
                         place_in_buffer (&fitting->buffer_read, given));
        }
      put_conversion (body, given, type);
    }
}

/* Store the arguments that are left in the buffer that the local FRAME points
   to, and return its size.  */

static uint32_t
fill_buffer (struct wo_bytes *body, const struct fitting *fitting,
             uint32_t frame)
{
  uint32_t size = 0;
  for (uint32_t i = fitting->call.first; i < fitting->call.end; i++)
    if (is_left_over (fitting, i))
      {
        unsigned given = fitting->call.types[i], type = promoted (given);
        wo_put_op (body, WASM_LOCAL_GET, frame);
        wo_put_op (body, WASM_LOCAL_GET, i);
        put_conversion (body, given, type);
        wo_put_access (body, ops[type].store, place_in_buffer (&size, type));
      }
  return size;
}

static void
put_sum (struct wo_bytes *body, uint32_t local, int32_t offset)
{
  wo_put_op (body, WASM_LOCAL_GET, local);
  if (offset == 0)
    return;
  wo_put_i32 (body, offset);
  wo_put_op (body, WASM_I32_ADD, 0);
}

static void
append (struct wo_bytes *body, struct wo_bytes *code)
{
  wo_put_bytes (body, code->data, code->size);
  wo_bytes_free (code);
}

void
put_adapter (struct maker *maker, struct shape call, struct shape callee,
             struct symbol *function)
{
  struct wo_bytes *body = &maker->code;
  uint32_t pointer = wo_remaining (&call.type->parameters);
  uint32_t spare = function ? pointer : pointer + 1;
  struct fitting fitting = start_fitting (call, callee);
  unsigned given = fitting.call.passing, taken = fitting.callee.passing;
  struct wo_bytes arguments = { 0 }, stores = { 0 };
  put_arguments (&arguments, &fitting);

  /* The frame holds a buffer, and then a result that the caller has no place
     for.  */
  uint32_t size = 0;
  if (taken & given & WO_NOTED_REST)
    put_sum (&arguments, fitting.call.end, fitting.buffer_read);
  else if (taken & WO_NOTED_REST)
    {
      size = fill_buffer (&stores, &fitting, spare);
      put_sum (&arguments, spare, 0);
    }
  uint32_t result = WO_ROUND_UP (size, STACK_ALIGNMENT);
  bool holds_result = taken & ~given & WO_NOTED_RESULT;
  size = WO_ROUND_UP (result + (holds_result ? callee.result_size : 0),
                      STACK_ALIGNMENT);

  struct symbol *stack_pointer = maker->link->stack_pointer;
  if (size)
    {
      put_reference (maker, WASM_GLOBAL_GET, RELOCATE_GLOBAL_INDEX,
                     stack_pointer);
      wo_put_i32 (body, size);
      wo_put_op (body, WASM_I32_SUB, 0);
      wo_put_op (body, WASM_LOCAL_TEE, spare);
      put_reference (maker, WASM_GLOBAL_SET, RELOCATE_GLOBAL_INDEX,
                     stack_pointer);
    }
  append (body, &stores);
  if (taken & WO_NOTED_RESULT)
    put_sum (body, holds_result ? spare : 0, holds_result ? result : 0);
  append (body, &arguments);
  if (function)
    put_call (maker, function, callee);
  else
    {
      wo_put_op (body, WASM_LOCAL_GET, pointer);
      put_indirect_call (maker, WASM_CALL_INDIRECT, callee);
    }

  /* A small struct comes back in registers natively.  */
  unsigned wanted = fitting.call.result;
  if (holds_result && (is_integer (wanted) || is_float (wanted)))
    {
      wo_put_op (body, WASM_LOCAL_GET, spare);
      wo_put_access (body, ops[wanted].load, result);
    }
  else
    put_conversion (body, fitting.callee.result, wanted);
  if (size)
    {
      put_sum (body, spare, size);
      put_reference (maker, WASM_GLOBAL_SET, RELOCATE_GLOBAL_INDEX,
                     stack_pointer);
    }
}

/* The hosts know such a function by how its name starts.  */

void
put_trap (struct maker *maker, struct chunk *function)
{
  struct link *link = maker->link;
  if (!function->trap)
    {
      struct maker trap = start_function (
          link,
          concat ("signature_mismatch:", shown_name (link, function->name),
                  NULL),
          empty_type (link), 0);
      wo_put_op (&trap.code, WASM_UNREACHABLE, 0);
      function->trap = finish_function (&trap);
    }
  put_call (maker, function->trap, function->trap->chunk->shape);
  wo_put_op (&maker->code, WASM_UNREACHABLE, 0);
}
