/* libgfortran changes to the "C" locale for each formatted transfer, and back.
   Here every locale writes numbers alike.  */

#include <config.h>

#include <locale.h>

#define newlocale(categories, name, base) ((locale_t) 0)
#define uselocale(locale) ((locale_t) 0)
#define freelocale(locale) ((void) 0)
