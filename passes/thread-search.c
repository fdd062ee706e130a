/* Searching backwards from a branch or switch for the paths that decide it,
   and that are cheap enough to copy.  */

#include "passes/folder.h"
#include "passes/threader.h"

/* A block with more instructions than this, free ones included, or more
   successors, is never copied in the middle of a path.  */
#define LENGTH_LIMIT 64
#define SUCCESSOR_LIMIT 4
#define TOO_COSTLY 1000
/* The runs for each run of the function from which a path has its whole
   budget; and likewise, once GCC has threaded the function, for a state
   machine and for the rest.  */
#define COMMON 0.25F
#define BUSY 2.0F
#define HOT 8.0F

struct search
{
  struct wo_threader *threader;
  struct wo_path path;
  unsigned budget, length_limit, paths_left;
  bool has_select;
};

/* Whether VALUE only works out which way its block is left.  */

static bool
feeds_terminator (const struct wo_value *value)
{
  for (unsigned depth = 0; depth < 4; depth++)
    {
      if (!wo_has_one_use (value) || !wo_has (value, WO_COMPUTES | WO_FORWARDS)
          || value->uses->user->block != value->block)
        return false;
      value = value->uses->user;
      if (!value->next)
        return true;
    }
  return false;
}

/* What a copy of BLOCK adds.  If it IS_DECIDED, its test goes.  */

static unsigned
cost_of_copy (const struct wo_block *block, bool is_decided)
{
  unsigned length = 0, cost = is_decided ? 0 : block->successors.count - 1;
  if (!wo_can_clone (block)
      || (!is_decided && block->successors.count > SUCCESSOR_LIMIT))
    return TOO_COSTLY;
  for (const struct wo_value *value = block->first; value->next;
       value = value->next)
    if (++length > LENGTH_LIMIT)
      return TOO_COSTLY;
    else if (value->opcode != WO_PHI && value->opcode != WO_SLOT_END
             && !(is_decided && feeds_terminator (value)))
      cost += wo_has (value, WO_CALLS) ? 1 + value->operand_count : 1;
  return cost;
}

static bool
is_guard (const struct wo_block *block)
{
  return block->last->opcode == WO_BRANCH
         && (wo_successor (block, 0)->first->opcode == WO_TRAP
             || wo_successor (block, 1)->first->opcode == WO_TRAP);
}

/* A switch costs more to run than a branch, and a guard's other way ends at
   once, so it joins nothing.  */

static unsigned
budget_for (const struct wo_threader *threader, const struct wo_block *block)
{
  if (block->function->optimize_size)
    return 0;
  return block->last->opcode == WO_SWITCH  ? 16
         : is_guard (block)                ? 10
         : threader->options->was_threaded ? 2
                                           : 5;
}

bool
wo_is_nearly_cheap (const struct wo_threader *threader,
                    const struct wo_block *block)
{
  unsigned budget = budget_for (threader, block);
  return budget && cost_of_copy (block, true) <= budget + 1;
}

static bool
is_header (const struct wo_block *block)
{
  return block->loop && block->loop->header == block;
}

void
wo_refuse_thread (struct wo_threader *threader, const struct wo_thread *thread,
                  const char *reason)
{
  wo_location location = thread->path.last->last->location;
  if (!threader->refusals.count
      || WO_LAST (threader->refusals).location != location
      || WO_LAST (threader->refusals).reason != reason)
    WO_PUSH (threader->refusals, ((struct wo_refusal){ location, reason }));
}

static struct wo_thread
make_thread (const struct wo_path *path, struct wo_edge *exit, unsigned cost)
{
  struct wo_thread thread
      = { .path = *path, .exit = exit, .known_operand = -1, .cost = cost };
  for (unsigned i = 0; i < path->length; i++)
    {
      thread.blocks[i] = path->edges[i]->to;
      thread.crosses_header |= is_header (thread.blocks[i]);
    }
  bool is_switch = path->last->last->opcode == WO_SWITCH;
  thread.kind = thread.crosses_header && is_switch ? "a state machine's switch"
                : is_switch                        ? "a switch"
                : is_guard (path->last)            ? "a guard"
                                                   : "a branch";
  return thread;
}

