/* One argument or result, on its way to C or from it.  */

#include "bindings/plan.h"

/* The one scalar that fills TYPE, as which the C ABI passes it; or null.  */

static const struct c_type *
sole_scalar (const struct c_type *type)
{
  if (type->kind != WO_C_STRUCT && type->kind != WO_C_ARRAY)
    return type;
  const struct c_type *inner = type->kind == WO_C_ARRAY ? type->target
                               : type->members.count == 1
                                   ? type->members.items[0].type
                                   : NULL;
  return inner && inner->size == type->size ? sole_scalar (inner) : NULL;
}

enum wasm_type
carrier_of (const struct c_type *type)
{
  type = sole_scalar (type);
  if (!type || type->kind == WO_C_VOID)
    return WASM_TYPE_NONE;
  if (type->kind == WO_C_FLOAT)
    return type->size == 4 ? WASM_TYPE_F32 : WASM_TYPE_F64;
  return type->size == 8 ? WASM_TYPE_I64 : WASM_TYPE_I32;
}

/* What reads and writes the number that carries the struct TYPE.  */

static const char *
stored_carrier (struct plan *plan, const struct c_type *type)
{
  bool is_float = sole_scalar (type)->kind == WO_C_FLOAT;
  return stored (plan,
                 number_type (is_float ? WO_C_FLOAT : WO_C_SIGNED, type->size))
      .code;
}

const char *
pointer_type_to (struct plan *plan, const struct c_type *target)
{
  return xasprintf ("Pointer<%s>", row_name (plan, target));
}

const char *
or_null (const char *type, unsigned flags)
{
  return flags & (WO_C_NOT_NULL | WO_C_REFERENCE)
             ? type
             : concat (type, " | null", NULL);
}

bool
is_read_only (const struct c_member *parameter)
{
  return (parameter->flags | parameter->type->flags) & WO_C_READS_ONLY;
}

/* The callee relies on the caller to extend a narrow integer.  */

static const char *
narrowed (const struct c_type *type, const char *value)
{
  unsigned spare = 32 - 8 * type->size;
  if (type->kind == WO_C_BOOL)
    return xasprintf ("%s ? 1 : 0", value);
  if (type->size >= 4)
    return value;
  return underlying (type)->kind == WO_C_SIGNED
             ? xasprintf ("%s << %u >> %u", value, spare, spare)
             : xasprintf ("%s & %u", value, UINT32_MAX >> spare);
}

/* WebAssembly gives every integer a sign.  */

static const char *
with_own_sign (const struct c_type *type, const char *value)
{
  if (type->kind == WO_C_BOOL)
    return xasprintf ("%s !== 0", value);
  if (underlying (type)->kind != WO_C_UNSIGNED || type->size < 4)
    return value;
  return xasprintf (type->size == 4 ? "%s >>> 0" : "BigInt.asUintN(64, %s)",
                    value);
}

static struct crossing
lend_numbers (struct plan *plan, const struct c_member *parameter,
              const char *value, const char *writes)
{
  const struct c_type *target = parameter->type->target;
  const char *each = type_of_number (plan, target), *view = view_of (target);
  const char *type
      = xasprintf ("%s%s | %s%s[]", view,
                   matches (view, "Uint8Array") ? " | Uint8ClampedArray" : "",
                   *writes ? "" : "readonly ", each);
  if (parameter->type->flags & WO_C_REFERENCE)
    {
      value = xasprintf ("boxed(%s)", value);
      type = concat (each, " | ", type, NULL);
    }
  bool has_booleans = target->kind == WO_C_BOOL;
  return (struct crossing){ xasprintf ("lend%s(%s, %s%s)",
                                       has_booleans ? "Booleans" : "Numbers",
                                       value, row_name (plan, target), writes),
                            type };
}

static struct crossing
lend_items (struct plan *plan, const struct c_member *parameter,
            const char *value, const char *writes)
{
  const struct c_type *target = parameter->type->target;
  const char *each
      = target->kind == WO_C_POINTER ? stored (plan, target).type
        : *writes ? xasprintf ("Partial<%s>", declared_name (plan, target))
                  : declared_name (plan, target);
  const char *list = xasprintf (strchr (each, ' ') ? "%s(%s)[]" : "%s%s[]",
                                *writes ? "" : "readonly ", each);
  bool takes_one = target->kind != WO_C_POINTER && !parameter->width
                   && parameter->place <= 1;
  bool may_stray = *writes
                   && (target->kind == WO_C_POINTER
                           ? holds_pointers (target)
                           : holds_pointers (tag_of (plan, target)->type));
  return (struct crossing){
    xasprintf ("lendItems(%s, %s%s%s)", value, row_name (plan, target), writes,
               may_stray ? ", disarmStrays" : ""),
    takes_one ? concat (each, " | ", list, NULL) : list
  };
}

