/* Noting the source's types of the functions that a host may call or supply,
   in the format of wasm/format/type-notes.h.  */

#include "wasm/format/type-notes.h"
#include "plugin/target/notes.h"

namespace wasmopt
{

namespace
{

/* What malloc promises.  */
const unsigned greatest_alignment = 16;

struct draft
{
  wo_c_kind kind;
  const char *name = "";
  unsigned target = 0, flags = 0;
  wo_list members = {};

  void add (tree decl_or_name, unsigned type, unsigned flags,
            HOST_WIDE_INT place, unsigned width = 0);
};

const char *
name_of (tree name)
{
  if (name && DECL_P (name))
    name = DECL_NAME (name);
  return name ? IDENTIFIER_POINTER (name) : "";
}

const char *
link_name (tree decl)
{
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return name + (*name == '*');
}

void
draft::add (tree decl_or_name, unsigned type, unsigned flags,
            HOST_WIDE_INT place, unsigned width)
{
  wo_bytes *out = wo_add_item (&members);
  wo_put_name (out, name_of (decl_or_name));
  wo_put_uleb (out, type);
  wo_put_uleb (out, flags);
  wo_put_sleb (out, place);
  wo_put_uleb (out, width);
}

/* The tag of TYPE, or else its first typedef, after its scopes.  */

const char *
tag_of (tree type)
{
  tree name = TYPE_NAME (type);
  if (!name)
    for (tree variant = type; variant; variant = TYPE_NEXT_VARIANT (variant))
      name = TYPE_NAME (variant) ?: name;
  if (!name || (DECL_P (name) && DECL_NAMELESS (name)))
    return "";
  const char *tag = lang_GNU_CXX () && DECL_P (name) && DECL_NAME (name)
                        ? lang_hooks.dwarf_name (name, 2)
                        : name_of (name);
  if (!tag)
    return "";
  for (tree scope = TYPE_CONTEXT (type);
       lang_GNU_CXX () && scope && TREE_CODE (scope) != TRANSLATION_UNIT_DECL;
       scope = TYPE_P (scope) ? TYPE_CONTEXT (scope) : DECL_CONTEXT (scope))
    {
      const char *outer = name_of (TYPE_P (scope) ? TYPE_NAME (scope) : scope);
      if (ISIDST (*outer))
        tag = ACONCAT ((outer, "::", tag, nullptr));
    }
  return ggc_strdup (tag);
}

/* Fortran's characters are arrays with a flag.  */

bool
is_fortran_text (tree type)
{
  return lang_GNU_Fortran () && TREE_CODE (type) == ARRAY_TYPE
         && TYPE_STRING_FLAG (type)
         && int_size_in_bytes (TREE_TYPE (type)) == 1;
}

/* An array of single characters is C's array of char.  */

tree
element_of (tree array)
{
  tree element = TREE_TYPE (array);
  return is_fortran_text (array)
                 || (is_fortran_text (element)
                     && int_size_in_bytes (element) == 1)
             ? char_type_node
             : element;
}

tree
innermost (tree type)
{
  while (TREE_CODE (type) == ARRAY_TYPE)
    type = element_of (type);
  return type;
}

/* Fortran tells of intent (in) in a string, with two letters for the result
   and two for each parameter.  */

bool
is_only_read (tree function_type, unsigned position)
{
  tree attribute
      = lookup_attribute ("fn spec", TYPE_ATTRIBUTES (function_type));
  if (!attribute)
    return false;
  tree letters = TREE_VALUE (TREE_VALUE (attribute));
  int at = 2 + 2 * position;
  return at < TREE_STRING_LENGTH (letters)
         && TOLOWER (TREE_STRING_POINTER (letters)[at]) == 'r';
}

class type_lister
{
public:
  unsigned function (tree type, tree parameters, bool is_in_struct);
  wo_list types = {};

private:
  unsigned number_of (tree type, bool is_in_struct);
  unsigned describe (tree type, bool is_in_struct);
  unsigned finish (draft made, tree type);
  unsigned opaque (tree type);
  unsigned integer (tree type);
  unsigned enumeration (tree type);
  unsigned complex (tree type);
  unsigned record (tree type);
  unsigned array (tree type);
  unsigned pointer (tree type, bool is_in_struct);
  bool add_field (draft &made, tree field);
  void add_parameter (draft &made, tree function_type, tree type, tree decl,
                      bool is_in_struct);