/* Whether THREAD enters a loop and stays in it.  For a branch, that would only
   peel the first test, which GCC has done where it pays.  */

static bool
peels_loop (const struct wo_thread *thread)
{
  for (unsigned i = 0; i < thread->path.length; i++)
    if (is_header (thread->blocks[i])
        && !wo_dominates (thread->blocks[i], thread->path.edges[i]->from)
        && wo_loop_contains (thread->blocks[i]->loop, thread->exit->to))
      return thread->path.last->last->opcode == WO_BRANCH;
  return false;
}

static bool
returns_to_path (const struct wo_thread *thread)
{
  for (unsigned i = 0; i < thread->path.length; i++)
    if (thread->blocks[i] == thread->exit->to)
      return true;
  return false;
}

/* A thread saves one test each time it runs, so a rare one may copy little. */

static unsigned
budget_on_path (const struct search *search)
{
  const struct wo_path *path = &search->path;
  float runs = path->edges[path->length - 1]->from->frequency;
  for (unsigned i = 0; i < path->length; i++)
    runs *= path->edges[i]->probability;
  bool is_machine = path->last->last->opcode == WO_SWITCH && path->last->loop;
  float enough = !search->threader->options->was_threaded ? COMMON
                 : is_machine                             ? BUSY
                                                          : HOT;
  return runs < enough ? search->budget * runs / enough : search->budget;
}

static void
plan_thread (struct search *search, struct wo_edge *exit, unsigned cost)
{
  struct wo_thread thread = make_thread (&search->path, exit, cost);
  if (cost > budget_on_path (search))
    wo_refuse_thread (search->threader, &thread, "too much would be copied");
  else if (peels_loop (&thread) || returns_to_path (&thread))
    wo_refuse_thread (search->threader, &thread, "it would peel a loop");
  else if (search->threader->options->was_threaded && thread.crosses_header
           && thread.path.last->last->opcode == WO_BRANCH)
    wo_refuse_thread (search->threader, &thread,
                      "it would undo the shape that GCC gave a loop");
  else
    WO_PUSH (search->threader->threads, thread);
}

/* Whether EDGE gives the phi that its target tests a comparison made just
   before, which the branch could then test at first hand.  */

static bool
brings_comparison (const struct wo_edge *edge)
{
  const struct wo_value *tested = wo_left (edge->to->last);
  if ((tested->opcode == WO_EQ || tested->opcode == WO_NE)
      && wo_is_const (wo_right (tested), 0))
    tested = wo_left (tested);
  if (tested->opcode != WO_PHI || tested->block != edge->to)
    return false;
  tested = wo_operand (tested, edge->predecessor_index);
  if (wo_is_widened_bool (tested))
    tested = wo_left (tested);
  return wo_has (tested, WO_COMPARES) && tested->block == edge->from;
}

/* Plan to copy an undecided branch into the block that jumps to it, where it
   is simpler.  */

static bool
plan_copied_branch (struct search *search, struct wo_path_facts *facts,
                    unsigned cost)
{
  const struct wo_edge *edge = search->path.edges[0];
  struct wo_thread thread = make_thread (&search->path, NULL, cost + 1);
  const struct wo_value *tested = wo_left (edge->to->last);
  if (edge->to->last->opcode != WO_BRANCH || thread.cost > search->budget
      || thread.crosses_header)
    return false;
  if (tested->opcode == WO_XOR && tested->block == edge->to
      && wo_right (tested)->opcode != WO_CONST)
    for (int i = 0; i < 2 && thread.known_operand < 0; i++)
      {
        int truth = wo_truth_on_path (facts, wo_operand (tested, i));
        thread.known_operand = truth < 0 ? -1 : i;
        thread.known_truth = truth > 0;
      }
  if (thread.known_operand < 0
      && (cost || edge->from->last->opcode != WO_JUMP
          || !brings_comparison (edge)))
    return false;
  thread.kind
      = thread.known_operand < 0 ? "a branch on a phi" : "a branch on a xor";
  WO_PUSH (search->threader->threads, thread);
  return true;
}

