/* What the parts of the thread-jumps pass share.  */

#ifndef WO_THREADER_H
#define WO_THREADER_H

#include "graph/clone.h"
#include "passes/passes.h"
#include "passes/path-facts.h"

/* A path that is to have copies of its blocks.  It records a truth about runs,
   so it holds whatever else is threaded, as long as its edges are there.  */
struct wo_thread
{
  struct wo_path path;
  /* Where each edge led when it was planned.  */
  struct wo_block *blocks[WO_PATH_LIMIT];
  /* The edge by which the path must go on.  If it is null, the last copy keeps
     its branch, which has become simpler.  */
  struct wo_edge *exit;
  /* If the branch is on a xor: which operand is known, or -1; and as what.  */
  int known_operand;
  bool known_truth;
  unsigned cost;
  bool crosses_header;
  const char *kind;
};

/* Whether threads A and B differ only in their first edge.  */
static inline bool
wo_share_copies (const struct wo_thread *a, const struct wo_thread *b)
{
  return a->exit && a->exit == b->exit && a->path.length == b->path.length
         && a->path.length
         && !memcmp (a->path.edges, b->path.edges,
                     (a->path.length - 1) * sizeof (struct wo_edge *));
}

struct wo_refusal
{
  wo_location location;
  const char *reason;
};

struct wo_threader
{
  struct wo_function *function;
  const struct wo_options *options;
  struct wo_cloner cloner;
  /* How many more instructions may be copied, and how many more edges may be
     followed to mend SSA form and to look for irreducible loops.  */
  long growth_left, work_left;

  /* The present round's plans.  */
  WO_VEC (struct wo_thread) threads;
  WO_VEC (struct wo_value *) selects;
  WO_VEC (struct wo_refusal) refusals;
};

/* thread-search.c: plan what can be done about BLOCK's branch or switch.
   Needs loops.  */
void wo_search_threads (struct wo_threader *threader, struct wo_block *block);
/* Whether BLOCK could be copied for a thread, but for one instruction.  */
bool wo_is_nearly_cheap (const struct wo_threader *threader,
                         const struct wo_block *block);
void wo_refuse_thread (struct wo_threader *threader,
                       const struct wo_thread *thread, const char *reason);

/* thread-loops.c: whether the CFG would be reducible with the COUNT THREADS
   taken.  */
bool wo_stays_reducible (struct wo_threader *threader,
                         const struct wo_thread *threads, unsigned count);

/* thread-loads.c: make a phi of each load that decides a branch and is known
   on some edge.  Needs MemorySSA.  */
bool wo_expose_deciding_loads (struct wo_threader *threader);

#endif