  bool is_opaque (unsigned number) const
  {
    return kinds[number - 1] == WO_C_OPAQUE;
  }

  auto_vec<wo_c_kind> kinds;
  hash_map<tree, unsigned> outside_structs, inside_structs, opaque_types;
};

unsigned
type_lister::finish (draft made, tree type)
{
  HOST_WIDE_INT size = type ? int_size_in_bytes (type) : 0;
  wo_bytes *out = wo_add_item (&types);
  wo_put_uleb (out, made.kind);
  wo_put_uleb (out, made.flags);
  wo_put_name (out, made.name);
  wo_put_uleb (out, MAX (size, 0));
  wo_put_uleb (out, made.target);
  wo_put_list (out, &made.members);
  kinds.safe_push (made.kind);
  return types.count;
}

unsigned
type_lister::opaque (tree type)
{
  unsigned &number = opaque_types.get_or_insert (type);
  if (!number && FUNC_OR_METHOD_TYPE_P (type))
    number = finish ({ WO_C_OPAQUE, WO_C_FUNCTION_NAME }, NULL_TREE);
  else if (!number)
    number = finish ({ WO_C_OPAQUE, tag_of (type) },
                     TYPE_ALIGN_UNIT (type) > greatest_alignment ? NULL_TREE
                                                                 : type);
  return number;
}

unsigned
type_lister::integer (tree type)
{
  return finish ({ TYPE_UNSIGNED (type) ? WO_C_UNSIGNED : WO_C_SIGNED }, type);
}

unsigned
type_lister::enumeration (tree type)
{
  draft made = { WO_C_ENUM, tag_of (type), integer (type) };
  if (!*made.name || int_size_in_bytes (type) > 4)
    return made.target;
  for (tree link = TYPE_VALUES (type); link; link = TREE_CHAIN (link))
    {
      tree value = TREE_VALUE (link);
      if (TREE_CODE (value) == CONST_DECL)
        value = DECL_INITIAL (value);
      if (tree_fits_shwi_p (value))
        made.add (TREE_PURPOSE (link), 0, 0, tree_to_shwi (value));
    }
  return finish (made, type);
}

unsigned
type_lister::complex (tree type)
{
  tree part = TREE_TYPE (type);
  unsigned number = number_of (part, true);
  if (!SCALAR_FLOAT_TYPE_P (part) || is_opaque (number))
    return opaque (type);
  draft made = { WO_C_STRUCT, TYPE_PRECISION (part) == 32 ? "complex_float"
                                                          : "complex_double" };
  made.add (get_identifier ("re"), number, 0, 0);
  made.add (get_identifier ("im"), number, 0, TYPE_PRECISION (part));
  return finish (made, type);
}

/* Return whether FIELD lets its struct be plain.  */

bool
type_lister::add_field (draft &made, tree field)
{
  tree bit_field = DECL_BIT_FIELD_TYPE (field);
  if (!DECL_NAME (field))
    return bit_field;
  if (DECL_ARTIFICIAL (field) || TREE_PRIVATE (field)
      || TREE_PROTECTED (field))
    return false;
  unsigned type = number_of (bit_field ?: TREE_TYPE (field), true);
  made.add (field, type,
            lookup_attribute ("nonstring", DECL_ATTRIBUTES (field))
                ? WO_C_NOT_TEXT
                : 0,
            int_bit_position (field),
            bit_field ? tree_to_uhwi (DECL_SIZE (field)) : 0);
  return !is_opaque (type);
}

unsigned
type_lister::record (tree type)
{
  /* Its own callbacks may take it by value.  */
  inside_structs.put (type, opaque (type));
  bool is_plain = int_size_in_bytes (type) > 0 && !TREE_ADDRESSABLE (type)
                  && TYPE_ALIGN_UNIT (type) <= greatest_alignment
                  && !TYPE_REVERSE_STORAGE_ORDER (type)
                  && !TYPE_TRANSPARENT_AGGR (type);
  draft made = { WO_C_STRUCT, tag_of (type) };
  for (tree field = TYPE_FIELDS (type); is_plain && field;
       field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      is_plain = add_field (made, field);
  unsigned number
      = is_plain && made.members.count ? finish (made, type) : opaque (type);
  if (is_opaque (number))
    wo_bytes_free (&made.members.bytes);
  inside_structs.put (type, number);
  return number;
}

unsigned
type_lister::array (tree type)
{
  unsigned element = number_of (element_of (type), true);
  return int_size_in_bytes (type) <= 0 || is_opaque (element)
             ? opaque (type)
             : finish ({ WO_C_ARRAY, "", element }, type);
}

unsigned
type_lister::pointer (tree type, bool is_in_struct)
{
  tree target = innermost (TREE_TYPE (type));
  draft made = { WO_C_POINTER };
  made.target = is_in_struct && RECORD_OR_UNION_TYPE_P (target)
                    ? opaque (TYPE_MAIN_VARIANT (target))
                    : number_of (target, is_in_struct);
  made.flags = (TYPE_READONLY (target) ? WO_C_READS_ONLY : 0)
               | (TREE_CODE (type) == REFERENCE_TYPE ? WO_C_REFERENCE : 0);
  return finish (made, type);
}

void
type_lister::add_parameter (draft &made, tree function_type, tree type,
                            tree decl, bool is_in_struct)
{
  unsigned position = made.members.count, flags = 0, counter = 0;
  HOST_WIDE_INT fewest = 0;
  if (POINTER_TYPE_P (type))
    {
      rdwr_map accesses;
      init_attr_rdwr_indices (&accesses, TYPE_ATTRIBUTES (function_type));
      const attr_access *access = accesses.get (position);
      if ((access && access->mode == access_read_only)
          || is_only_read (function_type, position))
        flags |= WO_C_READS_ONLY;
      bitmap not_null = get_nonnull_args (function_type);
      if (not_null
          && (bitmap_empty_p (not_null) || bitmap_bit_p (not_null, position)))
        flags |= WO_C_NOT_NULL;
      BITMAP_FREE (not_null);

      tree target = TREE_TYPE (type);
      HOST_WIDE_INT each = int_size_in_bytes (innermost (target));
      fewest = each > 0 ? MAX (int_size_in_bytes (target), 0) / each : 0;
      if (access && access->minsize < INT_MAX)
        fewest *= MAX (access->minsize, 1);
      /* In `int (*a[4])[n]', GCC gives the inner bound as the size.  */
      if (access && access->sizarg != UINT_MAX
          && TREE_CODE (target) != ARRAY_TYPE
          && !variably_modified_type_p (target, NULL_TREE))
        counter = access->sizarg + 1;
    }
  made.add (decl, number_of (type, is_in_struct), flags, fewest, counter);
}

/* PARAMETERS are those of a definition, or null.  */

unsigned
type_lister::function (tree type, tree parameters, bool is_in_struct)
{
  if (stdarg_p (type))
    return opaque (type);
  draft made = { WO_C_FUNCTION };
  made.target = number_of (TREE_TYPE (type), is_in_struct);
  if (lookup_attribute ("returns_nonnull", TYPE_ATTRIBUTES (type)))
    made.flags = WO_C_NOT_NULL;
  for (tree decl = parameters; decl; decl = DECL_CHAIN (decl))
    add_parameter (made, type,
                   prototype_p (type) ? TREE_TYPE (decl)
                                      : DECL_ARG_TYPE (decl),
                   decl, is_in_struct);
  for (tree link = parameters ? NULL_TREE : TYPE_ARG_TYPES (type);
       link && !VOID_TYPE_P (TREE_VALUE (link)); link = TREE_CHAIN (link))
    add_parameter (made, type, TREE_VALUE (link), NULL_TREE, is_in_struct);
  return finish (made, NULL_TREE);
}

unsigned
type_lister::describe (tree type, bool is_in_struct)
{
  HOST_WIDE_INT size = int_size_in_bytes (type);
  bool fits = size > 0 && size <= 8;
  switch (TREE_CODE (type))
    {
    case VOID_TYPE:
      return finish ({ WO_C_VOID }, NULL_TREE);
    case BOOLEAN_TYPE:
      return size <= 4 ? finish ({ WO_C_BOOL }, type) : opaque (type);
    case INTEGER_TYPE:
      return type == char_type_node
                 ? finish ({ WO_C_CHAR, "", integer (type) }, type)
             : fits ? integer (type)
                    : opaque (type);
    case ENUMERAL_TYPE:
      return fits ? enumeration (type) : opaque (type);
    case REAL_TYPE:
      return fits && size >= 4 && !DECIMAL_FLOAT_TYPE_P (type)
                 ? finish ({ WO_C_FLOAT }, type)
                 : opaque (type);
    case COMPLEX_TYPE:
      return complex (type);
    case RECORD_TYPE:
      return record (type);
    case ARRAY_TYPE:
      return array (type);
    case POINTER_TYPE:
    case REFERENCE_TYPE:
      return pointer (type, is_in_struct);
    case FUNCTION_TYPE:
      /* Fortran's c_funptr says that it has no parameters.  */
      return prototype_p (type)
                     && !(lang_GNU_Fortran () && !type_num_arguments (type))
                 ? function (type, NULL_TREE, is_in_struct)
                 : opaque (type);
    default:
      return opaque (type);
    }
}

unsigned
type_lister::number_of (tree type, bool is_in_struct)
{
  type = TYPE_MAIN_VARIANT (type);
  hash_map<tree, unsigned> &numbers
      = is_in_struct
                || !(POINTER_TYPE_P (type) || FUNC_OR_METHOD_TYPE_P (type))
            ? inside_structs
            : outside_structs;
  if (unsigned *known = numbers.get (type))
    return *known;
  unsigned number = describe (type, is_in_struct);
  numbers.put (type, number);
  return number;
}

/* The function that frees what DECL returns: empty if the bindings cannot call
   that, and null if the caller does not own it.  */

const char *
deallocator_of (tree decl)
{
  const char *found = nullptr;
  for (tree link = DECL_ATTRIBUTES (decl);
       (link = lookup_attribute ("malloc", link)); link = TREE_CHAIN (link))
    {
      tree named
          = TREE_VALUE (link) ? TREE_VALUE (TREE_VALUE (link)) : nullptr;
      if (named && TREE_PUBLIC (named)
          && type_num_arguments (TREE_TYPE (named)) == 1
          && !stdarg_p (TREE_TYPE (named)))
        return link_name (named);
      found = named ? "" : found ?: "free";
    }
  return found;
}

/* The symbol under which to list NODE, or null.  */

const char *
listed_name (cgraph_node *node)
{
  tree decl = node->decl, attributes = DECL_ATTRIBUTES (decl);
  if (!node->definition || DECL_EXTERNAL (decl))
    return prototype_p (TREE_TYPE (decl))
                   && (lookup_attribute ("import_module", attributes)
                       || lookup_attribute ("import_name", attributes))
               ? link_name (decl)
               : nullptr;
  tree exported = lookup_attribute ("export_name", attributes);
  if (TREE_PUBLIC (decl))
    return exported || !startswith (link_name (decl), "_Z") ? link_name (decl)
                                                            : nullptr;
  if (!exported || DECL_ARTIFICIAL (decl))
    return nullptr;
  /* The name of its global alias.  */
  char *alias = concat (
      "export.", TREE_STRING_POINTER (TREE_VALUE (TREE_VALUE (exported))),
      nullptr);
  const char *name = ggc_strdup (alias);
  free (alias);
  return name;
}

wo_bytes part;

} // namespace

void
note_types ()
{
  type_lister lister;
  wo_list functions = {};
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (const char *name = listed_name (node))
      {
        tree decl = node->decl;
        bool is_imported = !node->definition || DECL_EXTERNAL (decl);
        const char *deallocator = deallocator_of (decl);
        unsigned type
            = lister.function (TREE_TYPE (decl), DECL_ARGUMENTS (decl), false);
        wo_bytes *out = wo_add_item (&functions);
        wo_put_name (out, name);
        wo_put_uleb (out, (deallocator ? WO_C_ALLOCATES : 0)
                              | (DECL_WEAK (decl) ? WO_C_WEAK : 0)
                              | (is_imported ? WO_C_IMPORTED : 0));
        wo_put_name (out, deallocator ?: "");
        wo_put_uleb (out, type);
      }
  if (!functions.count)
    return;
  wo_put_list (&part, &lister.types);
  wo_put_list (&part, &functions);
}

void
put_types_note (wo_bytes *out)
{
  if (!part.size)
    return;
  wo_bytes note = {};
  wo_put_name (&note, WO_TYPE_NOTES_SECTION);
  wo_put_uleb (&note, WO_TYPE_NOTES_VERSION);
  wo_put_sized (&note, &part);
  wo_put_section (out, WO_SECTION_CUSTOM, &note);
  wo_bytes_free (&note);
}

} // namespace wasmopt
