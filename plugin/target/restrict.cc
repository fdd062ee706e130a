/* Keeping an inlined function's restrict to one run of its call.

   GCC gives the accesses of each inlined call a clique, and a new one when it
   copies them.  Those in the call's own loops are exempt, since their rounds
   all belong to one run.  But GCC also exempts them when it unrolls a loop
   around the call, and then trusts the promise from one run to the next.  */

#include "plugin/plugin.h"

namespace wasmopt
{

static basic_block (*copy_as_usual) (basic_block, copy_bb_data *);

static basic_block
copy_block (basic_block block, copy_bb_data *copying)
{
  class loop *own = copying && current_loops ? block->loop_father : nullptr;
  class loop *copy = own && own->owned_clique > 1 && loop_depth (own) > 1
                         ? get_loop_copy (own)
                         : nullptr;
  /* A loop that is unrolled or peeled is copied into itself or its parent.  */
  if (!copy || copy == own || flow_loop_nested_p (copy, own))
    return copy_as_usual (block, copying);

  unsigned short clique = own->owned_clique;
  own->owned_clique = 0;
  basic_block result = copy_as_usual (block, copying);
  own->owned_clique = clique;
  if (copying->dependence_map)
    if (unsigned short *renamed = copying->dependence_map->get (clique))
      copy->owned_clique = *renamed;
  return result;
}

void
install_restrict ()
{
  copy_as_usual = gimple_cfg_hooks.duplicate_block;
  gimple_cfg_hooks.duplicate_block = copy_block;
}

} // namespace wasmopt
