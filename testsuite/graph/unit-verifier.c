/* Breaking a sound graph in the ways that text cannot spell, and looking for
   the verifier's message.  */

#include "graph/verify.h"
#include "testsuite/graph/unit.h"

static const char sound_graph[] = "function @f (i32, bool) -> i32 {\n"
                                  "  slot $0 size=4 align=4\n"
                                  "entry:\n"
                                  "  %a: i32 = add arg0, 1\n"
                                  "  %b: i32 = call @g (%a, $0)\n"
                                  "  jump -> outer\n"
                                  "outer:\n"
                                  "  jump -> inner\n"
                                  "inner:\n"
                                  "  store %a, %b\n"
                                  "  branch arg1 -> inner, latch\n"
                                  "latch:\n"
                                  "  branch arg1 -> outer, done\n"
                                  "done:\n"
                                  "  %c: i32 = load %a\n"
                                  "  return %c\n"
                                  "}\n";

struct subject
{
  struct wo_function *function;
  struct wo_value *a, *b, *c;
  struct wo_block *entry, *outer, *inner, *latch, *done;
};

static struct subject
make_subject (void)
{
  struct wo_function *function = parse_function (sound_graph);
  wo_compute_memory_ssa (function);
  wo_compute_loops (function);
  return (struct subject){ function,
                           named_value ("a"),
                           named_value ("b"),
                           named_value ("c"),
                           named_block ("entry"),
                           named_block ("outer"),
                           named_block ("inner"),
                           named_block ("latch"),
                           named_block ("done") };
}

static void
expect_fault (const struct subject *subject, const char *message)
{
  char *faults = wo_verify (subject->function, "breaking");
  char *name = concat ("verifier: ", message, NULL);
  report (faults && strstr (faults, message)
              && strstr (faults, "after breaking: "),
          name, faults);
  free (name);
  free (faults);
}

/* Do DAMAGE to a new subject called it.  */
#define BREAK(damage, message)                                                \
  (it = make_subject (), (void) (damage), expect_fault (&it, message))

static void
break_lists (void)
{
  struct subject it;
  BREAK (it.b->prev = NULL, "expected %b to link back to %a, found null");
  BREAK (it.b->id = 1000, "expected a value id below");
  BREAK (it.b->id = it.a->id, "expected unique value ids");
  BREAK (it.a->block = it.done,
         "expected %a to name its block entry, found done");
  BREAK (it.done->last = it.c, "expected the last instruction to be");
  BREAK (it.function->traits = 0, "expected its traits among the function's");
  BREAK (it.done->id = 1000, "expected a block id below 5, found 1000");
  BREAK (it.done->id = it.entry->id, "expected unique block ids");
  BREAK (it.done->function = NULL, "found one that was removed");
  BREAK (it.done->prev = it.entry, "expected a link back to block latch");
  BREAK (it.function->last_block = it.latch,
         "expected the last block to be done");
}

static void
break_edges (void)
{
  struct subject it;
  BREAK (it.entry->successors.items[0]->from = it.done,
         "expected successor 0 of entry, found 0 of done");
  BREAK (it.done->predecessors.items[0]->predecessor_index = 1,
         "expected predecessor 0 of done, found 1 of done");
  BREAK (it.done->predecessors.count = 0,
         "expected done to list the edge from here");
  BREAK (it.latch->successors.count = 1,
         "expected latch to list the edge to here");
}

static void
break_uses (void)
{
  struct subject it;
  BREAK (wo_set_operand (it.c, 0, NULL), "expected a value as operand 0");
  BREAK (it.c->uses = NULL, "expected operand 0 among the uses of %c");
  BREAK (it.a->uses->next->prev = NULL,
         "expected the uses of %a to link both ways");
  BREAK (it.c->operands[0].value = it.b,
         "expected only uses of %a in its list");
  BREAK (wo_clone_value (it.function, it.c),
         "expected the uses of %a to be operands in this function");
  BREAK (wo_remove (it.a),
         "expected operand 0 to be in a block, found %a in none");
}

static void
break_leaves (void)
{
  struct subject it;
  BREAK (wo_operand (it.a, 1)->id = it.b->id,
         "expected the leaf 1 to have its own id");
  BREAK (wo_insert (wo_const (it.function, WO_I32, 7), it.done, it.c),
         "expected an instruction, found a leaf");
  BREAK (wo_operand (it.a, 1)->bits[1] = 1,
         "expected a constant that fits i32");
  BREAK (it.function->signature = it.b->signature,
         "expected a parameter of this signature, found arg0 of another");
  BREAK (it.function->slots.count = 0, "expected a slot of this function");
  BREAK (it.b->signature = NULL, "expected a signature, found none");
}

static void
break_dominators_and_loops (void)
{
  struct subject it;
  BREAK (it.done->dominator = it.inner,
         "expected the immediate dominator latch, found inner");
  BREAK (it.latch->first_dominated = NULL,
         "expected 1 blocks below it in the tree, found 0");
  BREAK (it.done->dominator_exit++,
         "expected tree numbers that span 1 blocks");
  BREAK (it.inner->loop = it.outer->loop,
         "expected its back edge to make it a loop header, found the header "
         "outer");
  BREAK (it.done->loop = it.outer->loop,
         "expected the loop with header none, found outer");
  BREAK (it.inner->loop->parent = NULL,
         "expected an outer loop with header outer, found none");
  BREAK (it.inner->loop->depth = 3, "expected a loop of depth 2, found 3");
}

static struct wo_block_memory *
memory_of (const struct wo_block *block)
{
  return block->function->memory_ssa->blocks.items[block->id];
}

static struct wo_link *
link_before (const struct wo_value *value)
{
  return wo_access_of (value->block->function->memory_ssa, value)->operands;
}

static void
break_memory_ssa (void)
{
  struct subject it;
  BREAK (link_before (it.c)->state = memory_of (it.entry)->last_def,
         "expected memory before it to be as at a write in inner, "
         "found it as at a write in entry");
  BREAK (memory_of (it.inner)->entry.state = memory_of (it.outer)->phi,
         "expected memory on entry to be as at the start of inner");
  BREAK (memory_of (it.outer)->phi->operands[0].state = NULL,
         "expected memory on an edge to be");
  BREAK (memory_of (it.outer)->phi->operand_count = 1,
         "expected a memory phi of 2 operands, found 1");
  BREAK (memory_of (it.inner)->last_def->users = NULL,
         "to list this use, found it missing");
  BREAK (link_before (it.c)->user->kind = WO_MEMORY_DEF,
         "expected a memory use, found a memory definition");
  BREAK (memory_of (it.done)->entry.state = NULL,
         "expected a memory state on entry, found none");
  BREAK (memory_of (it.inner)->last_def = NULL,
         "expected its last write to define memory on exit");
}

void
test_verifier (void)
{
  char *faults = wo_verify (make_subject ().function, NULL);
  report (!faults, "verifier: a sound graph", faults);
  free (faults);
  break_lists ();
  break_edges ();
  break_uses ();
  break_leaves ();
  break_dominators_and_loops ();
  break_memory_ssa ();
}
