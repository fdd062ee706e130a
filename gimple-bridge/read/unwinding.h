/* The blocks where exceptions and jumps land.  */

#ifndef WO_READ_UNWINDING_H
#define WO_READ_UNWINDING_H

#include "gimple-bridge/read/handler-table.h"
#include "gimple-bridge/read/jumps.h"

namespace wasmopt
{

struct landing
{
  wo_block *block;
  const parts *pad_phis, *dispatcher_phis;
};

class landing_pads
{
public:
  landing_pads (operand_reader &body, control_flow &flow, long_jumps &jumps)
      : body (body), flow (flow), jumps (jumps)
  {
  }

  /* What GCC keeps for each of its exception regions, in words of the frame.
   */
  struct region_cells
  {
    wo_value *exception, *filter;
  };

  void find_caught_tags ();
  region_cells &cells_of (unsigned region);
  void add_landing (wo_value *call, int pad, edge to_pad, edge to_dispatcher);
  void add_unwind_edge (gcall *statement, wo_value *value);
  void finish_handler_table ();

private:
  void land_exception (landing &site, wo_value *exception, int pad, edge way);
  landing make_landing (int pad, edge to_pad, edge to_dispatcher);

  operand_reader &body;
  control_flow &flow;
  long_jumps &jumps;
  auto_vec<region_cells> regions;
  hash_map<int_hash<int64_t, 0, -1>, landing> landings;
  handler_table handlers;
};

} // namespace wasmopt

#endif
