/* The wasm32 C ABI, as far as the front end needs to know it: the standard
   types, va_list, and attributes.  The sizes come from -mx32.  */

#define WANT_FRONT_END
#include "plugin/plugin.h"

#include "plugin/fortran/front-end.h"

namespace wasmopt
{

/* GCC calls this as soon as it has made its own size_t and ptrdiff_t.  */

static tree
build_va_list ()
{
  size_type_node = long_unsigned_type_node;
  ptrdiff_type_node = long_integer_type_node;
  return build_variant_type_copy (ptr_type_node);
}

static int
no_other_va_lists (int, const char **, tree *)
{
  return 0;
}

/* The counterpart of pass_variable in passes/lower-abi.c.  */

static tree
gimplify_va_arg (tree list, tree type, gimple_seq *before, gimple_seq *after)
{
  passing how = classify (type);
  bool by_pointer = how.kind == passing::AGGREGATE;
  HOST_WIDE_INT size = by_pointer                   ? 4
                       : how.kind == passing::EMPTY ? 0
                                                    : int_size_in_bytes (type);
  tree cursor = get_initialized_tmp_var (list, before, nullptr);
  if (size > 4)
    {
      HOST_WIDE_INT align = MIN (size, 16);
      cursor = fold_build2 (BIT_AND_EXPR, TREE_TYPE (cursor),
                            fold_build_pointer_plus_hwi (cursor, align - 1),
                            build_int_cst (TREE_TYPE (cursor), -align));
      cursor = get_initialized_tmp_var (cursor, before, after);
    }
  gimplify_assign (unshare_expr (list),
                   fold_build_pointer_plus_hwi (cursor, ROUND_UP (size, 4)),
                   before);

  tree pointer = build_pointer_type_for_mode (type, ptr_mode, true);
  tree address = fold_convert (
      by_pointer ? build_pointer_type_for_mode (pointer, ptr_mode, true)
                 : pointer,
      cursor);
  if (by_pointer)
    address = build_va_arg_indirect_ref (address);
  return build_va_arg_indirect_ref (address);
}

/* Those of clang's builtins for WebAssembly that need no header.  */

static void
declare_memory_builtins ()
{
  auto declare = [] (const char *name, tree second_parameter) {
    tree type = build_function_type_list (size_type_node, integer_type_node,
                                          second_parameter, NULL_TREE);
    set_call_expr_flags (
        add_builtin_function (name, type, 0, NOT_BUILT_IN, nullptr, NULL_TREE),
        ECF_NOTHROW | ECF_LEAF);
  };
  declare ("__builtin_wasm_memory_size", NULL_TREE);
  declare ("__builtin_wasm_memory_grow", size_type_node);

  /* Other threads run meanwhile, so these are no leaves.  */
  auto declare_futex = [] (const char *name, tree result, tree word,
                           tree second, tree third) {
    tree type = build_function_type_list (result, build_pointer_type (word),
                                          second, third, NULL_TREE);
    set_call_expr_flags (
        add_builtin_function (name, type, 0, NOT_BUILT_IN, nullptr, NULL_TREE),
        ECF_NOTHROW);
  };
  tree word = integer_type_node, wide = long_long_integer_type_node;
  declare_futex ("__builtin_wasm_memory_atomic_wait32", word, word, word,
                 wide);
  declare_futex ("__builtin_wasm_memory_atomic_wait64", word, wide, wide,
                 wide);
  declare_futex ("__builtin_wasm_memory_atomic_notify", unsigned_type_node,
                 word, unsigned_type_node, NULL_TREE);
}

/* A checking builtin calls __chk_fail, which a program may define to leave by
   __builtin_longjmp.  Unlike longjmp, that lands only along an edge, and GCC
   gives none to the call of a leaf.  */

static void
let_checks_jump ()
{
  for (int code = BUILT_IN_MEMCPY_CHK; code <= BUILT_IN_VPRINTF_CHK; code++)
    if (tree decl = builtin_decl_explicit (built_in_function (code)))
      DECL_ATTRIBUTES (decl)
          = remove_attribute ("leaf", copy_list (DECL_ATTRIBUTES (decl)));
}

static void (*init_x86_builtins) ();

/* The front end has made its other standard types by now.  */

static void
init_builtins ()
{
  init_x86_builtins ();
  let_checks_jump ();
  if (lang_GNU_Fortran ())
    adapt_fortran ();
  if (!has_c_family ())
    return;
  declare_memory_builtins ();
  signed_size_type_node = long_integer_type_node;
  unsigned_ptrdiff_type_node = long_unsigned_type_node;
  intptr_type_node = long_integer_type_node;
  uintptr_type_node = long_unsigned_type_node;
  wint_type_node = integer_type_node;
  if (flag_short_wchar)
    return;
  underlying_wchar_type_node = integer_type_node;
  if (lang_GNU_CXX ())
    return;
  wchar_type_node = integer_type_node;
  wchar_array_type_node
      = build_array_type (wchar_type_node, TYPE_DOMAIN (char_array_type_node));
}

static tree
check_name_attribute (tree *node, tree name, tree arguments, int,
                      bool *dropped)
{
  *dropped = true;
  if (TREE_CODE (*node) != FUNCTION_DECL)
    error ("%qE attribute applies only to functions", name);
  else if (TREE_CODE (TREE_VALUE (arguments)) != STRING_CST)
    error ("%qE attribute needs a string", name);
  else
    {
      *dropped = false;
      /* The host may call it, though nothing here does.  */
      if (is_attribute_p ("export_name", name))
        DECL_PRESERVE_P (*node) = TREE_USED (*node) = true;
    }
  return NULL_TREE;
}

static tree
refuse_attribute (tree *, tree name, tree, int, bool *dropped)
{
  sorry ("the x86 attribute %qE cannot be compiled to WebAssembly", name);
  *dropped = true;
  return NULL_TREE;
}

/* These take the place of x86's own.  */
static const attribute_spec attributes[] = {
  { "import_module", 1, 1, true, false, false, false, check_name_attribute,
    nullptr },
  { "import_name", 1, 1, true, false, false, false, check_name_attribute,
    nullptr },
  { "export_name", 1, 1, true, false, false, false, check_name_attribute,
    nullptr },
  { "ms_abi", 0, 0, false, false, false, false, refuse_attribute, nullptr },
  { "ms_struct", 0, 0, false, false, false, false, refuse_attribute, nullptr },
  { "interrupt", 0, 0, false, false, false, false, refuse_attribute, nullptr },
  { "naked", 0, 0, false, false, false, false, refuse_attribute, nullptr },
  { nullptr, 0, 0, false, false, false, false, nullptr, nullptr },
};

static bool has_sse;

/* Whether the strings in the list ARGUMENTS name only intrinsics that we have.
   Every function can use those, so such a target changes nothing.  */

static bool
is_within_sse (tree arguments)
{
  for (; arguments; arguments = TREE_CHAIN (arguments))
    {
      if (TREE_CODE (TREE_VALUE (arguments)) != STRING_CST)
        return false;
      const char *text = TREE_STRING_POINTER (TREE_VALUE (arguments));
      for (size_t length; *text; text += length + (text[length] != 0))
        {
          length = strcspn (text, ",");
          bool is_known = false;
          for (const char *name :
               { "mmx", "sse", "sse2", "sse3", "ssse3", "sse4", "sse4.1",
                 "sse4.2", "crc32", "popcnt", "mwait", "fpmath=sse" })
            is_known
                |= strlen (name) == length && !strncmp (name, text, length);
          if (!is_known)
            return false;
        }
    }
  return true;
}

static bool
refuse_target_attribute (tree, tree, tree arguments, int)
{
  if (!has_sse || !is_within_sse (arguments))
    sorry ("an x86 %<target%> cannot be compiled to WebAssembly");
  return false;
}

static bool
refuse_target_pragma (tree arguments, tree)
{
  return !arguments
         || refuse_target_attribute (NULL_TREE, NULL_TREE, arguments, 0);
}

/* The x86 back end sets this hook as the pragmas are registered.  */

static void
replace_target_pragma (void *, void *)
{
  targetm.target_option.pragma_parse = refuse_target_pragma;
}

void
install_abi (const settings &chosen)
{
  targetm.build_builtin_va_list = build_va_list;
  targetm.enum_va_list_p = no_other_va_lists;
  targetm.fn_abi_va_list = std_fn_abi_va_list;
  targetm.canonical_va_list_type = std_canonical_va_list_type;
  targetm.gimplify_va_arg_expr = gimplify_va_arg;
  targetm.expand_builtin_va_start = nullptr;

  init_x86_builtins = targetm.init_builtins;
  targetm.init_builtins = init_builtins;
  /* Leave x86's builtins as they are written, for the bridge to refuse.  */
  targetm.fold_builtin = hook_tree_tree_int_treep_bool_null;
  targetm.gimple_fold_builtin = hook_bool_gsiptr_false;
  /* There are no floating-point exceptions to hold or to raise.  */
  targetm.atomic_assign_expand_fenv = [] (tree *, tree *, tree *) {};

  set_target_attributes (attributes);
  has_sse = chosen.sse;
  targetm.target_option.valid_attribute_p = refuse_target_attribute;
  register_callback (chosen.plugin_name, PLUGIN_PRAGMAS, replace_target_pragma,
                     nullptr);

  /* The simd attribute would make and call clones for SSE and AVX.  */
  targetm.simd_clone.compute_vecsize_and_simdlen = nullptr;
  /* glibc has Fortran read a list of its own such clones.  */
  flag_pre_include = nullptr;
  /* x86 pads long strings to whole words, and the middle end counts on it.  */
  targetm.constant_alignment = default_constant_alignment;
  /* Arguments keep their own types, which the caller extends.  */
  targetm.calls.promote_prototypes = hook_bool_const_tree_false;
  /* Its notes are about changes to x86's ABI.  */
  warn_psabi = false;
  targetm.has_ifunc_p = hook_bool_void_false;
}

} // namespace wasmopt