/* What follows SELECT in its block, and would be copied with it.  */

static unsigned
cost_after (const struct wo_value *select, bool is_decided)
{
  unsigned cost = 0, length = 0;
  for (const struct wo_value *value = select->next; value->next;
       value = value->next)
    if (++length > LENGTH_LIMIT)
      return TOO_COSTLY;
    else
      cost += !is_decided || !feeds_terminator (value);
  return cost;
}

/* Plan to make a branch of the select that left the path undecided, if one of
   its ways decides it.  The next round threads that way.  */

static bool
plan_unfolding (struct search *search, struct wo_path_facts *facts,
                unsigned cost)
{
  struct wo_term select = facts->open_select;
  const struct wo_path *path = &search->path;
  if (!select.value || search->has_select || !search->budget || select.step
      || !wo_has_one_use (select.value))
    return false;
  const struct wo_block *home = select.value->block;
  if (path->length
          ? home != path->edges[0]->from || home->last->opcode != WO_JUMP
          : home != path->last)
    return false;
  if (cost + cost_after (select.value, !path->length) > search->budget)
    return false;
  unsigned count = facts->count;
  for (unsigned way = 0; way < 2 && !search->has_select; way++)
    {
      wo_assume_select (facts, select, way);
      search->has_select = wo_exit_on_path (facts);
      facts->count = count;
    }
  if (search->has_select)
    WO_PUSH (search->threader->selects, select.value);
  return search->has_select;
}

static bool
is_on_path (const struct wo_path *path, const struct wo_block *block)
{
  for (unsigned i = 0; i < path->length; i++)
    if (path->edges[i]->from == block)
      return true;
  return block == path->last;
}

/* Whether the present path, whose copies would cost COST, needs no
   lengthening. If it starts at a block's only edge, it shows nothing that the
   shorter path did not.  */

static bool
settle_path (struct search *search, unsigned cost)
{
  const struct wo_path *path = &search->path;
  if (path->edges[path->length - 1]->to->predecessors.count == 1)
    return false;
  struct wo_path_facts facts;
  wo_gather_facts (&facts, path);
  struct wo_edge *exit = wo_exit_on_path (&facts);
  if (exit)
    plan_thread (search, exit, cost);
  return exit
         || (path->length == 1
             && (plan_unfolding (search, &facts, cost)
                 || plan_copied_branch (search, &facts, cost)));
}

static void
lengthen (struct search *search, const struct wo_block *first, unsigned cost)
{
  struct wo_path *path = &search->path;
  for (unsigned i = 0; i < first->predecessors.count; i++)
    {
      struct wo_edge *edge = first->predecessors.items[i];
      if (is_on_path (path, edge->from)
          || (path->length && !search->paths_left))
        continue;
      search->paths_left -= path->length > 0;
      path->edges[path->length++] = edge;
      if (!settle_path (search, cost) && path->length < search->length_limit
          && cost <= search->budget)
        {
          unsigned more = cost + cost_of_copy (edge->from, false);
          if (more <= search->budget)
            lengthen (search, edge->from, more);
        }
      path->length--;
    }
}

void
wo_search_threads (struct wo_threader *threader, struct wo_block *block)
{
  bool is_switch = block->last->opcode == WO_SWITCH;
  struct search search
      = { .threader = threader,
          .path.last = block,
          .budget = budget_for (threader, block),
          .length_limit = is_switch ? WO_PATH_LIMIT : 3,
          .paths_left = 16 + (is_switch ? 4 * block->successors.count : 0) };
  struct wo_path_facts facts;
  wo_gather_facts (&facts, &search.path);
  struct wo_edge *exit = wo_exit_on_path (&facts);
  if (exit)
    WO_PUSH (threader->threads, make_thread (&search.path, exit, 0));
  else if (!plan_unfolding (&search, &facts, 0) && wo_can_clone (block))
    lengthen (&search, block, cost_of_copy (block, true));
}
