/* A libFuzzer target for the linker.  An input is a byte that chooses options,
   and then files with SEPARATOR between them.  The link may fail, but what it
   writes must be a valid module, or an object that can be read.

   The linker is a command: it reads and writes files, exits on an error, and
   frees little.  --wrap puts the functions here in the place of those that it
   does so with.  */

#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>

#include "link/link.h"
#include "wasm/module/module.h"

#define SEPARATOR "<next file>"
#define WRAPPER(name) __asm__("__wrap_" #name)
#define WRAPPED(name) __asm__("__real_" #name)

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

_Noreturn void leave (int status) WRAPPER (exit);
_Noreturn void really_leave (int status) WRAPPED (exit);
struct wo_reader serve_file (const char *path) WRAPPER (map_file);
void check_output (const char *path, const struct wo_bytes *contents, int mode)
    WRAPPER (write_file);
void *allocate_apart (size_t size) WRAPPER (wo_lasting);
void add_tight_chunk (struct obstack *storage, size_t size)
    WRAPPER (_obstack_newchunk);
void add_chunk (struct obstack *storage, size_t size)
    WRAPPED (_obstack_newchunk);
int begin_small (struct obstack *storage, size_t size, size_t alignment,
                 void *(*get) (size_t), void (*put) (void *))
    WRAPPER (_obstack_begin);
int begin (struct obstack *storage, size_t size, size_t alignment,
           void *(*get) (size_t), void (*put) (void *))
    WRAPPED (_obstack_begin);

/* The low bits of the first byte choose one of these.  */
static const char *const outputs[] = {
  "--export-all --allow-undefined",
  "--export-dynamic --import-undefined --import-memory --import-table",
  "--export-all --allow-undefined -mwasm-exceptions=standard",
  "--export-all --allow-undefined -mwasm-exceptions=legacy",
  "--export-all --allow-undefined --emit-relocs --wrap=main",
  "--warn-unresolved-symbols --no-gc-sections --bridge-all-calls -M --cref",
  "-r",
  "-shared",
};

/* Each of its other bits adds one of these.  */
static const char *const extras[]
    = { "-g", "--whole-archive", "-z muldefs", "-s" };
#define OPTIMISES 0x80

/* A thin archive can name the files, as "0" to "7".  */
static struct wo_reader files[8];
static unsigned file_count;

static _Thread_local bool is_linking;
static bool is_relocatable;
static jmp_buf way_out;

/* What the link has allocated, some of which it has freed.  */
static void *blocks[1 << 22];
static size_t block_count;

static void
note_block (const volatile void *block, size_t size)
{
  if (is_linking && size && block_count < ARRAY_SIZE (blocks))
    blocks[block_count++] = (void *) block;
}

static void
ignore_block (const volatile void *block)
{
  (void) block;
}

void
leave (int status)
{
  if (!is_linking)
    really_leave (status);
  longjmp (way_out, 1);
}

struct wo_reader
serve_file (const char *path)
{
  unsigned number = path[0] - '0';
  if (number >= file_count || path[1])
    fatal ("cannot open %s", path);
  /* In a block of its own, so that ASan sees a read past its end.  */
  size_t size = wo_remaining (&files[number]);
  const unsigned char *copy = xmemdup (files[number].next, size, size);
  return (struct wo_reader){ copy, copy + size, false };
}

void
check_output (const char *path, const struct wo_bytes *contents, int mode)
{
  (void) mode;
  char *error = NULL;
  const char *fault;
  struct wo_read_object object = { 0 };
  if (!is_relocatable)
    fault
        = wo_read_wasm (contents->data, contents->size, &error) ? NULL : error;
  else if (!(fault = wo_read_symbols (&object, wo_read_bytes (contents))))
    fault = wo_read_contents (&object, true);
  if (fault)
    {
      __sanitizer_report_error_summary (concat (path, ": ", fault, NULL));
      abort ();
    }
}

/* ASan sees only the ends of an obstack's chunks, so give each object one.  */

void *
allocate_apart (size_t size)
{
  return xmalloc (size);
}

void
add_tight_chunk (struct obstack *storage, size_t size)
{
  add_chunk (storage, size);
  char *end = storage->next_free + size;
  ASAN_POISON_MEMORY_REGION (end, storage->chunk_limit - end);
  storage->chunk_limit = storage->chunk->limit = end;
}

int
begin_small (struct obstack *storage, size_t size, size_t alignment,
             void *(*get) (size_t), void (*put) (void *))
{
  size = 2 * sizeof (struct _obstack_chunk);
  return begin (storage, size, alignment, get, put);
}

static void
split_files (const uint8_t *data, const uint8_t *end)
{
  for (file_count = 0; data && file_count < ARRAY_SIZE (files);)
    {
      const uint8_t *next
          = memmem (data, end - data, SEPARATOR, strlen (SEPARATOR));
      files[file_count++]
          = (struct wo_reader){ data, next ? next : end, false };
      data = next ? next + strlen (SEPARATOR) : NULL;
    }
}

static void
link_files (unsigned choice)
{
  char *command = concat ("ld -nostdlib --no-entry -o /dev/null ",
                          outputs[choice % ARRAY_SIZE (outputs)], NULL);
  for (unsigned i = 0; i < ARRAY_SIZE (extras); i++)
    if (choice / ARRAY_SIZE (outputs) >> i & 1)
      command = concat (command, " ", extras[i], NULL);
  for (unsigned i = 0; i < file_count; i++)
    command = xasprintf ("%s %u", command, i);
  char **words = buildargv (command);
  struct link_options options = parse_link_options (countargv (words), words);
  add_argument (&options.of_compiler, "-fno-lto");
  options.level = choice & OPTIMISES ? "-O2" : NULL;
  is_relocatable = options.relocatable;
  link_program (&options);
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  (void) argc;
  (void) argv;
  /* Else a link would allocate its buffer, which would then be freed.  */
  static char buffer[BUFSIZ];
  setvbuf (stdout, buffer, _IOFBF, sizeof buffer);
  __sanitizer_install_malloc_and_free_hooks (note_block, ignore_block);
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (!size)
    return 0;
  split_files (data + 1, data + size);
  is_linking = true;
  if (setjmp (way_out) == 0)
    link_files (data[0]);
  is_linking = false;
  while (block_count > 0)
    if (__sanitizer_get_ownership (blocks[--block_count]))
      free (blocks[block_count]);
  return 0;
}
