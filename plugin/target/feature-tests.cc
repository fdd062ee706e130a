/* Making __has_builtin, __has_attribute and their kin deny what we refuse.
   GCC must go on knowing those names, or a use of one would get only a
   warning.  */

#define WANT_FRONT_END
#include "plugin/plugin.h"

/* From libcpp's internal.h, which GCC does not install.  */
extern "C" void _cpp_push_token_context (cpp_reader *, cpp_hashnode *,
                                         const cpp_token *, unsigned)
    __attribute__ ((weak));

namespace wasmopt
{

static bool
is_one_of (const char *name, std::initializer_list<const char *> names)
{
  for (const char *each : names)
    if (!strcmp (name, each))
      return true;
  return false;
}

static bool
is_refused_attribute (tree name)
{
  return is_one_of (IDENTIFIER_POINTER (canonicalize_attr_name (name)),
                    { "ifunc", "interrupt", "ms_abi", "ms_struct", "naked",
                      "strub", "symver", "target", "target_clones",
                      "target_version" });
}

static bool
mentions_decimal (tree function_type)
{
  for (tree list = TYPE_ARG_TYPES (function_type); list;
       list = TREE_CHAIN (list))
    if (DECIMAL_FLOAT_TYPE_P (TREE_VALUE (list)))
      return true;
  return DECIMAL_FLOAT_TYPE_P (TREE_TYPE (function_type));
}

static bool
is_refused_builtin (tree name)
{
  tree decl = identifier_global_value (name);
  if (decl && TREE_CODE (decl) == FUNCTION_DECL
      && (fndecl_built_in_p (decl, BUILT_IN_MD)
          || mentions_decimal (TREE_TYPE (decl))))
    return true;
  const char *text = IDENTIFIER_POINTER (name);
  return startswith (text, "__builtin_ms_va_")
         || startswith (text, "__builtin_sysv_va_")
         || is_one_of (
             text, { "__builtin_aggregate_incoming_address", "__builtin_apply",
                     "__builtin_apply_args", "__builtin_dwarf_sp_column",
                     "__builtin_eh_return", "__builtin_eh_return_data_regno",
                     "__builtin_extend_pointer",
                     "__builtin_init_dwarf_reg_size_table", "__builtin_return",
                     "__builtin_saveregs", "__builtin_set_thread_pointer",
                     "__builtin_thread_pointer", "__builtin_init_descriptor",
                     "__builtin_adjust_descriptor" });
}

/* The name that the test which READER is at asks about, without its scope; or
   null.  Macros may make that name, so the operand is expanded, and then put
   back for GCC to read.  */

static tree
tested_name (cpp_reader *reader)
{
  static const cpp_ttype pattern[]
      = { CPP_OPEN_PAREN, CPP_NAME, CPP_SCOPE, CPP_NAME };
  cpp_token *tokens = XNEWVEC (cpp_token, ARRAY_SIZE (pattern));
  tree name = NULL_TREE;
  unsigned count = 0;
  while (count < ARRAY_SIZE (pattern))
    {
      const cpp_token *token = cpp_get_token (reader);
      if (token->type == CPP_PADDING)
        continue;
      if (token->type != pattern[count])
        {
          _cpp_backup_tokens (reader, 1);
          break;
        }
      tokens[count++] = *token;
      if (token->type == CPP_NAME)
        name = HT_IDENT_TO_GCC_IDENT (HT_NODE (token->val.node.node));
    }
  _cpp_push_token_context (reader, nullptr, tokens, count);
  return name;
}

static cpp_callbacks of_gcc;

static int
has_usable_attribute (cpp_reader *reader, bool standard_syntax)
{
  tree name = tested_name (reader);
  int answer = of_gcc.has_attribute (reader, standard_syntax);
  return answer && name && is_refused_attribute (name) ? 0 : answer;
}

static int
has_usable_builtin (cpp_reader *reader)
{
  tree name = tested_name (reader);
  int answer = of_gcc.has_builtin (reader);
  return answer && name && is_refused_builtin (name) ? 0 : answer;
}

static void
replace_tests (void *, void *)
{
  cpp_callbacks *callbacks = cpp_get_callbacks (parse_in);
  of_gcc = *callbacks;
  callbacks->has_attribute = has_usable_attribute;
  callbacks->has_builtin = has_usable_builtin;
}

void
install_feature_tests (const settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_PRAGMAS, replace_tests,
                     nullptr);
}

} // namespace wasmopt
