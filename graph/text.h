/* The graph as text, which docs/graph.md describes.  */

#ifndef WO_TEXT_H
#define WO_TEXT_H

#include <stdio.h>

#include "graph/graph.h"

#define WO_TEXT_VERSION 1

/* Printing (print.c).  */

/* The version line, which starts a file.  */
void wo_print_header (FILE *out, const struct wo_module *module);
void wo_print_symbol (FILE *out, const struct wo_symbol *symbol);
void wo_print_function (FILE *out, const struct wo_function *function);
/* A whole file: the header, the symbols that FUNCTION names, and FUNCTION.  */
void wo_print_file (FILE *out, const struct wo_function *function);

/* Parts of a function, with no newline.  */
void wo_print_instruction (FILE *out, const struct wo_function *function,
                           const struct wo_value *instruction);
void wo_print_operand (FILE *out, const struct wo_function *function,
                       const struct wo_value *value);
void wo_print_block_name (FILE *out, const struct wo_function *function,
                          const struct wo_block *block);
void wo_print_signature (FILE *out, const struct wo_signature *signature);

/* The words for flags (by bit number), stages and roles, each list ended by a
   null.  */
extern const char *const wo_flag_words[];
extern const char *const wo_stage_words[];
extern const char *const wo_role_words[];

#endif