/* What JavaScript may pass besides a pointer.  The type is null if nothing. */

static struct crossing
lend (struct plan *plan, const struct c_member *parameter, const char *value)
{
  const struct c_type *target = parameter->type->target;
  const char *writes = is_read_only (parameter) ? "" : ", true";
  if (target->kind == WO_C_CHAR && !*writes)
    return (struct crossing){ xasprintf ("lendString(%s)", value),
                              "string | Uint8Array" };
  if (parameter->place > 1)
    value
        = xasprintf ("atLeast(%s, %lld)", value, (long long) parameter->place);
  if (target->kind == WO_C_VOID)
    return (struct crossing){ xasprintf ("lendBytes(%s%s)", value, writes),
                              "ArrayBufferView" };
  if (is_number (target))
    return lend_numbers (plan, parameter, value, writes);
  if (target->kind == WO_C_POINTER || is_open (plan, target))
    return lend_items (plan, parameter, value, writes);
  return (struct crossing){
    xasprintf ("addressOf(%s, %s)", value, row_name (plan, target)), NULL
  };
}

static struct crossing
pointer_to_c (struct plan *plan, const struct c_member *parameter,
              const char *value)
{
  const struct c_type *target = parameter->type->target;
  if (target->kind == WO_C_FUNCTION)
    {
      struct crossing row = stored (plan, parameter->type);
      return (struct crossing){
        xasprintf ("%s.toAddress(%s)", row.code, value), row.type
      };
    }
  const char *own = pointer_type_to (plan, target);
  const char *pointers = target->kind == WO_C_VOID ? "Pointer" : own;
  struct crossing lent = lend (plan, parameter, value);
  lent.type = or_null (lent.type ? concat (lent.type, " | ", pointers, NULL)
                                 : pointers,
                       parameter->flags | parameter->type->flags);
  return lent;
}

struct crossing
to_c (struct plan *plan, const struct c_member *parameter, const char *value)
{
  const struct c_type *type = parameter->type;
  if (is_number (type))
    return (struct crossing){ narrowed (type, value),
                              type_of_number (plan, type) };
  if (type->kind == WO_C_POINTER)
    return pointer_to_c (plan, parameter, value);
  struct crossing whole = stored (plan, type);
  whole.code = sole_scalar (type)
                   ? xasprintf ("reinterpret(%s, %s, %s)", value, whole.code,
                                stored_carrier (plan, type))
                   : xasprintf ("lendCopy(%s, %s)", value, whole.code);
  return whole;
}

static struct crossing
pointer_from_c (struct plan *plan, const struct c_member *parameter,
                const char *value)
{
  const struct c_type *target = parameter->type->target;
  unsigned flags = parameter->flags | parameter->type->flags;
  if (target->kind == WO_C_FUNCTION)
    {
      struct crossing row = stored (plan, parameter->type);
      return (struct crossing){
        xasprintf ("%s.fromAddress(%s)", row.code, value), row.type
      };
    }
  bool is_copied = flags & WO_C_REFERENCE && flags & WO_C_READS_ONLY;
  /* The struct may be the one that holds this callback, so its row waits.  */
  if (is_copied && is_open (plan, target))
    return (struct crossing){ xasprintf ("types[%s].get(%s >>> 0)",
                                         row_name (plan, target), value),
                              declared_name (plan, target) };
  if (is_copied && is_number (target))
    {
      struct crossing whole = stored (plan, target);
      whole.code = xasprintf ("%s.get(%s >>> 0)", whole.code, value);
      return whole;
    }
  if (target->kind == WO_C_CHAR && flags & WO_C_READS_ONLY)
    return (struct crossing){ xasprintf ("readString(%s)", value),
                              or_null ("string", flags) };
  return (struct crossing){ xasprintf ("pointerAt(%s, %s)", value,
                                       row_name (plan, target)),
                            or_null (pointer_type_to (plan, target), flags) };
}

struct crossing
from_c (struct plan *plan, const struct c_member *parameter, const char *value)
{
  const struct c_type *type = parameter->type;
  if (type->kind == WO_C_VOID)
    return (struct crossing){ value, "void" };
  if (is_number (type))
    return (struct crossing){ with_own_sign (type, value),
                              type_of_number (plan, type) };
  if (type->kind == WO_C_POINTER)
    return pointer_from_c (plan, parameter, value);
  struct crossing whole = stored (plan, type);
  whole.code = sole_scalar (type)
                   ? xasprintf ("reinterpret(%s, %s, %s)", value,
                                stored_carrier (plan, type), whole.code)
                   : xasprintf ("%s.get(%s >>> 0)", whole.code, value);
  return whole;
}
