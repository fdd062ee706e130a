/* Deciding whether a program has threads.  If it has, each call of a system
   function goes to that function's threaded twin, where there is one.  */

#include "link/threads/threads.h"
#include "support/paths.h"
#include "wasm/format/descriptions.h"

#define CREATE "pthread_create"
#define TWIN_PREFIX "__wasmopt_threaded_"

/* In runtime/c++/uncaught.cc.  */
#define THREAD_GUARD "__wasmopt_guarded_thread"

/* In runtime/threads/waiting-alone.c.  */
#define WAIT_ALONE "__wasmopt_wait_alone"

bool
is_lowered (const struct input *input)
{
  if (is_from_system (input) || is_from_libc (input)
      || strcmp (input->path, PATH_COMPILER_RT) == 0)
    return false;
  struct wo_reader features = note_of (input, WO_FEATURES_SECTION);
  return wo_feature_mark (features, WO_SHARING_FEATURE) == '-'
         || (wo_feature_mark (features, WO_ATOMICS_FEATURE) != '+'
             && is_ours (input));
}

static const struct input *
first_lowered (const struct link *link)
{
  FOR_EACH (input, link->inputs)
    if (is_lowered (input))
      return input;
  return NULL;
}

/* Whether the command allows threads, and an input has a use for them.  */

static bool
may_start_threads (const struct link *link)
{
  const struct link_options *options = link->options;
  const struct symbol *create = find_symbol (link, CREATE);
  return !options->relocatable && !options->no_threads
         && (options->threads || link->names_pthread
             || (options->runnable && matches (options->model, "command")))
         && create && is_from_system (create->definer);
}

static struct symbol *
original_of (const struct link *link, const struct symbol *twin)
{
  const char *name = after_prefix (twin->name, TWIN_PREFIX);
  struct symbol *original = name ? find_symbol (link, name) : NULL;
  return original && is_from_system (original->definer) ? original : NULL;
}

/* Libraries that work with and without threads refer to these weakly, and test
   one to learn of all.  */

static void
want_weak_references (struct link *link)
{
  FOR_EACH (symbol, link->symbols)
    if (symbol->mentioner && symbol->offers
        && symbol->strength == STRENGTH_UNDEFINED
        && matches (symbol->name, "pthread_* sem_* sched_yield"))
      want_symbol (link, symbol, NULL);
}

static bool
uses (const struct link *link, const char *name)
{
  return is_live (find_symbol (link, name));
}

/* Whether another process may race with the program, to judge by the names
   that it HAS.  */

static bool
may_share_pages (const struct link *link,
                 bool (*has) (const struct link *, const char *))
{
  static const char *const signs[]
      = { "fork", "pthread_mutexattr_setpshared",
          "pthread_rwlockattr_setpshared", "pthread_barrierattr_setpshared" };
  bool found = false;
  for (size_t i = 0; i < ARRAY_SIZE (signs); i++)
    found |= has (link, signs[i]);
  return found && has (link, "mmap");
}

/* With no threads, a wait can still be ended by another process, or by a
   handler that posts a semaphore.  */

static void
load_lone_waits (struct link *link)
{
  const struct symbol *catcher = find_symbol (link, "sigaction");
  if (is_mentioned (link, WAIT_ALONE)
      && (may_share_pages (link, is_mentioned)
          || (is_mentioned (link, "sem_init") && catcher && catcher->definer)))
    {
      want_symbol (link, find_symbol (link, WAIT_ALONE), NULL);
      search_all_archives (link);
    }
}

/* The twins are loaded before it is known what is live.  If no thread can
   start after all, nothing refers to them.  */

void
load_twins (struct link *link)
{
  load_lone_waits (link);
  if (!may_start_threads (link) || first_lowered (link))
    return;
  link->twins = open_archive (link, home_path ("libwasmopt-threads.a"));
  link->twins->is_system = true;
  want_weak_references (link);
  if (link->names_cxx && is_mentioned (link, "__cpp_exception"))
    want_symbol (link, symbol_named (link, THREAD_GUARD), NULL);
  for (unsigned known = 0; known < link->inputs.count;)
    {
      known = link->inputs.count;
      FOR_EACH (offer, link->twins->offers)
        if (original_of (link, offer->symbol))
          want_symbol (link, offer->symbol, NULL);
      search_all_archives (link);
    }
}

/* A function's own object and its twin's keep the original.  */

static void
divert (struct link *link, struct symbol **place, const struct chunk *user)
{
  struct symbol *twin = *place ? (*place)->threaded : NULL;
  if (!twin
      || (user
          && (user->input == twin->definer
              || user->input == (*place)->definer)))
    return;
  *place = twin;
  if (!user || user->is_live)
    mark_symbol (link, twin);
}

static void
divert_to_twins (struct link *link)
{
  FOR_EACH (offer, link->twins->offers)
    if (function_of (offer->symbol) && original_of (link, offer->symbol))
      original_of (link, offer->symbol)->threaded = offer->symbol;
  for (int kind = WO_ENTITY_FUNCTION; kind <= WO_ENTITY_DATA; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      FOR_RELOCATIONS (relocation, chunk)
        divert (link, &relocation->symbol, chunk);
  for (unsigned i = 0; i < link->exports.count; i++)
    divert (link, &link->exports.items[i].symbol, NULL);
}

void
choose_threads (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->relocatable)
    return;
  bool starts
      = may_start_threads (link) && find_symbol (link, CREATE)->is_live;
  const struct input *lowered
      = starts || options->shared_memory ? first_lowered (link) : NULL;
  if (lowered)
    (options->shared_memory ? link_error : link_warning) (
        link,
        "%s was compiled for one thread, so the program can have no other; "
        "compile it again with this compiler, or with clang's -pthread",
        lowered->name);
  /* Otherwise the host says which flag would let a thread start.  */
  place_symbols (link, "__wasmopt_threads_are_refused",
                 lowered || options->no_threads);

  link->has_threads = starts && !lowered;
  link->shares_memory = link->has_threads || options->shared_memory;
  link->keeps_atomics
      = link->shares_memory
        || (!options->no_threads && may_share_pages (link, uses));
  if (link->shares_memory && options->keep_relocations)
    fatal ("--emit-relocs is not supported in a program that has threads");
  if (link->has_threads)
    divert_to_twins (link);
}
