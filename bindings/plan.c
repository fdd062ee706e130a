/* Deciding how each export and import is bound, and so what the loader will
   need of the module.  */

#include "bindings/plan.h"

const struct planned_function *
planned_import (const struct plan *plan, const struct wasm_import *import)
{
  for (unsigned i = 0; i < plan->functions.count; i++)
    {
      const struct bound_function *bound = plan->functions.items[i].bound;
      if (bound->module && wo_name_is (import->module, bound->module)
          && wo_name_is (import->name, bound->name))
        return &plan->functions.items[i];
    }
  return NULL;
}

static const char *
raw_value_type (unsigned type)
{
  return type == WASM_TYPE_I64    ? "bigint"
         : type == WASM_TYPE_V128 ? "never"
         : wo_is_reference (type) ? "unknown"
                                  : "number";
}

const char *
raw_type (struct wo_reader parameters, struct wo_reader results,
          const char *arrow)
{
  struct arguments declared = { 0 }, given = { 0 };
  while (wo_remaining (&parameters))
    add_argument (&declared,
                  xasprintf ("a%d: %s", (int) declared.count,
                             raw_value_type (wo_get_byte (&parameters))));
  while (wo_remaining (&results))
    add_argument (&given, raw_value_type (wo_get_byte (&results)));
  return xasprintf (given.count > 1 ? "(%s)%s [%s]" : "(%s)%s %s",
                    joined (&declared, ", "), arrow,
                    given.count ? joined (&given, ", ") : "void");
}

static const char *
reason_to_leave_raw (const struct bound_function *bound)
{
  struct wo_bytes parameters = { 0 }, results = { 0 };
  if (!bound->source)
    return "no object tells its types";
  if (!lower_signature (bound->source->type, &parameters, &results))
    return "it is variadic, or has a type that JavaScript lacks";
  if (!wo_same_bytes (wo_read_bytes (&parameters), bound->parameters)
      || !wo_same_bytes (wo_read_bytes (&results), bound->results))
    return "its declaration does not match it";
  return NULL;
}

static bool
holds_string (const struct c_type *type)
{
  if (type->kind == WO_C_POINTER)
    return is_string (type);
  FOR_MEMBERS (member, type)
  if (member->type && holds_string (member->type))
    return true;
  return type->kind == WO_C_ARRAY && holds_string (type->target);
}

/* Whether TYPE leads to a callback that returns a string.  */

static bool
asks_for_strings (const struct c_type *type)
{
  FOR_MEMBERS (member, type)
  if (member->type && asks_for_strings (member->type))
    return true;
  const struct c_type *target = type->target;
  return target
         && (asks_for_strings (target)
             || (target->kind == WO_C_FUNCTION
                 && holds_string (target->target)));
}

static struct crossing
bind_function (struct plan *plan, const struct planned_function *function)
{
  const struct bound_function *bound = function->bound;
  if (function->remark)
    return (struct crossing){
      bound->module ? NULL : property ("raw", bound->name),
      raw_type (bound->parameters, bound->results, bound->module ? " =>" : ":")
    };
  return bound->module ? bind_callee (plan, bound->source->type,
                                      bound->source->flags & WO_C_ALLOCATES)
                       : bind_export (plan, bound);
}

void
plan_bindings (struct bindings *bindings)
{
  struct plan *plan = bindings->plan = XCNEW (struct plan);
  plan->bindings = bindings;
  bool has_imports = false;
  for (unsigned i = 0; i < bindings->functions.count; i++)
    {
      const struct bound_function *bound = &bindings->functions.items[i];
      const char *remark = reason_to_leave_raw (bound);
      WO_PUSH (plan->functions,
               ((struct planned_function){ bound, .remark = remark }));
      has_imports |= bound->module != NULL;
      plan->lends_results
          |= !remark
             && (asks_for_strings (bound->source->type)
                 || (bound->module
                     && holds_string (bound->source->type->target)));
    }
  survey_tags (plan);
  for (unsigned i = 0; i < plan->functions.count; i++)
    plan->functions.items[i].crossing
        = bind_function (plan, &plan->functions.items[i]);
  write_rows (plan);

  /* C++ gets the message of what JavaScript throws.  */
  bindings->is_thrown_into = has_imports || bindings->needs_table;
  if (bindings->is_thrown_into && bindings->has_cxx_exceptions)
    {
      row_name (plan, number_type (WO_C_CHAR, 1));
      write_rows (plan);
    }
  bindings->needs_allocator = plan->row_list.count;
}
