/* The first half of a round trip: the graph of a function for the host.  */

#include "gimple-bridge/read/converter.h"
#include "gimple-bridge/round-trip/round-trip.h"

namespace wasmopt
{

/* Outside "kept.", where a call of the user's function may be any name.  */
const char COPY_NAME[] = "carried.copy";

namespace
{

class native_converter : converter
{
public:
  explicit native_converter (round_trip &trip)
      : converter (trip.symbols, trip.fun), trip (trip)
  {
  }
  void read ();

private:
  round_trip &trip;
  hash_map<basic_block, landing> pads;

  wo_value *variable_address (tree decl) final;
  wo_type type_for (tree operand) const;
  wo_value *carried_constant (tree value);
  wo_value *value_of (tree operand);
  wo_value *copy_like (tree name, wo_type type, wo_value *value);
  wo_value *keep (gimple *statement);
  void unwind_from (wo_value *call, edge to_pad);
  void leave_function (wo_value *result);
  void read_kept (gimple *statement);
  void read_plain (gimple *statement);
  void read_block (basic_block source);
  void read_phi_operands ();
  void read_entry ();
  void list_address_sums ();
  void start_origin (gimple *statement, basic_block block);
  void note_source (basic_block source);
};

/* A slot starts empty and ends with the function, which parameters and results
   do not: they are symbols, as everything outside the frame is.  Passes may
   assume nothing about a symbol, as GCC has used what there was to know.  */

wo_value *
native_converter::variable_address (tree decl)
{
  if (wo_value **known = addresses.get (decl))
    return *known;
  wo_value *address;
  if (VAR_P (decl) && !is_global_var (decl) && DECL_SIZE_UNIT (decl)
      && tree_fits_uhwi_p (DECL_SIZE_UNIT (decl))
      && tree_to_uhwi (DECL_SIZE_UNIT (decl)) <= INT32_MAX)
    {
      address = wo_build_temporary (&at, tree_to_uhwi (DECL_SIZE_UNIT (decl)),
                                    DECL_ALIGN_UNIT (decl));
      trip.variables.put (address->address.slot, decl);
    }
  else
    {
      /* No two objects may share a symbol, whatever their names.  */
      char *name = xasprintf ("%s.%u",
                              DECL_P (decl) && DECL_NAME (decl)
                                  ? IDENTIFIER_POINTER (DECL_NAME (decl))
                                  : "unnamed",
                              owner.module->symbols.count);
      wo_symbol *symbol
          = wo_intern_symbol (owner.module, name, WO_SYMBOL_DATA);
      free (name);
      symbol->binding = WO_BIND_WEAK;
      trip.objects.put (symbol, decl);
      address = wo_symbol_address (graph, symbol, 0);
    }
  addresses.put (decl, address);
  return address;
}

wo_type
native_converter::type_for (tree operand) const
{
  return is_carried (operand) ? CARRIED : scalar_type (TREE_TYPE (operand));
}

wo_value *
native_converter::carried_constant (tree value)
{
  trip.constants.safe_push (value);
  return integer (CARRIED, trip.constants.length () - 1);
}

/* OPERAND is an SSA name or a constant.  */

wo_value *
native_converter::value_of (tree operand)
{
  if (TREE_CODE (operand) == SSA_NAME)
    {
      parts &value = names[SSA_NAME_VERSION (operand)];
      if (!value.count)
        value = single (is_carried (operand)
                            ? carried_constant (operand)
                            : wo_undef (graph, type_for (operand)));
      return value[0];
    }
  return is_plain_operand (operand) ? scalar (operand)
                                    : carried_constant (operand);
}

/* VALUE as TYPE, where one of the two is carried, in a name like NAME.  */

wo_value *
native_converter::copy_like (tree name, wo_type type, wo_value *value)
{
  if (value->type == type)
    return value;
  return library (COPY_NAME, type,
                  { integer (WO_I32, SSA_NAME_VERSION (name)), value });
}

static const char *
description_of (gimple *statement)
{
  if (is_gimple_assign (statement))
    return get_tree_code_name (gimple_assign_rhs_code (statement));
  if (!is_gimple_call (statement))
    return gimple_code_name[gimple_code (statement)];
  if (gimple_call_internal_p (statement))
    return internal_fn_name (gimple_call_internal_fn (statement));
  tree callee = gimple_call_fndecl (statement);
  return callee && DECL_NAME (callee) ? IDENTIFIER_POINTER (DECL_NAME (callee))
                                      : "indirect";
}

/* A statement that may raise a flag or trap stays, and without optimisation
   they all do.  */

static unsigned
purity_of (gimple *statement)
{
  if (is_a<gcond *> (statement))
    return WO_CONST_CALL;
  if (gimple_vdef (statement) || gimple_has_side_effects (statement)
      || is_a<greturn *> (statement) || stmt_could_throw_p (cfun, statement)
      || stmt_ends_bb_p (statement) || !gimple_get_lhs (statement)
      || gimple_could_trap_p_1 (statement, false, false)
      || !global_options.x_optimize)
    return 0;
  return gimple_vuse (statement) ? WO_PURE_CALL : WO_CONST_CALL;
}

wo_value *
native_converter::keep (gimple *statement)
{
  auto_vec<wo_value *, 16> arguments;
  arguments.safe_push (integer (WO_I32, at.location));
  for_each_operand (statement, [&] (tree &operand) {
    arguments.safe_push (DECL_P (operand) ? variable_address (operand)
                                          : value_of (operand));
  });
  tree result = gimple_get_lhs (statement);
  bool gives_name = result && TREE_CODE (result) == SSA_NAME;
  char *callee = concat ("kept.", description_of (statement), nullptr);
  wo_value *call
      = wo_build_library_call (&at, callee,
                               gives_name                  ? type_for (result)
                               : is_a<gcond *> (statement) ? WO_BOOL
                                                           : WO_VOID,
                               arguments.length (), arguments.address ());
  free (callee);
  call->flags = purity_of (statement);
  if (gives_name)
    names[SSA_NAME_VERSION (result)] = single (call);
  return call;
}

/* Make CALL, which ends its block, unwind as TO_PAD does.  */

void
native_converter::unwind_from (wo_value *call, edge to_pad)
{
  wo_block *from = at.block;
  if (!pads.get (to_pad->dest))
    {
      wo_block *block
          = wo_new_block (graph, flow.blocks[to_pad->dest->index]->prev);
      block->frequency = flow.frequency_of (to_pad->dest);
      at = wo_builder_at_end (block);
      note_source (to_pad->dest);
      wo_build (&at, WO_LANDING, WO_I64, nullptr, nullptr, nullptr);
      pads.put (to_pad->dest,
                { block, flow.pass_through (block, to_pad), nullptr });
    }
  const landing &site = *pads.get (to_pad->dest);
  wo_block *next = wo_new_block (graph, from);
  call->opcode = WO_INVOKE;
  call->flags = 0;
  graph->caught_tags = 1 << WO_TAG_EXCEPTION;
  wo_add_edge (from, next, 1);
  flow.edges.safe_push (
      { to_pad, wo_add_edge (from, site.block, 0), site.pad_phis });
  start_block (next);
  at.location = call->location;
  note_source (to_pad->src);
}

void
native_converter::leave_function (wo_value *result)
{
  wo_type type = graph->signature->result;
  if (!result && type != WO_VOID)
    result = wo_undef (graph, type);
  wo_build (&at, WO_RETURN, WO_VOID, result, nullptr, nullptr);
}

void
native_converter::read_kept (gimple *statement)
{
  wo_value *call = keep (statement);
  basic_block source = gimple_bb (statement);
  if (is_a<gcond *> (statement))
    {
      op (WO_BRANCH, call);
      edge if_true, if_false;
      extract_true_false_edges_from_block (source, &if_true, &if_false);
      flow.follow (if_true);
      flow.follow (if_false);
    }
  else if (is_a<greturn *> (statement))
    leave_function (nullptr);
  else if (statement == last_stmt (source))
    for (edge way : source->succs)
      if (way->flags & EDGE_EH)
        unwind_from (call, way);
}

/* While STATEMENT is converted, the carried names in it stand for words.  */

void
native_converter::read_plain (gimple *statement)
{
  auto_vec<std::pair<tree, parts>, 4> borrowed;
  for_each_operand (statement, [&] (tree &name) {
    if (DECL_P (name) || value_of (name)->type != CARRIED)
      return;
    parts &value = names[SSA_NAME_VERSION (name)];
    borrowed.safe_push ({ name, value });
    value
        = single (copy_like (name, scalar_type (TREE_TYPE (name)), value[0]));
  });

  if (greturn *exit = dyn_cast<greturn *> (statement))
    leave_function (gimple_return_retval (exit)
                        ? scalar (gimple_return_retval (exit))
                        : nullptr);
  else
    convert_statement (statement);

  for (const auto &loan : borrowed)
    names[SSA_NAME_VERSION (loan.first)] = loan.second;
  tree result = gimple_get_lhs (statement);
  if (result && TREE_CODE (result) == SSA_NAME)
    assign (result,
            single (copy_like (result, type_for (result), value_of (result))));
}

void
native_converter::start_origin (gimple *statement, basic_block block)
{
  at.location = trip.origins.length ();
  trip.origins.safe_push (
      { statement, block,
        statement ? gimple_location (statement) : UNKNOWN_LOCATION });
}

/* The current block runs as often as SOURCE.  */

void
native_converter::note_source (basic_block source)
{
  trip.sources.safe_grow_cleared (graph->block_id_limit);
  trip.sources[at.block->id] = { source, at.block->frequency };
}

void
native_converter::read_block (basic_block source)
{
  start_block (flow.blocks[source->index]);
  note_source (source);
  trip.ranges[source->index].first = trip.origins.length ();
  for (gimple_stmt_iterator it = gsi_start_nondebug_after_labels_bb (source);
       !gsi_end_p (it); gsi_next_nondebug (&it))
    {
      gimple *statement = gsi_stmt (it);
      if (gimple_code (statement) == GIMPLE_PREDICT)
        continue;
      start_origin (statement, source);
      tree result = gimple_get_lhs (statement);
      if (gimple_clobber_p (statement) && TREE_CODE (result) != SSA_NAME)
        {
          if (ends_storage (gimple_assign_rhs1 (statement)) && VAR_P (result)
              && variable_address (result)->opcode == WO_SLOT)
            op (WO_SLOT_END, variable_address (result));
        }
      else if (has_opcodes (statement))
        read_plain (statement);
      else
        read_kept (statement);
    }

  if (!at.block->last || !wo_has (at.block->last, WO_ENDS_BLOCK))
    {
      start_origin (nullptr, source);
      edge onward = find_fallthru_edge (source->succs);
      wo_build (&at, onward ? WO_JUMP : WO_UNREACHABLE, WO_VOID, nullptr,
                nullptr, nullptr);
      if (onward)
        flow.follow (onward)->probability = 1;
    }
  trip.ranges[source->index].last = at.location;
}

void
native_converter::read_phi_operands ()
{
  for (const control_flow::edge_pair &pair : flow.edges)
    {
      at = wo_builder_before (pair.target->from->last);
      const parts *stand_in = pair.stand_ins;
      for (gphi_iterator it = gsi_start_nonvirtual_phis (pair.source->dest);
           !gsi_end_p (it); gsi_next_nonvirtual_phi (&it))
        {
          tree result = gimple_phi_result (it.phi ());
          tree operand = PHI_ARG_DEF_FROM_EDGE (it.phi (), pair.source);
          wo_value *phi = stand_in ? (*stand_in++)[0] : value_of (result);
          phi->location = value_of (result)->location;
          wo_set_operand (
              phi, pair.target->predecessor_index,
              phi->type == CARRIED && TREE_CODE (operand) != SSA_NAME
                  ? carried_constant (operand)
                  : copy_like (result, phi->type, value_of (operand)));
        }
      trip.edges.put (pair.target, { pair.source, pair.target->probability });
    }
}

/* The graph's parameters are the words that come in as SSA names.  */

void
native_converter::read_entry ()
{
  signature_draft draft;
  tree result = DECL_RESULT (fun->decl);
  if (is_word_type (TREE_TYPE (result)) && !DECL_BY_REFERENCE (result))
    draft.result = scalar_type (TREE_TYPE (result));
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
  if (tree decl
      = SSA_NAME_IS_DEFAULT_DEF (name) ? SSA_NAME_VAR (name) : NULL_TREE)
    if (!VAR_P (decl) && !is_carried (name))
      {
        trip.parameters.safe_push (name);
        draft.params.safe_push (
            { WO_ROLE_VALUE, type_for (name), 0, 0, WO_VOID });
      }

  wo_symbol *symbol = wo_intern_symbol (
      owner.module, IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (fun->decl)),
      WO_SYMBOL_FUNCTION);
  symbol->signature = draft.intern (owner.module);
  start_graph (symbol);
  graph->float_environment = true;
  for (unsigned i = 0; i < trip.parameters.length (); i++)
    assign (trip.parameters[i], single (wo_param (graph, i)));

