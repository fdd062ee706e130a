/* Drawing a function for its dump page.  */

#ifndef WO_DRAWING_H
#define WO_DRAWING_H

#include "graph/text.h"

/* Write the SIZE bytes of TEXT so that HTML shows them as they are.  */
void wo_print_escaped (FILE *out, const char *text, size_t size);

/* Write an SVG element that shows FUNCTION, which must be sound.  This
   computes its MemorySSA.  */
void wo_draw_function (FILE *out, struct wo_function *function);

#endif
