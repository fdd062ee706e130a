/* Writing a file of dependencies for make.  */

#ifndef WASMOPT_SUPPORT_MAKE_RULE_H
#define WASMOPT_SUPPORT_MAKE_RULE_H

#include <stdio.h>

#include "support/arguments.h"

/* Say that TARGET depends on FILES, each of which may also go missing.  */
void print_make_rule (FILE *out, const char *target,
                      const struct arguments *files);

#endif
