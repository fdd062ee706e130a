/* The graph's blocks, edges and phis for those of GIMPLE.  */

#ifndef WO_READ_FLOW_H
#define WO_READ_FLOW_H

#include "gimple-bridge/read/operands.h"

namespace wasmopt
{

class control_flow
{
public:
  explicit control_flow (operand_reader &body);

  float frequency_of (basic_block block) const;
  void make_block (basic_block source);
  wo_edge *follow (edge source);
  parts *pass_through (wo_block *landing, edge source);
  void fill_phis_after (basic_block source, unsigned first);
  void fill_remaining_phis ();

  struct edge_pair
  {
    edge source;
    wo_edge *target;
    /* For an unwind edge, the phis that stand for those at its end.  */
    const parts *stand_ins;
  };
  auto_vec<wo_block *> blocks; /* By basic block index.  */
  auto_vec<edge_pair> edges;   /* Those whose phis lack their operands.  */

private:
  void fill_phis (const edge_pair &pair);

  operand_reader &body;
};

} // namespace wasmopt

#endif
