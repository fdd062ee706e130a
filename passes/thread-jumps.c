/* Jump threading: where the way into a block decides the way out, give that
   way its own copy of the block, without the test.

       a     b                a     b
        \   /                 |     |
        test        =>       copy  test
        /   \                 |   /   \
       c     d                c --     d

   Each round plans on sound analyses, and then takes the plans whose edges are
   still there.  */

#include <limits.h>

#include "graph/builder.h"

#include "passes/threader.h"

#define ROUND_LIMIT 4

static bool
is_attached (const struct wo_edge *edge)
{
  const struct wo_edge_list *edges = &edge->from->successors;
  return edge->successor_index < edges->count
         && edges->items[edge->successor_index] == edge;
}

/* An earlier thread may have moved an edge, or decided the test.  */

static bool
is_intact (const struct wo_thread *thread)
{
  for (unsigned i = 0; i < thread->path.length; i++)
    if (!is_attached (thread->path.edges[i])
        || thread->path.edges[i]->to != thread->blocks[i])
      return false;
  return thread->path.last->last->opcode != WO_JUMP;
}

/* Threads that differ only in their first edge can share their copies.  Order
   them so that such ones come together.  */

static int
compare_routes (const struct wo_thread *a, const struct wo_thread *b)
{
  if (a->path.length != b->path.length)
    return a->path.length < b->path.length ? -1 : 1;
  if (a->exit != b->exit)
    return !a->exit   ? 1
           : !b->exit ? -1
                      : (int) a->exit->successor_index
                            - (int) b->exit->successor_index;
  for (unsigned i = 0; i + 1 < a->path.length; i++)
    if (a->path.edges[i] != b->path.edges[i])
      return (int) a->path.edges[i]->predecessor_index
             - (int) b->path.edges[i]->predecessor_index;
  return 0;
}

static struct wo_edge *
first_edge (const struct wo_thread *thread)
{
  return thread->path.edges[thread->path.length - 1];
}

static int
compare_threads (const void *first, const void *second)
{
  const struct wo_thread *a = first, *b = second;
  int order = compare_routes (a, b);
  return order ? order
               : (int) first_edge (a)->predecessor_index
                     - (int) first_edge (b)->predecessor_index;
}

/* With its test gone, a copy is often empty, and can then be bypassed.  */

static void
remove_unused (struct wo_block *copy)
{
  for (struct wo_value *value = copy->last->prev, *previous; value;
       value = previous)
    {
      previous = value->prev;
      if (!value->uses && !wo_has (value, WO_WRITES | WO_HAS_EFFECT)
          && !(value->flags & WO_VOLATILE) && !wo_trap_matters (value))
        wo_remove (value);
    }
}

static void
copy_path (struct wo_threader *threader, const struct wo_thread *thread,
           struct wo_edge **edges, unsigned count)
{
  const struct wo_path *path = &thread->path;
  for (unsigned i = path->length - 1; i > 0; i--)
    {
      struct wo_block *copy
          = wo_clone_block (&threader->cloner, edges, count, NULL);
      edges[0] = copy->successors.items[path->edges[i - 1]->successor_index];
      count = 1;
    }
  struct wo_block *copy
      = wo_clone_block (&threader->cloner, edges, count, thread->exit);
  remove_unused (copy);
  if (thread->known_operand >= 0)
    wo_set_operand (
        wo_operand (copy->last, 0), thread->known_operand,
        wo_const (threader->function, WO_BOOL, thread->known_truth));
}

static bool
can_afford (struct wo_threader *threader, const struct wo_thread *thread)
{
  if (thread->cost <= threader->growth_left
      && (long) threader->cloner.variable.work < threader->work_left)
    return true;
  wo_refuse_thread (threader, thread, "the function's budget is spent");
  return false;
}

/* Take the COUNT intact THREADS, which share their copies.  */

static void
take_group (struct wo_threader *threader, const struct wo_thread *threads,
            unsigned count)
{
  const struct wo_path *path = &threads->path;
  wo_location location = path->last->last->location;
  if (!path->length)
    {
      wo_remark (threader->options, location, true,
                 "removed %s that earlier tests decide", threads->kind);
      wo_keep_only_edge (threads->exit);
      return;
    }
  wo_remark (threader->options, location, true,
             "threaded %u edge%s through %u block%s %s %s", count,
             count == 1 ? "" : "s", path->length, path->length == 1 ? "" : "s",
             threads->exit ? "past" : "to a copy of", threads->kind);
  struct wo_edge **edges = XNEWVEC (struct wo_edge *, count);
  for (unsigned i = 0; i < count; i++)
    edges[i] = first_edge (&threads[i]);
  threader->growth_left -= threads->cost;
  copy_path (threader, threads, edges, count);
  free (edges);
}

/* Keep the intact ones of the COUNT THREADS, and return their number.  */

static unsigned
keep_intact (struct wo_thread *threads, unsigned count)
{
  unsigned kept = 0;
  for (unsigned i = 0; i < count; i++)
    if (is_intact (&threads[i]))
      threads[kept++] = threads[i];
  return kept;
}

static bool
keeps_loops (struct wo_threader *threader, const struct wo_thread *threads,
             unsigned count)
{
  if (wo_stays_reducible (threader, threads, count))
    return true;
  wo_refuse_thread (threader, threads, "a loop would get a second entry");
  return false;
}

/* Take what can be taken of COUNT THREADS that end at one block.  */

