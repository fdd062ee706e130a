/* Where each slot lies in the frame.  */

#ifndef WO_FRAME_LAYOUT_H
#define WO_FRAME_LAYOUT_H

#include "graph/graph.h"

struct wo_frame_layout
{
  uint64_t size;
  uint32_t align;
  uint64_t *offsets; /* By slot id.  The caller frees it.  */
};

/* Slots that nothing uses take no room, and those that never live at the same
   time share it.  */
struct wo_frame_layout wo_lay_out_frame (struct wo_function *function);

#endif
