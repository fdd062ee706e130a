/* Taking a function that is compiled for the host from GIMPLE to the graph and
   back.

   The graph has opcodes for arithmetic on words, for loads and stores of them,
   and for control.  Any other statement is *kept*: it is a call in the graph,
   whose first argument names the statement and whose others are the values and
   the slots that it uses, and it is written back with those in place.  A value
   of another type is *carried*: only phis and kept statements touch it.  */

#ifndef WO_ROUND_TRIP_H
#define WO_ROUND_TRIP_H

#include "gimple-bridge/bridge.h"

namespace wasmopt
{

/* The type of a carried value.  Its constants are places in a list.  */
const wo_type CARRIED = WO_V128;

/* What GIMPLE an instruction came from.  Its location is its origin's number,
   which passes hand on to whatever takes its place.  */
struct origin
{
  gimple *statement; /* Null at the end of a block.  */
  basic_block block;
  location_t where;
};

/* What the graph's parts stand for.  GCC must not collect garbage while one of
   these exists.  */
class round_trip
{
public:
  /* Make the graph of FUN, for which why_not_expressible gives null.  */
  explicit round_trip (function *fun);
  ~round_trip ();
  round_trip (const round_trip &) = delete;
  round_trip &operator= (const round_trip &) = delete;

  /* Make the graph, as it now is, the function's body.  */
  void write_back ();

  /* The place in the source of LOCATION, in the graph that now exists.  */
  static location_t source_of (wo_location location);

  struct block_source
  {
    basic_block block;
    float frequency;
  };
  struct edge_source
  {
    edge way;
    float probability;
  };
  /* A block's origins have consecutive numbers.  */
  struct origin_range
  {
    wo_location first, last;
  };

  function *const fun;
  unit symbols;
  wo_function *graph = nullptr;
  auto_vec<origin> origins;
  auto_vec<origin_range> ranges;  /* By basic block index.  */
  auto_vec<wo_block *> heads;     /* Likewise.  */
  auto_vec<block_source> sources; /* By block id.  */
  hash_map<wo_edge *, edge_source> edges;
  auto_vec<wo_value *> values; /* By SSA version.  */
  auto_vec<tree> parameters, constants;
  hash_map<wo_symbol *, tree> objects;
  hash_map<wo_slot *, tree> variables;
  /* The instructions that first computed on a variable's address.  */
  auto_vec<std::pair<wo_value *, tree>> address_sums;
};

/* The callee of a kept copy, whose arguments are the version of the SSA name
   that its result is to be like, and a value.  */
extern const char COPY_NAME[];

/* What the graph can express (limits.cc).  */

/* Null, or why FUN must stay with GCC, and WHERE that is.  */
const char *why_not_expressible (function *fun, location_t &where);
bool is_word_type (tree type);
/* Whether the SSA name or constant OPERAND is carried.  */
bool is_carried (tree operand);
/* Whether the graph can compute, load or store OPERAND.  */
bool is_plain_operand (tree operand);
bool has_opcodes (gimple *statement);

/* Call VISIT on each SSA name in STATEMENT that it does not define, and on
   each local variable, always in the same order.  */
void visit_operands (gimple *statement, void (*visit) (tree *, void *),
                     void *data);

template <typename Visit>
void
for_each_operand (gimple *statement, Visit visit)
{
  visit_operands (
      statement,
      [] (tree *operand, void *data) {
        (*static_cast<Visit *> (data)) (*operand);
      },
      &visit);
}

} // namespace wasmopt

#endif
