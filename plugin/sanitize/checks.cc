/* Converting a function that is sanitized: its checks of overflow and of
   accesses, and its part in the chain of calls.  */

#define WANT_SANITIZERS
#include "gimple-bridge/read/scalars.h"
#include "gimple-bridge/read/simd.h"
#include "plugin/sanitize/sanitize.h"

namespace wasmopt
{

/* Beyond this size, the runtime checks an access, and every byte of it.  */
static const unsigned largest_checked_in_line = 16;

/* How often a check finds that only part of a granule may be used.  */
static const float partial_share = 0.01f;

static built_in_function
builtin_called (const gimple *statement)
{
  tree callee = is_gimple_call (statement) ? gimple_call_fndecl (statement)
                                           : NULL_TREE;
  return callee && fndecl_built_in_p (callee, BUILT_IN_NORMAL)
             ? DECL_FUNCTION_CODE (callee)
             : BUILT_IN_NONE;
}

/* What one of GCC's calls checks.  */
struct checked_access
{
  unsigned size; /* 0 unless it is one to expand.  */
  bool is_aligned;
  unsigned flags;
};

static checked_access
access_of (const gcall *call)
{
  static const struct
  {
    built_in_function first, last;
    unsigned flags;
  } runs[] = {
    { BUILT_IN_ASAN_LOAD1, BUILT_IN_ASAN_LOADN, 0 },
    { BUILT_IN_ASAN_STORE1, BUILT_IN_ASAN_STOREN, WO_ACCESS_WRITES },
    { BUILT_IN_ASAN_LOAD1_NOABORT, BUILT_IN_ASAN_LOADN_NOABORT,
      WO_ACCESS_RECOVERS },
    { BUILT_IN_ASAN_STORE1_NOABORT, BUILT_IN_ASAN_STOREN_NOABORT,
      WO_ACCESS_WRITES | WO_ACCESS_RECOVERS },
  };
  built_in_function function = builtin_called (call);
  for (const auto &run : runs)
    if (function >= run.first && function < run.last)
      return { 1u << (function - run.first), true, run.flags };
    else if (function == run.last)
      {
        tree size = gimple_call_arg (call, 1);
        if (TREE_CODE (size) == SSA_NAME
            && gimple_assign_cast_p (SSA_NAME_DEF_STMT (size)))
          size = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (size));
        if (tree_fits_uhwi_p (size)
            && tree_to_uhwi (size) <= largest_checked_in_line)
          return { (unsigned) tree_to_uhwi (size), false, run.flags };
      }
  return {};
}

static tree_code
checked_operation (const gcall *call)
{
  return gimple_call_internal_p (call, IFN_UBSAN_CHECK_ADD)   ? PLUS_EXPR
         : gimple_call_internal_p (call, IFN_UBSAN_CHECK_SUB) ? MINUS_EXPR
         : gimple_call_internal_p (call, IFN_UBSAN_CHECK_MUL) ? MULT_EXPR
                                                              : ERROR_MARK;
}

/* Give FUN a first block that runs once, for the statement that stands for the
   prologue.  */

static function *
with_prologue (function *fun)
{
  if (flag_sanitize)
    {
      gimple_stmt_iterator start = gsi_start_bb (
          split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun))));
      gimple *prologue = gimple_build_nop ();
      gimple_set_location (prologue, DECL_SOURCE_LOCATION (fun->decl));
      gsi_insert_after (&start, prologue, GSI_NEW_STMT);
    }
  return fun;
}

sanitizing_converter::sanitizing_converter (unit &owner, function *fun)
    : converter (owner, with_prologue (fun))
{
  if (flag_sanitize)
    prologue = last_stmt (single_succ (ENTRY_BLOCK_PTR_FOR_FN (fun)));
}

/* Whether CALL may lead to a report or to an allocation.  */

bool
sanitizing_converter::is_traced (const gcall *call) const
{
  if (!reports_by_runtime ())
    return false;
  if (gimple_call_internal_p (call))
    return checked_operation (call) != ERROR_MARK;
  switch (builtin_called (call))
    {
    case BUILT_IN_NONE:
      return true;
    case BUILT_IN_ASAN_ALLOCA_POISON:
    case BUILT_IN_ASAN_ALLOCAS_UNPOISON:
    case BUILT_IN_ASAN_HANDLE_NO_RETURN:
    case BUILT_IN_ASAN_POISON_STACK_MEMORY:
    case BUILT_IN_ASAN_UNPOISON_STACK_MEMORY:
      return false;
    case BUILT_IN_UBSAN_HANDLE_BUILTIN_UNREACHABLE:
      return true;
    default:
      return !(inlines_checks && access_of (call).size)
             && !(gimple_call_flags (call) & ECF_CONST)
             && !is_simple_builtin (gimple_call_fndecl (call));
    }
}

