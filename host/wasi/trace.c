/* Traces: from an engine's frames to places in the source, and their text.  */

#include "host/wasi/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAMES_SHOWN 20

/* Through this, a function that has left a long loop calls itself again.  */
#define RESUMER "__wasmopt_resume"

/* What runs before main, and what the compiler and the linker put between a
   caller and its callee.  */
#define SCAFFOLDING                                                           \
  "@(_start|*.command_export|__wasm_call_ctors|__original_main|__main_void"   \
  "|__main_argc_argv|__wasmopt_guard*|wasi_thread_start"                      \
  "|__wasmopt_run_thread|__wasmopt_hooked_*"                                  \
  "|__wasmopt_print_trace|__wasmopt_ask|__wasi_fd_advise"                     \
  "|_gfortran?(i)_*@(error|backtrace)*"                                       \
  "|" RESUMER "|__wasmopt_bulk_*"                                             \
  "|__wasmopt_adapter:*|__wasmopt_dispatch_*|signature_mismatch:*"            \
  "|?(undefined_weak:)__cxa_pure_virtual?(.*))"

static struct
{
  const char *symbolizer, *path;
  uint64_t bias;
  char *starting_folder; /* The guest may change the process's.  */
} dwarf;

struct place_list
{
  struct wo_place *items;
  size_t count;
  bool has_failed;
};

void
wo_use_dwarf (const char *symbolizer, const char *path, uint64_t bias)
{
  dwarf.symbolizer = symbolizer;
  dwarf.path = path;
  dwarf.bias = bias;
  dwarf.starting_folder = get_current_dir_name ();
}

bool
wo_is_scaffolding (const char *function)
{
  return fnmatch (SCAFFOLDING, function, FNM_EXTMATCH) == 0;
}

/* Start COMMAND with the file of DWARF as its input, and return its output.
   Only the child can open a path beneath our /proc/self, before its exec.  */
