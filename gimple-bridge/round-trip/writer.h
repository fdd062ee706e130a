/* The second half of a round trip: the graph as the function's new body.  */

#ifndef WO_NATIVE_WRITER_H
#define WO_NATIVE_WRITER_H

#include "gimple-bridge/round-trip/round-trip.h"
#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

class native_writer : writer
{
public:
  explicit native_writer (round_trip &trip) : writer (trip.graph), trip (trip)
  {
  }
  void replace_body ();

private:
  round_trip &trip;
  /* A kept condition or return, for the terminator that follows it.  */
  gimple *pending = nullptr;
  /* Variables that are used where their names do not appear.  */
  hash_set<tree> hidden_variables;
  /* The names of kept statements, which stay even if nothing uses them.  */
  auto_bitmap kept_names;

  /* write.cc */
  tree leaf_operand (wo_value *leaf) final;
  tree write_call (wo_value *call) final;
  tree slot_variable (wo_slot *slot) final;
  eh_landing_pad pad_for (wo_value *landing) final;
  tree operand (wo_value *value) final;
  tree phi_result (wo_value *phi) final;
  tree phi_argument (wo_value *value, tree result) final;
  void start_block (wo_block *block) final;
  void write_instruction (wo_value *value) final;
  void write_return (wo_value *value) final;
  void describe_edge (wo_edge *source, edge target) final;
  tree signed_remainder (tree a, tree b) final;
  tree object_of (wo_value *leaf);
  basic_block head_of (wo_block *block);
  tree carried_type (wo_value *phi);
  tree coerce (tree type, wo_value *value);
  tree stand_in (tree name, wo_value *value);
  void remove_old_body (basic_block entry);
  void find_shared_sums ();
  void tidy ();

  /* addresses.cc */
  struct address;
  tree reference (wo_value *access, tree type) final;
  bool is_addressing (const wo_value *value) const;
  void gather (address &sum, wo_value *value, unsigned depth);
  tree add_up (const address &sum, unsigned count);

  /* notes.cc */
  wo_block *current = nullptr;
  wo_location noted = 0; /* The last origin whose notes are written.  */
  auto_vec<wo_location> noted_at_end; /* By block id.  */
  void move_labels (basic_block source);
  void enter_notes (wo_block *block, basic_block first);
  void advance_notes (wo_value *value);
  void write_notes (wo_location number);
  void pass_to (basic_block target, bool branches);
  void forget_between (basic_block from, basic_block to);
  tree debug_value (tree expression, unsigned depth);
  tree debug_name (tree name, unsigned depth);
};

} // namespace wasmopt

#endif
