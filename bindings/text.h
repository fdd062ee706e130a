/* Writing JavaScript and HTML in which the user's names stay text.  What these
   return lasts as long as the command.  */

#ifndef WASMOPT_BINDINGS_TEXT_H
#define WASMOPT_BINDINGS_TEXT_H

#include "support/arguments.h"
#include "support/bytes.h"

/* The first line of each file says this, and so shows that it may be replaced.
 */
#define GENERATED_MARK "Made by wasmopt; a new link replaces this file."

void put (struct wo_bytes *out, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
/* What has been put in TEXT, as a string.  */
const char *finished (struct wo_bytes *text);
const char *joined (const struct arguments *items, const char *separator);

bool is_word_character (char character);
/* A string literal.  */
const char *quoted (const char *text);
/* NAME as a key in an object literal; as one in a type; and looked up.  */
const char *literal_key (const char *name);
const char *type_key (const char *name);
const char *property (const char *object, const char *name);
/* The identifier, not a reserved word, that is nearest to NAME.  */
const char *identifier (const char *name);

/* The relative URL of the file at PATH, from beside it.  */
const char *url_of_sibling (const char *path);
const char *escaped_for_html (const char *text);

#endif