void
sanitizing_converter::survey ()
{
  auto_vec<gcall *> calls;
  int checks = 0;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (it)))
        {
          calls.safe_push (call);
          checks += access_of (call).size != 0;
        }
  inlines_checks = checks < param_asan_instrumentation_with_call_threshold;
  for (const gcall *call : calls)
    is_chained = is_chained || is_traced (call);
}

wo_value *
sanitizing_converter::chain_head ()
{
  const char *name = "__wasmopt_innermost_call";
  if (!wo_find_symbol (owner.module, name))
    {
      tree decl = build_decl (BUILTINS_LOCATION, VAR_DECL,
                              get_identifier (name), ptr_type_node);
      TREE_PUBLIC (decl) = DECL_EXTERNAL (decl) = DECL_ARTIFICIAL (decl) = 1;
      SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
      set_decl_tls_model (decl, TLS_MODEL_LOCAL_EXEC);
      owner.symbol_for (decl);
    }
  return wo_symbol_address (graph, wo_find_symbol (owner.module, name), 0);
}

wo_value *
sanitizing_converter::site_address (uint32_t offset)
{
  return wo_symbol_address (graph, sites.data.symbol, offset);
}

void
sanitizing_converter::enter ()
{
  survey ();
  if (is_chained)
    {
      sites.usual_mark |= WO_SITE_IS_CHAINED;
      call_record = wo_build_temporary (&at, 8, 4);
      wo_build_store (&at, call_record,
                      wo_build_load (&at, WO_I32, chain_head (), 4, 4), 4, 4);
      wo_build_store (&at, chain_head (), call_record, 4, 4);
    }
  guarded.enter ();
  /* What a non-local goto looks for has just been given another address.  */
  if (fun->nonlocal_goto_save_area)
    jumps.prepare_for_jumps ();
}

void
sanitizing_converter::leave ()
{
  guarded.leave ();
  if (is_chained)
    wo_build_store (&at, chain_head (),
                    wo_build_load (&at, WO_I32, call_record, 4, 4), 4, 4);
}

/* The head is set again for each call, since a jump or an exception leaves it
   as it was.  */

void
sanitizing_converter::note_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  bool ends_main
      = callee && DECL_NAME (callee) && TREE_PUBLIC (callee)
        && id_equal (DECL_NAME (callee), "exit") && DECL_NAME (fun->decl)
        && MAIN_NAME_P (DECL_NAME (fun->decl)) && keeps_variables ();
  uint32_t site = ends_main
                      ? sites.add_site (where, LOCATION_BLOCK (where),
                                        sites.usual_mark | WO_SITE_ENDS_MAIN)
                      : sites.site_at (where);
  wo_build_store (&at, wo_build_offset (&at, call_record, 4),
                  site_address (site), 4, 4);
  wo_build_store (&at, chain_head (), call_record, 4, 4);
}

/* A block that should never run.  */

static wo_block *
new_failure (wo_function *graph)
{
  wo_block *failure = wo_new_block (graph, nullptr);
  failure->frequency = 0;
  return failure;
}

/* End that block, and continue in GO_ON.  */

void
sanitizing_converter::end_failure (wo_block *go_on, bool recovers)
{
  if (recovers)
    wo_build_jump (&at, go_on);
  else
    wo_build (&at, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);
  start_block (go_on);
}

/* CALL does CODE to signed integers, or to each lane of vectors of them.  */

void
sanitizing_converter::check_overflow (gcall *call, tree_code code)
{
  tree first = gimple_call_arg (call, 0), second = gimple_call_arg (call, 1);
  bool negates = code == MINUS_EXPR && integer_zerop (first);
  tree type = TREE_TYPE (negates ? second : first);
  tree element = VECTOR_TYPE_P (type) ? TREE_TYPE (type) : type;
  parts a = evaluate (first), b = evaluate (second);
  if (VECTOR_TYPE_P (type))
    {
      a = lanes_of (*this, a, type);
      b = lanes_of (*this, b, type);
    }

  /* GCC chooses the handler and describes the place.  It would need RTL to
     pass wide operands, so it is given others.  */
  tree report = ubsan_build_overflow_builtin (
      negates ? NEGATE_EXPR : code, where, element, integer_zero_node,
      negates ? NULL_TREE : integer_zero_node, nullptr);
  tree handler = get_callee_fndecl (report);
  bool traps = call_expr_nargs (report) == 0;
  auto handle = [&] (wo_value *value) {
    return value->type == WO_I32 ? value
                                 : spill (*this, single (value), element);
  };

  parts results = new_parts (a.count);
  for (unsigned i = 0; i < a.count; i++)
    {
      parts result = checked (*this, code, element, { a[i], element },
                              { b[i], element });
      results[i] = result[0];
      wo_block *go_on = wo_new_block (graph, at.block);
      wo_block *failure = new_failure (graph);
      wo_build_branch (&at, result[1], failure, go_on, 0);
      start_block (failure);
      if (!traps)
        {
          const char *name = owner.symbol_for (handler)->name;
          tree data = CALL_EXPR_ARG (report, 0);
          wo_value *place = scalar (STRIP_NOPS (data));
          if (is_chained)
            note_call (call);
          if (negates)
            library (name, WO_VOID, { place, handle (b[i]) });
          else
            library (name, WO_VOID, { place, handle (a[i]), handle (b[i]) });
        }
      end_failure (go_on, !traps && !TREE_THIS_VOLATILE (handler));
    }
  if (gimple_call_lhs (call))
    assign (gimple_call_lhs (call), VECTOR_TYPE_P (type)
                                        ? from_lanes (*this, results, type)
                                        : results);
}

