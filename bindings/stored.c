/* Values in memory: the rows of the loader's table of types, which
   host/web/types.js builds.  A pointer finds its target's row by name when it
   is used, so only the rows that one holds whole must come before it.  */

#include "bindings/plan.h"

bool
is_number (const struct c_type *type)
{
  return type->kind == WO_C_BOOL || type->kind == WO_C_SIGNED
         || type->kind == WO_C_UNSIGNED || type->kind == WO_C_FLOAT
         || type->kind == WO_C_CHAR || type->kind == WO_C_ENUM;
}

const struct c_type *
underlying (const struct c_type *type)
{
  return type->kind == WO_C_CHAR || type->kind == WO_C_ENUM ? type->target
                                                            : type;
}

const struct c_type *
number_type (enum wo_c_kind kind, unsigned size)
{
  struct c_type *type = XCNEW (struct c_type);
  *type = (struct c_type){ kind, .size = size, .name = "" };
  return type;
}

bool
is_string (const struct c_type *type)
{
  return type->kind == WO_C_POINTER && type->flags == WO_C_READS_ONLY
         && type->target->kind == WO_C_CHAR;
}

const char *
view_of (const struct c_type *type)
{
  enum wo_c_kind kind
      = type->kind == WO_C_CHAR ? WO_C_UNSIGNED : underlying (type)->kind;
  return xasprintf ("%s%s%uArray",
                    kind != WO_C_FLOAT && type->size == 8 ? "Big" : "",
                    kind == WO_C_FLOAT    ? "Float"
                    : kind == WO_C_SIGNED ? "Int"
                                          : "Uint",
                    8 * type->size);
}

static const char *name_of (struct plan *plan, const struct c_type *type);

static const char *
spelling_of (struct plan *plan, const struct c_type *type)
{
  return xasprintf ("%s %s %d %u", name_of (plan, type), type->name,
                    type->kind, type->flags);
}

/* Callbacks are numbered, and share a number if they cross alike.  A struct is
   opaque to its own callbacks, so its name alone does not tell.  */

static const char *
callback_name (struct plan *plan, const struct c_type *type)
{
  struct wo_bytes text = { 0 };
  put (&text, "%s %u", spelling_of (plan, type->target), type->flags);
  FOR_MEMBERS (parameter, type)
  put (&text, ", %s %u %u", spelling_of (plan, parameter->type),
       parameter->flags, parameter->width);
  const char *spelling = finished (&text);
  struct arguments *known = &plan->callback_spellings;
  size_t number = 0;
  while (number < known->count && strcmp (known->items[number], spelling) != 0)
    number++;
  if (number == known->count)
    add_argument (known, spelling);
  return xasprintf ("(callback %d)", (int) number);
}

static const char *
name_of (struct plan *plan, const struct c_type *type)
{
  switch (type->kind)
    {
    case WO_C_VOID:
      return "void";
    case WO_C_CHAR:
      return "char";
    case WO_C_BOOL:
      return type->size == 1 ? "bool" : xasprintf ("bool%u", 8 * type->size);
    case WO_C_SIGNED:
    case WO_C_UNSIGNED:
      return xasprintf ("%sint%u_t", type->kind == WO_C_SIGNED ? "" : "u",
                        8 * type->size);
    case WO_C_FLOAT:
      return type->size == 4 ? "float" : "double";
    case WO_C_ENUM:
      return name_of (plan, type->target);
    case WO_C_ARRAY:
      return xasprintf ("%s[%u]", name_of (plan, type->target),
                        type->size / type->target->size);
    case WO_C_POINTER:
      if (type->target->kind == WO_C_FUNCTION)
        return callback_name (plan, type->target);
      return concat (is_string (type) ? "const " : "",
                     name_of (plan, type->target),
                     type->target->kind == WO_C_POINTER ? "*" : " *", NULL);
    default:
      return tag_of (plan, type)->name;
    }
}

static struct row *
row_of (struct plan *plan, const struct c_type *type)
{
  const char *name = name_of (plan, type);
  struct row **place
      = (struct row **) wo_place_of_name (&plan->rows, wo_read_text (name));
  if (!*place)
    {
      *place = XCNEW (struct row);
      **place
          = (struct row){ name, type->kind == WO_C_ENUM ? type->target : type,
                          NULL };
      WO_PUSH (plan->row_list, *place);
    }
  return *place;
}

const char *
row_name (struct plan *plan, const struct c_type *type)
{
  return quoted (row_of (plan, type)->name);
}

const char *
type_of_number (struct plan *plan, const struct c_type *type)
{
  return type->kind == WO_C_BOOL   ? "boolean"
         : type->kind == WO_C_ENUM ? declared_name (plan, type)
         : type->kind != WO_C_FLOAT && type->size == 8 ? "bigint"
                                                       : "number";
}

