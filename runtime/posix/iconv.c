/* iconv in any locale.  wasi-libc's reads and writes UTF-8 by the locale in
   force, so in "C" it would drop what is not ASCII.  The linker binds the
   program's calls to this.  */

#include <iconv.h>
#include <locale.h>

size_t __wasmopt_iconv (iconv_t conversion, char **in, size_t *in_left,
                        char **out, size_t *out_left);

size_t
__wasmopt_iconv (iconv_t conversion, char **in, size_t *in_left, char **out,
                 size_t *out_left)
{
  locale_t own = uselocale (newlocale (LC_CTYPE_MASK, "C.UTF-8", 0));
  size_t result = iconv (conversion, in, in_left, out, out_left);
  freelocale (uselocale (own));
  return result;
}
