/* How WebAssembly's C ABI passes the parameters and result of a signature.  */

#include "graph/passing.h"

enum wo_type
wo_passed_type (const struct wo_param *param)
{
  return param->role == WO_ROLE_AGGREGATE || param->role == WO_ROLE_RESULT
             ? param->scalar
             : param->type;
}

enum wo_route
wo_route_of (const struct wo_param *param)
{
  bool in_memory
      = param->role == WO_ROLE_AGGREGATE || param->role == WO_ROLE_RESULT;
  if (param->role == WO_ROLE_CHAIN || (in_memory && param->size == 0))
    return WO_ROUTE_DROPPED;
  enum wo_type type = wo_passed_type (param);
  if (type == WO_VOID || (param->role == WO_ROLE_RESULT && wo_is_wide (type)))
    return WO_ROUTE_POINTER;
  return wo_is_wide (type) ? WO_ROUTE_HALVES : WO_ROUTE_DIRECT;
}

const struct wo_signature *
wo_lowered_signature (struct wo_module *module,
                      const struct wo_signature *signature)
{
  enum wo_type *types = XNEWVEC (enum wo_type, 2 * signature->fixed_count + 2);
  enum wo_type result = signature->result;
  unsigned count = 0;
  if (wo_is_wide (result))
    {
      types[count++] = WO_I32;
      result = WO_VOID;
    }
  for (unsigned i = 0; i < signature->fixed_count; i++)
    {
      const struct wo_param *param = &signature->params[i];
      enum wo_route route = wo_route_of (param);
      if (route == WO_ROUTE_DIRECT && param->role == WO_ROLE_RESULT)
        result = param->scalar;
      else if (route == WO_ROUTE_DIRECT || route == WO_ROUTE_POINTER)
        types[count++]
            = route == WO_ROUTE_DIRECT ? wo_passed_type (param) : WO_I32;
      else if (route == WO_ROUTE_HALVES)
        {
          types[count++] = WO_I64;
          types[count++] = WO_I64;
        }
    }
  if (signature->variadic)
    types[count++] = WO_I32;
  signature = wo_plain_signature (module, result, count, types);
  free (types);
  return signature;
}

unsigned
wo_hidden_passing (const struct wo_signature *signature)
{
  unsigned flags = (signature->variadic ? WO_PASSES_REST : 0)
                   | (wo_is_wide (signature->result) ? WO_PASSES_RESULT : 0);
  unsigned copy = WO_PASSES_FIRST_COPY;
  for (unsigned i = 0; i < signature->fixed_count; i++)
    {
      const struct wo_param *param = &signature->params[i];
      enum wo_route route = wo_route_of (param);
      if (param->role == WO_ROLE_REST)
        flags |= WO_PASSES_REST;
      else if (route == WO_ROUTE_HALVES)
        flags |= WO_PASSES_HALVES;
      else if (route == WO_ROUTE_POINTER)
        flags |= param->role == WO_ROLE_RESULT ? WO_PASSES_RESULT : copy;
      if (param->role != WO_ROLE_RESULT && route != WO_ROUTE_DROPPED)
        copy <<= route == WO_ROUTE_HALVES ? 2 : 1;
      if (copy > WO_PASSES_LAST_COPY)
        copy = WO_PASSES_LAST_COPY;
    }
  return flags;
}

bool
wo_is_copied (const struct wo_param *param)
{
  return param->role == WO_ROLE_AGGREGATE
         && wo_route_of (param) == WO_ROUTE_POINTER;
}

static struct wo_param
result_in_memory (const struct wo_signature *signature)
{
  return signature->fixed_count && signature->params[0].role == WO_ROLE_RESULT
             ? signature->params[0]
             : (struct wo_param){ .scalar = WO_VOID };
}

const char *
wo_tail_call_obstacle (const struct wo_signature *caller,
                       const struct wo_signature *callee)
{
  struct wo_param own = result_in_memory (caller);
  struct wo_param other = result_in_memory (callee);
  if (caller->result != callee->result || own.size != other.size
      || own.scalar != other.scalar)
    return "another type of result";
  if (callee->param_count > callee->fixed_count)
    return "variable arguments";

  unsigned place = 0;
  for (unsigned i = 0; i < callee->fixed_count; i++)
    {
      const struct wo_param *param = &callee->params[i];
      if (!wo_is_copied (param))
        continue;
      while (place < caller->fixed_count
             && !wo_is_copied (&caller->params[place]))
        place++;
      if (place == caller->fixed_count
          || caller->params[place].size < param->size
          || caller->params[place++].align < param->align)
        return "a structure where the caller has none as large";
    }
  return NULL;
}
