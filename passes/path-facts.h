/* What is known about values along one path through the CFG.  */

#ifndef WO_PATH_FACTS_H
#define WO_PATH_FACTS_H

#include "graph/known-bits.h"

#define WO_PATH_LIMIT 6
#define WO_FACT_LIMIT 24

/* The way to LAST, given backwards: EDGES[0] enters it.  No block is on it
   twice.  */
struct wo_path
{
  struct wo_block *last;
  struct wo_edge *edges[WO_PATH_LIMIT];
  unsigned length;
};

/* One run of an instruction.  In a loop, the path may run it again after the
   run that it started with.  STEP counts the edges taken before this run, and
   is 0 for all that ran before the first.  */
struct wo_term
{
  struct wo_value *value;
  unsigned step;
};

/* That LEFT and RIGHT stand in one of RELATIONS; or, if EDGE is not null, that
   a switch on LEFT took it.  */
struct wo_fact
{
  struct wo_term left, right;
  unsigned relations;
  const struct wo_edge *edge;
};

struct wo_path_facts
{
  const struct wo_path *path;
  struct wo_fact items[WO_FACT_LIMIT];
  unsigned count, steps_left;
  /* The first select whose condition a question found unknown.  */
  struct wo_term open_select;
};

/* Collect what the branches on PATH, and those that dominate its start, show.
   Needs dominators.  */
void wo_gather_facts (struct wo_path_facts *facts, const struct wo_path *path);
void wo_assume_select (struct wo_path_facts *facts, struct wo_term select,
                       bool holds);

/* CONDITION's value at the path's end: 1, 0, or -1 if it is not known.  */
int wo_truth_on_path (struct wo_path_facts *facts, struct wo_value *condition);
/* The edge by which the path's last block must be left, or null.  */
struct wo_edge *wo_exit_on_path (struct wo_path_facts *facts);

#endif
