/* Each edit that MemorySSA and the dominators follow: once where a phi must
   come or go, and once where none may.  */

#include "graph/clone.h"
#include "graph/verify.h"
#include "testsuite/graph/unit.h"

/* A diamond with a write on its left, then one with none, then a cycle with
   two entries and a write.  */
static const char graph[] = "function @f (i32, bool) -> i32 {\n"
                            "entry:\n"
                            "  %first: i32 = call @g ()\n"
                            "  %second: i32 = call @g ()\n"
                            "  branch arg1 -> left, right\n"
                            "left:\n"
                            "  %write: i32 = call @g ()\n"
                            "  jump -> join\n"
                            "right:\n"
                            "  jump -> join\n"
                            "join:\n"
                            "  %read: i32 = load arg0\n"
                            "  branch arg1 -> quiet, calm\n"
                            "quiet:\n"
                            "  jump -> calm\n"
                            "calm:\n"
                            "  %later: i32 = load arg0\n"
                            "  branch arg1 -> ping, pong\n"
                            "ping:\n"
                            "  %round: i32 = call @g ()\n"
                            "  jump -> pong\n"
                            "pong:\n"
                            "  branch arg1 -> ping, done\n"
                            "done:\n"
                            "  return 0\n"
                            "}\n";

static struct wo_function *function;
/* An access that no edit touches, and that must not be made anew.  */
static const struct wo_access *bystander;

static void
start (void)
{
  function = parse_function (graph);
  wo_compute_memory_ssa (function);
  wo_watch_dominators (function);
  bystander = wo_access_of (function->memory_ssa, named_block ("done")->last);
}

/* The names of the blocks with memory phis.  */

static char *
list_phis (void)
{
  char *text;
  size_t size;
  FILE *out = open_memstream (&text, &size);
  WO_FOR_BLOCKS (block, function)
    if (function->memory_ssa->blocks.items[block->id]->phi)
      {
        fputs (ftell (out) ? " " : "", out);
        wo_print_block_name (out, function, block);
      }
  fclose (out);
  return text;
}

static void
finish (const char *name, const char *expected_phis)
{
  wo_update_dominators (function);
  wo_compute_memory_ssa (function);
  char *faults = wo_verify (function, NULL), *phis = list_phis ();
  char *title = concat ("updater: ", name, NULL);
  report (!faults && strcmp (phis, expected_phis) == 0
              && wo_access_of (function->memory_ssa, bystander->instruction)
                     == bystander,
          title, faults ? faults : phis);
  free (title);
  free (phis);
  free (faults);
}

#define EDIT(name, edit, phis) (start (), (void) (edit), finish (name, phis))

static struct wo_value *
insert_access (const char *block, bool stores)
{
  struct wo_builder builder = wo_builder_before (named_block (block)->last);
  struct wo_value *address = wo_param (function, 0);
  return stores ? wo_build_store (&builder, address, address, 4, 4)
                : wo_build_load (&builder, WO_I32, address, 4, 4);
}

static void
move (const char *name, struct wo_value *before)
{
  struct wo_value *value = named_value (name);
  wo_unlink (value);
  wo_insert (value, before->block, before);
}

static struct wo_edge *
edge_of (const char *block, unsigned index)
{
  return named_block (block)->successors.items[index];
}

static void
add_edge (const char *from, const char *to)
{
  struct wo_builder builder = wo_builder_at_end (named_block (from));
  wo_remove (builder.block->last);
  wo_build_unary (&builder, WO_BRANCH, wo_param (function, 1));
  wo_add_edge (builder.block, named_block (to), 0);
}

static void
clone_for (struct wo_edge *edge)
{
  struct wo_cloner cloner = { 0 };
  wo_clone_block (&cloner, &edge, 1, NULL);
  wo_free_cloner (&cloner);
}

static void
split_block (const char *name)
{
  struct wo_builder builder = wo_builder_at_end (named_value (name)->block);
  wo_build_jump (&builder, wo_split_block (named_value (name)));
}

static void
test_phis (void)
{
  const char *same = "join ping pong", *more = "join calm ping pong";
  EDIT ("a store makes a phi", insert_access ("quiet", true), more);
  EDIT ("a store above a branch makes none", insert_access ("join", true),
        same);
  EDIT ("a load makes none", insert_access ("quiet", false), same);
  EDIT ("a removed write takes its phi", wo_remove (named_value ("write")),
        "ping pong");
  EDIT ("a removed write takes a cycle of phis",
        wo_remove (named_value ("round")), "join");
  EDIT ("a removed write leaves others' phis",
        wo_remove (named_value ("second")), same);
  EDIT ("a move within a block", move ("second", named_value ("first")), same);
  EDIT ("a moved write moves its phi",
        move ("write", named_block ("quiet")->last), "calm ping pong");
  EDIT ("a moved load moves none", move ("read", named_block ("quiet")->last),
        same);
  EDIT ("a clone moves a phi down", clone_for (edge_of ("left", 0)),
        "quiet calm ping pong");
  EDIT ("a clone among equal states makes none",
        clone_for (edge_of ("quiet", 0)), same);
  EDIT ("a split edge into a phi", wo_split_edge (edge_of ("left", 0)), same);
  EDIT ("a split edge elsewhere", wo_split_edge (edge_of ("join", 1)), same);
  EDIT ("a split block", split_block ("second"), same);
  EDIT ("a new edge makes a phi", add_edge ("left", "calm"), more);
  EDIT ("a new edge with the same state makes none",
        add_edge ("quiet", "ping"), same);
  EDIT ("a removed edge takes a phi", wo_keep_only_edge (edge_of ("entry", 0)),
        "ping pong");
  EDIT ("a removed edge leaves others' phis",
        wo_keep_only_edge (edge_of ("join", 0)), same);
}

static void
test_cache (void)
{
  start ();
  struct wo_memory_ssa *ssa = function->memory_ssa;
  const struct wo_value *load = named_value ("later");
  const struct wo_access *phi = wo_clobber_of (ssa, load);
  unsigned generation = ssa->generation;
  wo_remove (named_value ("read"));
  wo_compute_memory_ssa (function);
  report (phi->kind == WO_MEMORY_PHI && ssa->generation == generation,
          "walker: answers outlive a removed load", NULL);

  struct wo_value *store = insert_access ("join", true);
  wo_compute_memory_ssa (function);
  report (wo_clobber_of (ssa, load)->instruction == store,
          "walker: a new store drops an answer", NULL);
  wo_remove (store);
  report (wo_clobber_of (ssa, load) == phi,
          "walker: a removed store drops an answer", NULL);
  wo_update_dominators (function);
}

void
test_updaters (void)
{
  test_phis ();
  test_cache ();
}
