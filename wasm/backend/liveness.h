/* Where the values that need a local are alive.  */

#ifndef WO_LIVENESS_H
#define WO_LIVENESS_H

#include "graph/ranges.h"
#include "wasm/backend/code.h"

/* The nodes' instructions are numbered in one run.  A node's phis are set at
   its start, and its instruction I is at the start plus 1 plus I.  A value's
   range begins where it is set and stops short of where it is last read.  */
struct wo_liveness
{
  unsigned *node_start; /* By node, and then the end of the last.  */
  struct wo_lifetime
  {
    unsigned id;
    enum wo_type type; /* Never bool.  */
    struct wo_range *ranges;
    unsigned range_count;
    unsigned set_at;
    unsigned mentions; /* By instructions.  */
  } * lifetimes;
  unsigned count;
  unsigned *lifetime_of; /* By value id; WO_NO_NODE if it needs no local.  */

  /* What each edge gives each phi that has a lifetime.  */
  struct wo_phi_input
  {
    unsigned phi;    /* Its lifetime.  */
    unsigned source; /* The operand's id.  */
    unsigned node;   /* Where the edge starts.  */
    float weight;    /* What a copy there would cost.  */
  } * inputs;
  unsigned input_count;
};

/* The parameters come first, in order.  All is allocated with the graph.  */
struct wo_liveness wo_find_liveness (struct wasm_function *function);

#endif