static bool
is_text_member (const struct c_member *member)
{
  const struct c_type *inner = member->type;
  while (inner->kind == WO_C_ARRAY)
    inner = inner->target;
  return inner != member->type && inner->kind == WO_C_CHAR
         && !(member->flags & WO_C_NOT_TEXT);
}

static struct crossing
define_struct (struct plan *plan, const struct c_type *type)
{
  type = tag_of (plan, type)->type;
  if (!is_open (plan, type))
    return (struct crossing){ xasprintf ("opaqueType(%u)", type->size),
                              "never" };
  struct wo_bytes members = { 0 }, texts = { 0 };
  FOR_MEMBERS (member, type)
  {
    const char *place = xasprintf ("%s, %lld", quoted (member->name),
                                   (long long) member->place / 8);
    put (&members, "  [%s, %s],\n", place, stored_member (plan, member).code);
    if (is_text_member (member))
      put (&texts, "  [%s, %u],\n", place, member->type->size);
  }
  const char *code
      = xasprintf ("structType(%u, [\n%s])", type->size, finished (&members));
  if (texts.size)
    code = xasprintf ("keepingBytes(%s, [\n%s])", code, finished (&texts));
  return (struct crossing){ code, declared_name (plan, type) };
}

static struct crossing
define_pointer (struct plan *plan, const struct c_type *type)
{
  if (is_string (type))
    {
      row_of (plan, type->target);
      return (struct crossing){ "stringType()", "string | null" };
    }
  if (type->target->kind == WO_C_FUNCTION)
    return bind_callback (plan, type->target);
  return (struct crossing){
    xasprintf ("pointerType(%s)", row_name (plan, type->target)),
    or_null (pointer_type_to (plan, type->target), 0)
  };
}

static struct crossing
define (struct plan *plan, const struct c_type *type)
{
  if (is_number (type))
    return (struct crossing){ xasprintf (type->kind == WO_C_BOOL
                                             ? "booleanType(numberType(%s))"
                                             : "numberType(%s)",
                                         view_of (type)),
                              type_of_number (plan, type) };
  if (type->kind == WO_C_POINTER)
    return define_pointer (plan, type);
  if (type->kind != WO_C_VOID)
    return define_struct (plan, type);
  /* It may be cast to any number.  */
  for (unsigned size = 1; size <= 8; size *= 2)
    {
      row_of (plan, number_type (WO_C_SIGNED, size));
      row_of (plan, number_type (WO_C_UNSIGNED, size));
      if (size >= 4)
        row_of (plan, number_type (WO_C_FLOAT, size));
    }
  return (struct crossing){ "opaqueType(1)", "never" };
}

static void
write_row (struct plan *plan, struct row *row)
{
  if (row->stored)
    return;
  struct crossing made = define (plan, row->type);
  if (!row->stored)
    put (&plan->set_up, "%s = %s;\n", property ("types", row->name),
         made.code);
  row->stored = made.type;
}

static struct crossing
stored_array (struct plan *plan, const struct c_type *type, unsigned flags)
{
  if (type->target->kind == WO_C_CHAR && !(flags & WO_C_NOT_TEXT))
    return (struct crossing){ xasprintf ("textType(%u)", type->size),
                              "string" };
  struct crossing element = type->target->kind == WO_C_ARRAY
                                ? stored_array (plan, type->target, flags)
                                : stored (plan, type->target);
  return (struct crossing){
    xasprintf ("arrayType(%s, %u)", element.code,
               type->size / type->target->size),
    xasprintf (strchr (element.type, ' ') ? "(%s)[]" : "%s[]", element.type)
  };
}

struct crossing
stored (struct plan *plan, const struct c_type *type)
{
  if (type->kind == WO_C_ARRAY)
    return stored_array (plan, type, 0);
  struct row *row = row_of (plan, underlying (type));
  write_row (plan, row);
  return (struct crossing){ property ("types", row->name),
                            is_number (type) ? type_of_number (plan, type)
                                             : row->stored };
}

struct crossing
stored_member (struct plan *plan, const struct c_member *member)
{
  const struct c_type *type = member->type;
  if (type->kind == WO_C_ARRAY)
    return stored_array (plan, type, member->flags);
  if (!member->width)
    return stored (plan, type);
  const char *value = type_of_number (plan, type);
  return (struct crossing){
    xasprintf ("bitFieldType(%d, %u, BigInt.as%sN, %s)",
               (int) (member->place % 8), member->width,
               underlying (type)->kind == WO_C_SIGNED ? "Int" : "Uint",
               type->kind == WO_C_BOOL ? "Boolean"
               : type->size == 8       ? "BigInt"
                                       : "Number"),
    value
  };
}

void
write_rows (struct plan *plan)
{
  for (unsigned i = 0; i < plan->row_list.count; i++)
    write_row (plan, plan->row_list.items[i]);
}