static bool
take_threads (struct wo_threader *threader, struct wo_thread *threads,
              unsigned count, bool check_loops)
{
  bool changed = false;
  for (unsigned first = 0, end; first < count; first = end)
    {
      for (end = first + 1;
           end < count && wo_share_copies (&threads[first], &threads[end]);)
        end++;
      struct wo_thread *group = &threads[first];
      unsigned size = keep_intact (group, end - first);
      if (size && (!group->path.length || can_afford (threader, group))
          && (!check_loops || keeps_loops (threader, group, size)))
        {
          take_group (threader, group, size);
          changed = true;
        }
    }
  return changed;
}

/* Whether all the THREADS can be taken with none getting in another's way.  A
   state machine may be reducible with all of its transitions threaded, though
   not with only some.  */

static bool
can_take_together (struct wo_threader *threader,
                   const struct wo_thread *threads, unsigned count)
{
  long cost = 0;
  for (unsigned i = 0; i < count; i++)
    {
      if (threads[i].path.length != 1)
        return false;
      cost += threads[i].cost;
    }
  return count > 1 && cost <= threader->growth_left
         && can_afford (threader, threads)
         && wo_stays_reducible (threader, threads, count);
}

static bool
take_crossing_threads (struct wo_threader *threader, struct wo_thread *threads,
                       unsigned count)
{
  count = keep_intact (threads, count);
  if (!can_take_together (threader, threads, count))
    return take_threads (threader, threads, count, true);
  /* Stopping half way could leave a second entry.  */
  long work_left = threader->work_left;
  threader->work_left = LONG_MAX;
  take_threads (threader, threads, count, false);
  threader->work_left = work_left;
  return true;
}

/* Take the planned threads that do or do not CROSS a loop's header.  */

static bool
take_planned (struct wo_threader *threader, bool cross)
{
  WO_VEC (struct wo_thread) chosen = { 0 };
  const struct wo_thread *threads = threader->threads.items;
  bool changed = false;
  for (unsigned i = 0; i < threader->threads.count; i++)
    {
      if (threads[i].crosses_header == cross)
        WO_PUSH (chosen, threads[i]);
      if (i + 1 < threader->threads.count
          && threads[i + 1].path.last == threads[i].path.last)
        continue;
      changed
          |= cross
                 ? take_crossing_threads (threader, chosen.items, chosen.count)
                 : take_threads (threader, chosen.items, chosen.count, false);
      chosen.count = 0;
    }
  WO_FREE (chosen);
  return changed;
}

static void
unfold (struct wo_threader *threader, struct wo_value *select)
{
  struct wo_block *head = select->block, *tail = wo_split_block (select);
  struct wo_builder builder = wo_builder_at_end (head);
  builder.location = select->location;
  wo_build_branch (&builder, wo_operand (select, 2), tail, tail, 0.5F);
  struct wo_value *phi = wo_new_phi (tail, select->type);
  for (unsigned way = 0; way < 2; way++)
    {
      wo_set_operand (phi, way, wo_operand (select, way));
      wo_split_edge (head->successors.items[way]);
    }
  wo_remark (threader->options, select->location, true,
             "unfolded a select that decides a branch");
  wo_replace (select, phi);
}

static void
plan_round (struct wo_threader *threader)
{
  threader->threads.count = threader->selects.count = 0;
  threader->refusals.count = 0;
  for (struct wo_block *block = threader->function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    {
      unsigned first = threader->threads.count;
      if (block->last->opcode == WO_BRANCH || block->last->opcode == WO_SWITCH)
        wo_search_threads (threader, block);
      if (threader->threads.count > first + 1)
        qsort (threader->threads.items + first,
               threader->threads.count - first, sizeof (struct wo_thread),
               compare_threads);
    }
}

/* Threads across a header come last, as they change which blocks are
   headers.  */

static bool
run_round (struct wo_threader *threader, bool is_last)
{
  wo_compute_loops (threader->function);
  plan_round (threader);
  if (!threader->threads.count && !threader->selects.count)
    return false;
  wo_watch_dominators (threader->function);
  bool changed = take_planned (threader, false);
  changed |= take_planned (threader, true);
  for (unsigned i = 0; !is_last && i < threader->selects.count; i++)
    if (threader->selects.items[i]->block)
      {
        unfold (threader, threader->selects.items[i]);
        changed = true;
      }
  wo_update_dominators (threader->function);
  return changed;
}

static void
set_budgets (struct wo_threader *threader)
{
  long size = 0;
  WO_FOR_BLOCKS (block, threader->function)
    WO_FOR_INSTRUCTIONS (value, block)
      size++;
  threader->growth_left = 100 + size / 8;
  threader->work_left = 20000 + 20 * size;
}

bool
wo_thread_jumps (struct wo_function *function,
                 const struct wo_options *options)
{
  struct wo_threader threader = { .function = function, .options = options };
  set_budgets (&threader);
  wo_watch_dominators (function);
  bool changed = wo_expose_deciding_loads (&threader);
  wo_update_dominators (function);
  for (unsigned round = 1;
       round <= ROUND_LIMIT && run_round (&threader, round == ROUND_LIMIT);
       round++)
    changed = true;

  for (unsigned i = 0; i < threader.refusals.count; i++)
    wo_remark (options, threader.refusals.items[i].location, false,
               "did not thread a jump: %s", threader.refusals.items[i].reason);
  wo_free_cloner (&threader.cloner);
  WO_FREE (threader.threads);
  WO_FREE (threader.selects);
  WO_FREE (threader.refusals);
  return changed;
}
