/* The structs and enums that bindings meet: which objects mean the same one,
   which are plain, and their declarations.  */

#include "bindings/plan.h"

/* The rows that every loader may have.  */
static const char builtin_rows[]
    = "void char bool bool16 bool32 float double int8_t int16_t int32_t "
      "int64_t uint8_t uint16_t uint32_t uint64_t __proto__";

/* What TypeScript or NAME.d.ts means something else by.  */
static const char taken_identifiers[]
    = "any bigint boolean never number object string symbol undefined unknown "
      "keyof readonly infer unique load Array ArrayBuffer ArrayBufferView "
      "BigInt64Array BigUint64Array Float32Array Float64Array Int8Array "
      "Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array "
      "Uint32Array Partial Promise Record URL WebAssembly Library Options "
      "Types Views Pointer Files PointerHelpers ProgramHelpers FileHelpers "
      "ModuleOptions MemoryOptions TableOptions ProcessOptions StreamOptions "
      "FileOptions ThreadOptions AllOptions MainHelpers ThreadHelpers";

static bool
is_alike (const struct c_type *a, const struct c_type *b)
{
  if (!a || !b)
    return a == b;
  if (a->kind == WO_C_OPAQUE || b->kind == WO_C_OPAQUE)
    return a->kind != WO_C_ENUM && b->kind != WO_C_ENUM
           && (!a->size || !b->size || a->size == b->size);
  if (a->kind != b->kind || a->size != b->size
      || a->members.count != b->members.count
      || !is_alike (a->target, b->target))
    return false;
  for (unsigned i = 0; a != b && i < a->members.count; i++)
    {
      const struct c_member *one = &a->members.items[i];
      const struct c_member *other = &b->members.items[i];
      if (strcmp (one->name, other->name) != 0 || one->place != other->place
          || one->width != other->width || !is_alike (one->type, other->type))
        return false;
    }
  return true;
}

/* Two files may give one tag to different types.  The later gets a suffix.  */

struct tag *
tag_of (struct plan *plan, const struct c_type *type)
{
  const char *name = *type->name ? type->name : "anonymous";
  for (;; name = concat (name, "_", NULL))
    {
      if (matches (name, builtin_rows))
        continue;
      struct tag **place = (struct tag **) wo_place_of_name (
          &plan->tags, wo_read_text (name));
      if (!*place)
        {
          *place = XCNEW (struct tag);
          **place = (struct tag){ .name = name, .type = type };
        }
      struct tag *tag = *place;
      if (!is_alike (tag->type, type))
        continue;
      if (tag->type->kind == WO_C_OPAQUE && type->size)
        tag->type = type;
      return tag;
    }
}

static bool
is_aggregate (const struct c_type *type)
{
  return type->kind == WO_C_STRUCT || type->kind == WO_C_OPAQUE;
}

static void
hand_out (struct plan *plan, const struct c_type *pointer)
{
  if (pointer->kind == WO_C_POINTER && is_aggregate (pointer->target))
    tag_of (plan, pointer->target)->is_handed_out = true;
}

static void
survey_type (struct plan *plan, const struct c_type *type, bool is_whole)
{
  if (is_aggregate (type))
    tag_of (plan, type)->is_passed_whole |= is_whole;
  if (type->target)
    survey_type (plan, type->target, type->kind != WO_C_POINTER);
  FOR_MEMBERS (member, type)
  if (member->type)
    survey_type (plan, member->type, true);
}

void
survey_tags (struct plan *plan)
{
  for (unsigned i = 0; i < plan->functions.count; i++)
    {
      const struct planned_function *function = &plan->functions.items[i];
      if (function->remark)
        continue;
      const struct c_type *type = function->bound->source->type;
      survey_type (plan, type, false);
      if (function->bound->module)
        continue;
      hand_out (plan, type->target);
      FOR_MEMBERS (parameter, type)
      if (parameter->type->kind == WO_C_POINTER && !is_read_only (parameter))
        hand_out (plan, parameter->type->target);
    }
}

bool
holds_pointers (const struct c_type *type)
{
  if (type->kind == WO_C_POINTER)
    return !is_string (type);
  FOR_MEMBERS (member, type)
  if (member->type && holds_pointers (member->type))
    return true;
  return type->kind == WO_C_ARRAY && holds_pointers (type->target);
}

/* What the library makes, and links to other things, is its own affair.  */

bool
is_open (struct plan *plan, const struct c_type *type)
{
  const struct tag *tag = is_aggregate (type) ? tag_of (plan, type) : NULL;
  return tag && tag->type->kind == WO_C_STRUCT
         && (tag->is_passed_whole || !tag->is_handed_out
             || !holds_pointers (tag->type));
}

static const char *
new_identifier (struct plan *plan, const char *name)
{
  for (name = identifier (name);; name = concat (name, "_", NULL))
    {
      if (matches (name, taken_identifiers))
        continue;
      void **place
          = wo_place_of_name (&plan->identifiers, wo_read_text (name));
      if (*place)
        continue;
      *place = xmemdup (&name, sizeof name, sizeof name);
      return name;
    }
}

/* The constant has a name of its own, which cannot hide one of JavaScript's.
 */

static void
declare_enum (struct plan *plan, const struct tag *tag)
{
  put (&plan->declarations, "export declare enum %s {\n", tag->identifier);
  put (&plan->constants, "const enum$%s = Object.freeze({\n", tag->identifier);
  FOR_MEMBERS (member, tag->type)
  {
    put (&plan->declarations, "  %s = %lld,\n", type_key (member->name),
         (long long) member->place);
    put (&plan->constants, "  %s: %lld,\n", literal_key (member->name),
         (long long) member->place);
  }
  put (&plan->declarations, "}\n\n");
  put (&plan->constants, "});\nexport { enum$%s as %s };\n\n", tag->identifier,
       tag->identifier);
}

static void
declare_struct (struct plan *plan, const struct tag *tag)
{
  struct wo_bytes members = { 0 };
  FOR_MEMBERS (member, tag->type)
  put (&members, "  %s: %s;\n", type_key (member->name),
       stored_member (plan, member).type);
  put (&plan->declarations, "export interface %s {\n%s}\n\n", tag->identifier,
       finished (&members));
}

const char *
declared_name (struct plan *plan, const struct c_type *type)
{
  struct tag *tag = tag_of (plan, type);
  if (!tag->identifier)
    {
      tag->identifier = new_identifier (plan, tag->name);
      (type->kind == WO_C_ENUM ? declare_enum : declare_struct) (plan, tag);
    }
  return tag->identifier;
}
