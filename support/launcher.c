/* The launcher of a program linked with -mrunnable.  */

#include "support/launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/tool.h"

/* Linux reads 127 bytes of the first line, or 255 since version 5.1.  */
#define LONGEST_INTERPRETER 120

static void
put_text (struct wo_bytes *bytes, const char *text)
{
  wo_put_bytes (bytes, text, strlen (text));
}

static void
put_shell_word (struct wo_bytes *bytes, const char *word)
{
  put_text (bytes, "'");
  for (; *word; word++)
    if (*word == '\'')
      put_text (bytes, "'\\''");
    else
      wo_put_byte (bytes, (unsigned char) *word);
  put_text (bytes, "'");
}

/* The launcher for this installation.  */
static struct wo_bytes
make_launcher (bool *needs_shell)
{
  /* By its full path, since test scripts often set their own PATH.  */
  char *runner = sibling_path ("wasmopt");
  struct wo_bytes result = { 0 };
  *needs_shell
      = strlen (runner) > LONGEST_INTERPRETER || strpbrk (runner, " \t\n");
  if (!*needs_shell)
    {
      put_text (&result, "#!");
      put_text (&result, runner);
      put_text (&result, " run\n");
    }
  else
    {
      /* The kernel knows no quoting.  The shell never reads past exec.  */
      put_text (&result, "#!/bin/sh\nexec ");
      put_shell_word (&result, runner);
      put_text (&result, " run -- \"$0\" \"$@\"\n");
    }
  free (runner);
  return result;
}

void
add_launcher (struct wo_bytes *file)
{
  bool needs_shell;
  struct wo_bytes result = make_launcher (&needs_shell);
  wo_put_bytes (&result, file->data, file->size);
  wo_bytes_free (file);
  *file = result;
}

bool
has_shell_launcher (const char *path)
{
  bool needs_shell;
  struct wo_bytes launcher = make_launcher (&needs_shell);
  FILE *file
      = needs_shell && access (path, X_OK) == 0 ? fopen (path, "re") : NULL;
  size_t same = 0;
  while (file && same < launcher.size && getc (file) == launcher.data[same])
    same++;
  bool has_it = same == launcher.size;
  if (file)
    fclose (file);
  wo_bytes_free (&launcher);
  return has_it;
}

size_t
launcher_size (const struct wo_bytes *file)
{
  if (file->size < 2 || memcmp (file->data, "#!", 2) != 0)
    return 0;
  size_t size = strnlen ((const char *) file->data, file->size);
  bool module_follows
      = file->size - size >= WO_WASM_HEADER_SIZE
        && memcmp (file->data + size, WO_WASM_HEADER, WO_WASM_HEADER_SIZE)
               == 0;
  return module_follows ? size : 0;
}

struct wo_bytes
read_without_launcher (const char *path)
{
  struct wo_bytes file = read_file (path);
  size_t size = launcher_size (&file);
  file.size -= size;
  memmove (file.data, file.data + size, file.size + 1);
  return file;
}
