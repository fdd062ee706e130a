/* The way back, from the graph to GIMPLE in SSA form, of which GCC's back end
   makes machine code.  Pointers are i64.  */

#ifndef WO_WRITER_H
#define WO_WRITER_H

#include "gimple-bridge/bridge.h"

namespace wasmopt
{

/* The type that holds a value of the graph.  Integers are unsigned, so that
   they wrap, and a v128 is two long longs.  */
tree tree_type (wo_type type);
tree function_type_of (const wo_signature *signature);

/* Give DECL, a new function of GRAPH's type, its parameters and GRAPH as its
   body, and hand it to GCC to optimise.  DECL_OF gives the function or
   variable that a symbol names.  A landing is a cleanup that never resumes,
   and gives no exception.  PLACE_OF, unless null, gives GCC's location for one
   of GRAPH's.  Call this before GCC analyses the unit.  */
void write_fresh_body (wo_function *graph, tree decl,
                       tree (*decl_of) (wo_symbol *),
                       location_t (*place_of) (wo_location));

/* Add to SEQUENCE what computes VALUE, whose opcode is a vector's, from
   OPERANDS.  A scalar result may have any sign (simd.cc).  */
tree write_simd (gimple_seq *sequence, const wo_value *value,
                 const tree *operands);

/* Writes one graph as new blocks of cfun.  A subclass says what the graph's
   leaves, calls and accesses to memory stand for.  */
class writer
{
public:
  explicit writer (wo_function *graph);
  virtual ~writer () = default;

protected:
  wo_function *const graph;
  basic_block here = nullptr; /* Statements go at its end.  */
  location_t where = UNKNOWN_LOCATION;
  auto_vec<tree> values;              /* By value id.  */
  auto_vec<basic_block> first_blocks; /* By block id.  */

  /* Write the body after all of cfun's blocks, and return its first block,
     which nothing leads to yet.  */
  basic_block write_body ();

  /* The parameter, or the address of the symbol or slot, that LEAF is.  */
  virtual tree leaf_operand (wo_value *leaf) = 0;
  /* The memory that ACCESS touches, as TYPE.  */
  virtual tree reference (wo_value *access, tree type) = 0;
  /* Return the result, if there is one.  */
  virtual tree write_call (wo_value *call) = 0;
  virtual tree slot_variable (wo_slot *slot) = 0;
  virtual eh_landing_pad pad_for (wo_value *landing) = 0;

  virtual tree operand (wo_value *value);
  virtual tree phi_result (wo_value *phi);
  virtual tree phi_argument (wo_value *value, tree result);
  virtual void start_block (wo_block *);
  virtual void write_instruction (wo_value *value);
  virtual void write_return (wo_value *value);
  virtual void describe_edge (wo_edge *, edge);
  virtual tree signed_remainder (tree a, tree b);

  /* control.cc */
  void add (gimple *statement);
  basic_block new_block (basic_block after);
  edge leave (wo_edge *source, int flags);
  void add_return (greturn *statement);
  void add_unreachable ();

  /* values.cc */
  tree emit (tree_code code, tree type, tree a, tree b = NULL_TREE,
             tree c = NULL_TREE);
  tree copy (tree value);
  tree convert (tree type, tree value);
  tree operand_as (tree type, wo_value *value);
  tree call_builtin (built_in_function function,
                     std::initializer_list<tree> arguments);

  /* memory.cc */
  static tree address_in (tree object, int64_t offset);
  static tree memory_at (tree type, tree pointer, int64_t offset,
                         tree alias_type);
  static tree aliases_anything ();

private:
  gimple_seq *on_edge = nullptr; /* If set, statements go here instead.  */
  struct written_edge
  {
    wo_edge *source;
    edge target;
  };
  auto_vec<written_edge> edges;
  auto_vec<eh_landing_pad> pads; /* By block id.  */

  /* control.cc */
  eh_landing_pad pad_of (wo_block *block);
  void write_branch (wo_value *branch);
  void write_switch (wo_value *dispatch);
  void write_invoke (wo_value *invoke);
  void fill_phis (const written_edge &way);

  /* values.cc */
  struct comparison
  {
    tree_code code;
    tree left, right;
  };
  comparison compare (wo_value *value);
  comparison test_of (wo_value *condition, wo_value *user);
  template <typename Usual, typename Rare>
  tree unless_rare (comparison is_rare, Usual usual, Rare rare);
  tree constant (wo_value *value);
  tree write_select (wo_value *value);
  tree write_shift (wo_value *value, tree_code code);
  tree count_bits (wo_value *value);
  tree float_function (wo_value *value);
  tree float_extreme (wo_value *value);
  tree saturate (wo_value *value);
  tree conceal (tree number);
  tree write_conversion (wo_value *value);
  tree write_vector (wo_value *value);
  tree compute (wo_value *value);

  /* memory.cc */
  tree accessed (wo_value *access, wo_type type);
  tree write_atomic (wo_value *access);
  tree write_memory (wo_value *value);
};

} // namespace wasmopt

#endif
