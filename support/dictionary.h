/* A hash table of things by their names.  Unlike libiberty's, it holds the
   hashes itself, so a search reads only the thing that it finds.  */

#ifndef WASMOPT_SUPPORT_DICTIONARY_H
#define WASMOPT_SUPPORT_DICTIONARY_H

#include "support/bytes.h"

/* All zeros is an empty one.  A thing's first member must be its name.  */
struct wo_dictionary
{
  struct wo_dictionary_slot *slots;
  size_t count, capacity;
};

/* The thing called NAME, or null.  */
void *wo_look_up (const struct wo_dictionary *table, struct wo_reader name);

/* Where that thing is held.  If null is, the caller must put one there.  */
void **wo_place_of_name (struct wo_dictionary *table, struct wo_reader name);

#endif