  basic_block entry = ENTRY_BLOCK_PTR_FOR_FN (fun);
  trip.origins.safe_push ({ nullptr, nullptr, UNKNOWN_LOCATION });
  start_origin (nullptr, entry);
  trip.origins.last ().where = where;
  trip.ranges[entry->index] = { at.location, at.location };
  graph->location = at.location;
  note_source (entry);
}

void
native_converter::list_address_sums ()
{
  WO_FOR_BLOCKS (block, graph)
    WO_FOR_INSTRUCTIONS (value, block)
      for (unsigned i = 0; i < value->operand_count; i++)
        if (wo_operand (value, i)->opcode == WO_SLOT
            && (value->opcode == WO_ADD || value->opcode == WO_SUB
                || value->opcode == WO_SELECT))
          trip.address_sums.safe_push (
              { value,
                *trip.variables.get (wo_operand (value, i)->address.slot) });
}

void
native_converter::read ()
{
  trip.ranges.safe_grow_cleared (last_basic_block_for_fn (fun));
  read_entry ();

  /* The order of the blocks is that of the code, unless GCC chooses again.  */
  basic_block source;
  FOR_EACH_BB_FN (source, fun)
    {
      wo_block *block = flow.blocks[source->index]
          = wo_new_block (graph, nullptr);
      block->frequency = flow.frequency_of (source);
      for (gphi_iterator it = gsi_start_nonvirtual_phis (source);
           !gsi_end_p (it); gsi_next_nonvirtual_phi (&it))
        {
          tree result = gimple_phi_result (it.phi ());
          wo_value *phi = wo_new_phi (block, type_for (result));
          phi->location = trip.origins.length ();
          trip.origins.safe_push ({ it.phi (), source, UNKNOWN_LOCATION });
          assign (result, single (phi));
        }
    }
  wo_build (&at, WO_JUMP, WO_VOID, nullptr, nullptr, nullptr);
  flow.follow (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));

  auto_vec<int> order;
  order.safe_grow (n_basic_blocks_for_fn (fun));
  order.truncate (pre_and_rev_post_order_compute_fn (fun, nullptr,
                                                     order.address (), false));
  for (int index : order)
    read_block (BASIC_BLOCK_FOR_FN (fun, index));
  read_phi_operands ();
  list_address_sums ();

  for (const parts &value : names)
    trip.values.safe_push (value.count ? value[0] : nullptr);
  trip.heads.safe_splice (flow.blocks);
  std::swap (trip.graph, graph);
}

const round_trip *current;

wo_source_position
original_position (wo_location location)
{
  return source_position (round_trip::source_of (location));
}

} // namespace

round_trip::round_trip (function *fun) : fun (fun), symbols (false, WO_I64)
{
  current = this;
  symbols.module->expand_location = original_position;
  delete_unreachable_blocks ();
  native_converter (*this).read ();
}

round_trip::~round_trip ()
{
  wo_free_function (graph);
  wo_free_module (symbols.module);
  current = nullptr;
}

location_t
round_trip::source_of (wo_location location)
{
  return current->origins[location].where;
}

} // namespace wasmopt
