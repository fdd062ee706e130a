/* The graph as text, which docs/internals/graph.md describes.  */

#ifndef WO_TEXT_H
#define WO_TEXT_H

#include <stdio.h>

#include "graph/graph.h"

#define WO_TEXT_VERSION 1

/* What one file holds.  */
struct wo_unit
{
  struct wo_module *module;
  WO_VEC (struct wo_function *) functions;
};

/* Parsing (parse.c).  */

/* Read the SIZE bytes of TEXT into UNIT, which is to be freed either way, and
   has yet to be verified.  Return null, or "LINE:COLUMN: message" to free.  */
char *wo_parse (const char *text, size_t size, struct wo_unit *unit);
void wo_free_unit (struct wo_unit *unit);

/* Printing (print.c).  */

void wo_print_unit (FILE *out, const struct wo_unit *unit);
/* The same as a string to free.  */
char *wo_unit_text (const struct wo_unit *unit);
void wo_print_function (FILE *out, const struct wo_function *function);
/* A whole file: the header, the symbols that FUNCTION names, and FUNCTION.  */
void wo_print_file (FILE *out, const struct wo_function *function);

/* SIZE BYTES in quotes, with escapes as in WebAssembly's text format.  */
void wo_print_quoted (FILE *out, const unsigned char *bytes, size_t size);

/* Parts of a function, with no newline.  */
void wo_print_instruction (FILE *out, const struct wo_function *function,
                           const struct wo_value *instruction);
void wo_print_operand (FILE *out, const struct wo_function *function,
                       const struct wo_value *value);
void wo_print_block_name (FILE *out, const struct wo_function *function,
                          const struct wo_block *block);

/* The words for flags (by bit number), stages and roles, each list ended by a
   null.  */
extern const char *const wo_flag_words[];
extern const char *const wo_stage_words[];
extern const char *const wo_role_words[];

#endif
