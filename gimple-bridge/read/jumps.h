/* The places in a function that longjmp and its kin can reach.  */

#ifndef WO_READ_JUMPS_H
#define WO_READ_JUMPS_H

#include "gimple-bridge/read/flow.h"

namespace wasmopt
{

bool is_setjmp (gimple *statement);
wo_value *build_throw (emitter &out, wo_tag tag, wo_value *payload);
void leave_by (emitter &out, wo_value *call);

class long_jumps
{
public:
  long_jumps (operand_reader &body, control_flow &flow)
      : body (body), flow (flow)
  {
  }

  void prepare_for_jumps ();
  wo_value *frame_identity ();
  void remember_stack (basic_block target);
  bool convert_setjmp (gcall *call);
  void convert_dispatcher (basic_block source);
  void pass_jump_on (wo_value *payload);
  void dispatch_stray_jumps ();

  bool has_setjmp = false;
  /* A cell, in which a landing leaves the jump for a dispatcher.  */
  wo_value *jump_payload = nullptr;

private:
  struct jump_target
  {
    unsigned label;
    wo_value *stack; /* A cell.  */
  };
  /* A call of setjmp: the block that it has in GIMPLE, and the one that it
     begins in the graph.  */
  struct setjmp_site
  {
    basic_block source;
    wo_block *block;
  };
  struct jump_switch;

  jump_target &target_in (basic_block block);
  unsigned setjmp_label (basic_block block);
  jump_switch begin_dispatch ();
  unsigned start_case (const jump_switch &dispatch);

  operand_reader &body;
  control_flow &flow;
  hash_map<basic_block, jump_target> jump_targets;
  auto_vec<setjmp_site> setjmp_sites;
  /* Where a jump goes that GIMPLE has no edge for; null until one may.  */
  wo_block *stray_jumps = nullptr;
  wo_value *identity = nullptr;
  wo_value *jump_value = nullptr; /* A cell.  */
};

} // namespace wasmopt

#endif
