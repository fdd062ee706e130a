/* NAME.html: host/web/page.html, with its blanks filled in.  */

#include "bindings/plan.h"
#include "support/tool.h"

struct wo_bytes
make_page (const struct bindings *bindings, const struct wasm_module *module)
{
  const struct
  {
    const char *blank, *text;
  } fillings[] = {
    { "{{mark}}", GENERATED_MARK },
    { "{{name}}", escaped_for_html (bindings->paths->name) },
    { "{{loader}}", url_of_sibling (bindings->paths->loader) },
    { "{{files}}", imports_wasi (module, FILE_CALLS) ? "" : "hidden" },
    { "{{script}}",
      (const char *) read_file (home_path ("web/page.js")).data },
  };
  struct wo_bytes out = { 0 };
  const char *next
      = (const char *) read_file (home_path ("web/page.html")).data;
  while (*next)
    {
      size_t i = 0;
      while (i < ARRAY_SIZE (fillings)
             && !after_prefix (next, fillings[i].blank))
        i++;
      if (i == ARRAY_SIZE (fillings))
        wo_put_byte (&out, *next++);
      else
        {
          put (&out, "%s", fillings[i].text);
          next += strlen (fillings[i].blank);
        }
    }
  return out;
}
