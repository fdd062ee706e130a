/* Adding instructions and blocks to the graph.  */

#include "gimple-bridge/read/emitter.h"

namespace wasmopt
{

/* The graph has 31 bits for WHERE.  A newer GCC needs more inside a macro, and
   far into a large file.  */

wo_location
graph_location (location_t where)
{
  where = LOCATION_LOCUS (where);
  if (where > INT32_MAX)
    where = LOCATION_LOCUS (expansion_point_location (where));
  return where > INT32_MAX ? UNKNOWN_LOCATION : where;
}

emitter::~emitter ()
{
  if (graph)
    wo_free_function (graph);
}

void
emitter::start_graph (wo_symbol *symbol)
{
  graph = wo_new_function (owner.module, symbol, symbol->signature);
  graph->location = graph_location (where);
  graph->optimize = optimize_debug ? 1 : MIN (global_options.x_optimize, 3);
  graph->optimize_size = global_options.x_optimize_size;
  at = wo_builder_at_end (wo_new_block (graph, nullptr));
  at.location = graph->location;
}

wo_value *
emitter::integer (wo_type type, int64_t number)
{
  return wo_const (graph, type, number);
}

wo_value *
emitter::integer (wo_type type, const wide_int &number)
{
  return wo_const_bits (graph, type, number.elt (0), number.elt (1));
}

wo_value *
emitter::op (wo_opcode opcode, wo_value *a)
{
  return wo_build_unary (&at, opcode, a);
}

wo_value *
emitter::op (wo_opcode opcode, wo_value *a, wo_value *b)
{
  return wo_build_binary (&at, opcode, a, b);
}

wo_value *
emitter::op_with (wo_opcode opcode, wo_value *a, int64_t number)
{
  return wo_build_immediate (&at, opcode, a, number);
}

wo_value *
emitter::cast (wo_opcode opcode, wo_type type, wo_value *a)
{
  return wo_build (&at, opcode, type, a, nullptr, nullptr);
}

wo_value *
emitter::resize (wo_value *a, wo_type type, bool is_signed)
{
  return wo_build_resize (&at, a, type, is_signed);
}

wo_value *
emitter::choose (wo_value *condition, wo_value *a, wo_value *b)
{
  return wo_build_select (&at, condition, a, b);
}

wo_value *
emitter::library (const char *name, wo_type result,
                  std::initializer_list<wo_value *> arguments)
{
  return wo_build_library_call (&at, name, result, arguments.size (),
                                arguments.begin ());
}

void
emitter::barrier ()
{
  wo_build (&at, WO_BARRIER, WO_VOID, nullptr, nullptr, nullptr);
}

/* A word of the frame, which optimisation turns into values.  */

wo_value *
emitter::read_cell (wo_value *&cell)
{
  if (!cell)
    cell = wo_build_temporary (&at, 4, 4);
  return wo_build_load (&at, WO_I32, cell, 4, 4);
}

void
emitter::write_cell (wo_value *&cell, wo_value *value)
{
  if (!cell)
    cell = wo_build_temporary (&at, 4, 4);
  wo_build_store (&at, cell, value, 4, 4);
}

parts
emitter::new_parts (unsigned count)
{
  return { static_cast<wo_value **> (
               wo_allocate (graph, count * sizeof (wo_value *))),
           count };
}

parts
emitter::single (wo_value *value)
{
  parts result = new_parts (1);
  result[0] = value;
  return result;
}

/* A value of TYPE that is zero, or else undefined.  */

parts
emitter::filled (tree type, bool zero)
{
  shape each = shape_of (type);
  parts result = new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    result[i] = zero ? integer (each.type, 0) : wo_undef (graph, each.type);
  return result;
}

void
emitter::start_block (wo_block *block)
{
  at.block = block;
  at.before = nullptr;
}

/* Go on in a block that runs if CONDITION holds, as it mostly does.  Return
   the block after it, to rejoin.  */

wo_block *
emitter::only_if (wo_value *condition)
{
  wo_block *next = wo_new_block (graph, at.block);
  wo_block *guarded = wo_new_block (graph, at.block);
  wo_build_branch (&at, condition, guarded, next, 0.9f);
  start_block (guarded);
  return next;
}

void
emitter::rejoin (wo_block *next)
{
  wo_build_jump (&at, next);
  start_block (next);
}

/* If CONDITION holds, call HANDLER, which does not return.  */

void
emitter::trap_if (wo_value *condition, const char *handler)
{
  wo_block *go_on = wo_new_block (graph, at.block);
  wo_block *fail = wo_new_block (graph, nullptr);
  fail->frequency = 0;
  wo_build_branch (&at, condition, fail, go_on, 0);
  start_block (fail);
  /* A handler of SIGABRT may jump back.  */
  catch_jumps_from (library (handler, WO_VOID, {}));
  wo_build (&at, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);
  start_block (go_on);
}

static int
compare_cases (const void *first, const void *second)
{
  uint64_t a = static_cast<const wo_case *> (first)->low;
  uint64_t b = static_cast<const wo_case *> (second)->low;
  return (a > b) - (a < b);
}

void
emitter::set_cases (wo_value *dispatch, vec<wo_case> &cases)
{
  cases.qsort (compare_cases);
  dispatch->cases.count = cases.length ();
  dispatch->cases.items = static_cast<wo_case *> (
      wo_allocate (graph, cases.length () * sizeof (wo_case)));
  for (unsigned i = 0; i < cases.length (); i++)
    dispatch->cases.items[i] = cases[i];
}

} // namespace wasmopt
