/* Reading the notes on types, and checking all that their users rely on.  */

#include "bindings/notes.h"

#include <sys/param.h>

/* Deeper types are taken as opaque, so that recursion on them is safe.  */
#define DEEPEST_TYPE 32

struct part
{
  struct wo_reader reader;
  WO_VEC (const struct c_type *) types;
};

static const char *
get_name (struct part *part)
{
  struct wo_reader name = wo_get_sized (&part->reader);
  size_t size = wo_remaining (&name);
  return size ? xstrndup ((const char *) name.next, size) : "";
}

static const struct c_type *
get_reference (struct part *part)
{
  uint64_t number = wo_get_uleb (&part->reader);
  part->reader.failed |= number > part->types.count;
  return number && !part->reader.failed ? part->types.items[number - 1] : NULL;
}

static bool
is_integer (const struct c_type *type)
{
  return type && (type->kind == WO_C_SIGNED || type->kind == WO_C_UNSIGNED);
}

static bool
can_be_stored (const struct c_type *type)
{
  return type && type->size && type->kind != WO_C_VOID
         && type->kind != WO_C_FUNCTION;
}

static bool
is_valid_member (const struct c_type *type, const struct c_member *member)
{
  if (type->kind == WO_C_STRUCT)
    return can_be_stored (member->type) && member->place >= 0
           && member->width <= 64;
  return type->kind != WO_C_FUNCTION
         || (member->type && member->width <= type->members.count);
}

static bool
is_valid (const struct c_type *type)
{
  FOR_MEMBERS (member, type)
  if (!is_valid_member (type, member))
    return false;
  switch (type->kind)
    {
    case WO_C_BOOL:
      return type->size == 1 || type->size == 2 || type->size == 4;
    case WO_C_SIGNED:
    case WO_C_UNSIGNED:
      return type->size <= 8 && __builtin_popcount (type->size) == 1;
    case WO_C_FLOAT:
      return type->size == 4 || type->size == 8;
    case WO_C_CHAR:
    case WO_C_ENUM:
      return is_integer (type->target);
    case WO_C_ARRAY:
      return can_be_stored (type->target);
    case WO_C_POINTER:
    case WO_C_FUNCTION:
      return type->target;
    default:
      return type->kind < WO_C_KINDS;
    }
}

/* A struct or an array with an opaque part is opaque too.  */

static void
limit_depth (struct c_type *type)
{
  bool has_opaque_part
      = type->kind == WO_C_ARRAY && type->target->kind == WO_C_OPAQUE;
  type->depth = type->target ? type->target->depth + 1 : 0;
  FOR_MEMBERS (member, type)
  if (member->type)
    {
      type->depth = MAX (type->depth, member->type->depth + 1);
      has_opaque_part
          |= type->kind == WO_C_STRUCT && member->type->kind == WO_C_OPAQUE;
    }
  if (type->depth > DEEPEST_TYPE || has_opaque_part)
    *type = (struct c_type){ WO_C_OPAQUE, .size = type->size,
                             .name = type->name };
}

static void
read_type (struct part *part)
{
  struct wo_reader *reader = &part->reader;
  struct c_type *type = XCNEW (struct c_type);
  type->kind = wo_get_uleb (reader);
  type->flags = wo_get_uleb (reader);
  type->name = get_name (part);
  type->size = wo_get_uleb (reader);
  type->target = get_reference (part);
  for (size_t count = wo_get_count (reader); count > 0; count--)
    {
      struct c_member member = { .name = get_name (part) };
      member.type = get_reference (part);
      member.flags = wo_get_uleb (reader);
      member.place = wo_get_sleb (reader);
      member.width = wo_get_uleb (reader);
      WO_PUSH (type->members, member);
    }
  reader->failed |= !is_valid (type);
  if (!reader->failed)
    limit_depth (type);
  WO_PUSH (part->types, type);
}

static bool
read_part (struct wo_reader bytes, struct c_functions *found)
{
  struct part part = { .reader = bytes };
  struct wo_reader *reader = &part.reader;
  for (size_t count = wo_get_count (reader); count > 0 && !reader->failed;
       count--)
    read_type (&part);
  for (size_t count = wo_get_count (reader); count > 0 && !reader->failed;
       count--)
    {
      struct c_function function = { .symbol = get_name (&part) };
      function.flags = wo_get_uleb (reader);
      function.deallocator = get_name (&part);
      function.type = get_reference (&part);
      reader->failed |= !function.type;
      WO_PUSH (*found, function);
    }
  WO_FREE (part.types);
  return !reader->failed;
}

/* The functions in a part of another version stay raw.  */

bool
read_type_notes (struct wo_reader section, struct c_functions *found)
{
  while (wo_remaining (&section))
    {
      uint64_t version = wo_get_uleb (&section);
      struct wo_reader part = wo_get_sized (&section);
      if (version == WO_TYPE_NOTES_VERSION && !read_part (part, found))
        return false;
    }
  return !section.failed;
}