static FILE *
start_symbolizer (char **command, pid_t *child)
{
  int ends[2];
  if (pipe2 (ends, O_CLOEXEC) != 0)
    return NULL;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init (&files);
  posix_spawn_file_actions_adddup2 (&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen (&files, STDIN_FILENO, dwarf.path, O_RDONLY,
                                    0);
  posix_spawn_file_actions_addopen (&files, STDERR_FILENO, "/dev/null",
                                    O_WRONLY, 0);
  errno = posix_spawn (child, *command, &files, NULL, command,
                       (char *[]){ NULL });
  posix_spawn_file_actions_destroy (&files);
  FILE *output = errno ? NULL : fdopen (ends[0], "r");
  close (ends[1]);
  if (!output)
    close (ends[0]);
  return output;
}

/* The symbolizer's answers about FRAMES, or null.  Each has two lines for each
   place, and then an empty one.  */
static char *
ask_symbolizer (const struct wo_frame *frames, size_t count)
{
  char *command[count + 3], addresses[count][sizeof "0x" + 16];
  command[0] = (char *) dwarf.symbolizer;
  command[1] = "--obj=/proc/self/fd/0";
  for (size_t i = 0; i < count; i++)
    sprintf (command[2 + i] = addresses[i], "0x%" PRIx64,
             frames[i].address - dwarf.bias);
  command[2 + count] = NULL;

  pid_t child;
  FILE *output = start_symbolizer (command, &child);
  if (!output)
    {
      fprintf (stderr, "wasmopt: cannot find the lines: %s: %m\n", *command);
      return NULL;
    }
  char *answers = NULL;
  if (getdelim (&answers, &(size_t){ 0 }, '\0', output) < 0)
    {
      free (answers);
      answers = NULL;
    }
  fclose (output);
  waitpid (child, NULL, 0);
  return answers;
}

/* Cut the last ":NUMBER" off TEXT.  */
static unsigned
take_number (char *text)
{
  char *colon = strrchr (text, ':');
  if (!colon)
    return 0;
  *colon = '\0';
  return strtoul (colon + 1, NULL, 10);
}

static const char *
shortened (const char *path)
{
  const char *folder = dwarf.starting_folder;
  size_t length = folder ? strlen (folder) : 0;
  return length && strncmp (path, folder, length) == 0 && path[length] == '/'
             ? path + length + 1
             : path;
}

/* Add PLACE, of FUNCTION.  WHERE is FILE:LINE:COLUMN, or null.  */
static void
add_place (struct place_list *list, struct wo_place place,
           const char *function, char *where)
{
  struct wo_place *items
      = reallocarray (list->items, list->count + 2, sizeof *items);
  if (!items)
    {
      list->has_failed = true;
      return;
    }
  if (where)
    {
      place.column = take_number (where);
      place.line = take_number (where);
    }
  if (place.line)
    place.file = strdup (shortened (where));
  place.function = strdup (function);
  list->has_failed |= !place.function;
  list->items = items;
  items[list->count++] = place;
  items[list->count] = (struct wo_place){ 0 };
}

/* Add the places of FRAME, taking its answer from *ANSWERS.  */
static void
add_frame (struct place_list *list, const struct wo_frame *frame,
           char **answers, bool is_wanted)
{
  struct wo_place place = { .address = frame->address, .is_inlined = true };
  char *where = NULL;
  for (char *function; (function = strsep (answers, "\n")) && *function;)
    {
      where = strsep (answers, "\n");
      if (*answers && **answers != '\n' && !wo_is_scaffolding (function))
        add_place (list, place, function, where);
    }
  place.is_inlined = false;
  if (is_wanted)
    add_place (list, place, frame->name, where);
}

struct wo_place *
wo_find_places (const struct wo_frame *frames, size_t count)
{
  struct place_list list = { calloc (1, sizeof *list.items), 0, false };
  if (!list.items)
    return NULL;
  char *answers = dwarf.path && count ? ask_symbolizer (frames, count) : NULL;
  char *next = answers;
  for (size_t i = 0; i < count; i++)
    {
      /* libc's caller of main may be named after it.  Where nothing else is on
         the stack, the program has been inlined into its start.  */
      bool is_second_main = i > 0 && strcmp (frames[i].name, "main") == 0
                            && strcmp (frames[i - 1].name, "main") == 0;
      bool is_all = i + 1 == count && list.count == 0;
      add_frame (
          &list, &frames[i], &next,
          is_all || !(is_second_main || wo_is_scaffolding (frames[i].name)));
    }
  free (answers);
  if (!list.has_failed)
    return list.items;
  wo_free_places (list.items);
  return NULL;
}

void
wo_free_places (struct wo_place *places)
{
  for (struct wo_place *place = places; place && place->function; place++)
    {
      free (place->function);
      free (place->file);
    }
  free (places);
}

static void
print_place (const struct wo_place *place, const char *remark)
{
  if (!place->file)
    fprintf (stderr, "  in %s%s\n", place->function, remark);
  else
    fprintf (stderr, "  in %s at %s:%u%s%.0u%s\n", place->function,
             place->file, place->line, place->column ? ":" : "", place->column,
             remark);
}

void
wo_print_trace (const struct wo_frame *frames, size_t count)
{
  struct wo_frame shown[FRAMES_SHOWN] = { 0 };
  bool recurs[FRAMES_SHOWN] = { false }, is_cut = false;
  size_t shown_count = 0;
  for (size_t i = 0; i < count && !is_cut; i++)
    {
      const char *name = frames[i].name;
      if (shown_count && strcmp (name, RESUMER) == 0)
        i++;
      else if (shown_count && strcmp (name, shown[shown_count - 1].name) == 0)
        recurs[shown_count - 1] = strcmp (name, "main") != 0;
      else if (wo_is_scaffolding (name) && (shown_count || i + 1 < count))
        continue;
      else if (!(is_cut = shown_count == FRAMES_SHOWN))
        shown[shown_count++] = frames[i];
    }

  struct wo_place *places = wo_find_places (shown, shown_count);
  size_t frame = 0;
  for (struct wo_place *place = places; place && place->function; place++)
    print_place (place, place->is_inlined ? ", inlined"
                        : recurs[frame++] ? ", recursively"
                                          : "");
  if (is_cut)
    fputs ("  ...\n", stderr);
  wo_free_places (places);
}