/* An access that is not aligned lies in at most three granules.  No red zone
   is as small as one, so its first and its last byte tell.  */

void
sanitizing_converter::check_access (wo_value *address, unsigned size,
                                    bool is_aligned, unsigned access)
{
  wo_block *failure = new_failure (graph), *go_on = nullptr;
  auto probe = [&] (wo_value *start, unsigned bytes) {
    go_on = wo_new_block (graph, at.block);
    wo_value *usable = load_shadow (*this, start, CEIL (bytes, WO_GRANULE));
    wo_value *is_bad = op_with (WO_NE, usable, 0);
    if (bytes < WO_GRANULE)
      {
        wo_block *partial = wo_new_block (graph, at.block);
        partial->frequency *= partial_share;
        wo_build_branch (&at, is_bad, partial, go_on, partial_share);
        start_block (partial);
        wo_value *offset = op_with (WO_AND, start, WO_GRANULE - 1);
        is_bad = op (WO_SGE, op_with (WO_ADD, offset, bytes - 1), usable);
      }
    wo_build_branch (&at, is_bad, failure, go_on, 0);
    start_block (go_on);
  };
  probe (address, is_aligned ? size : 1);
  if (!is_aligned)
    probe (op_with (WO_ADD, address, size - 1), 1);

  start_block (failure);
  library ("__asan_report", WO_VOID,
           { address, integer (WO_I32, size * WO_ACCESS_SIZE | access),
             site_address (sites.site_at (where)) });
  end_failure (go_on, access & WO_ACCESS_RECOVERS);
}

/* Return whether CALL is one that only a sanitized function has, or that means
   more in one.  If so, it has been converted.  */

bool
sanitizing_converter::convert_sanitizer_call (gcall *call)
{
  if (checked_operation (call) != ERROR_MARK)
    return check_overflow (call, checked_operation (call)), true;
  checked_access access = access_of (call);
  if (access.size && inlines_checks)
    {
      check_access (argument (call, 0), access.size, access.is_aligned,
                    access.flags);
      return true;
    }
  built_in_function function = builtin_called (call);
  if (function == BUILT_IN_ASAN_POISON_STACK_MEMORY
      || function == BUILT_IN_ASAN_UNPOISON_STACK_MEMORY)
    return guarded.mark_scope (argument (call, 0), argument (call, 1),
                               function != BUILT_IN_ASAN_POISON_STACK_MEMORY);

  /* GCC leaves these to be checked by the library, but we would not call it.
   */
  const char *checker = function == BUILT_IN_MEMCPY    ? "__asan_memcpy"
                        : function == BUILT_IN_MEMMOVE ? "__asan_memmove"
                        : function == BUILT_IN_MEMSET  ? "__asan_memset"
                                                       : nullptr;
  if (!checker || !sanitize_flags_p (SANITIZE_ADDRESS) || !param_asan_memintrin
      || !gimple_call_builtin_p (call, BUILT_IN_NORMAL)
      || *IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (gimple_call_fndecl (call)))
             == '*')
    return false;
  note_call (call);
  set_result (call, library (checker, WO_I32,
                             { argument (call, 0), argument (call, 1),
                               argument (call, 2) }));
  return true;
}

void
sanitizing_converter::convert_statement (gimple *statement)
{
  if (!prologue)
    return converter::convert_statement (statement);
  if (statement == prologue)
    return enter ();
  if (gimple_clobber_p (statement)
      && guarded.holds (gimple_assign_lhs (statement)))
    return;
  gcall *call = dyn_cast<gcall *> (statement);
  if (is_a<greturn *> (statement) || (call && gimple_call_must_tail_p (call)))
    {
      leave ();
      return converter::convert_statement (statement);
    }
  if (call && convert_sanitizer_call (call))
    return;
  if (!call || !is_traced (call))
    return converter::convert_statement (statement);

  /* The callee reads the chain, whatever its attributes say, and this frame
     must outlast it.  */
  note_call (call);
  wo_value *before = at.block->last;
  converter::convert_statement (statement);
  for (wo_value *value = before->next; value; value = value->next)
    if (wo_has (value, WO_CALLS))
      value->flags &= ~(WO_CONST_CALL | WO_PURE_CALL | WO_TAIL_CALL);
}

} // namespace wasmopt
