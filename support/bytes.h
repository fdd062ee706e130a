/* Writing and reading the primitives of WebAssembly's binary format.  */

#ifndef WASMOPT_WASM_BYTES_H
#define WASMOPT_WASM_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The first bytes of every object and module: the magic and version 1.  */
#define WO_WASM_HEADER "\0asm\1\0\0\0"
#define WO_WASM_HEADER_SIZE 8

/* The length of a LEB that the linker may overwrite.  */
#define WO_PADDED_LEB_SIZE 5

enum wo_section_id
{
  WO_SECTION_CUSTOM,
  WO_SECTION_TYPE,
  WO_SECTION_IMPORT,
  WO_SECTION_FUNCTION,
  WO_SECTION_TABLE,
  WO_SECTION_MEMORY,
  WO_SECTION_GLOBAL,
  WO_SECTION_EXPORT,
  WO_SECTION_START,
  WO_SECTION_ELEMENT,
  WO_SECTION_CODE,
  WO_SECTION_DATA,
  WO_SECTION_DATA_COUNT,
  WO_SECTION_TAG
};

/* A growing buffer.  All zeros is an empty one.  */
struct wo_bytes
{
  unsigned char *data;
  size_t size, capacity;
};

void wo_put_byte (struct wo_bytes *bytes, unsigned byte);
void wo_put_bytes (struct wo_bytes *bytes, const void *data, size_t size);
void wo_put_uleb (struct wo_bytes *bytes, uint64_t value);
void wo_put_sleb (struct wo_bytes *bytes, int64_t value);
void wo_put_padded_uleb (struct wo_bytes *bytes, uint32_t value);
void wo_put_padded_sleb (struct wo_bytes *bytes, int32_t value);
void wo_put_u32 (struct wo_bytes *bytes, uint32_t value);

/* Append the length and then the bytes, of NAME or of PAYLOAD.  */
void wo_put_name (struct wo_bytes *bytes, const char *name);
void wo_put_sized (struct wo_bytes *bytes, const struct wo_bytes *payload);

/* Append a section or a subsection.  PAYLOAD stays the caller's.  */
void wo_put_section (struct wo_bytes *bytes, unsigned id,
                     const struct wo_bytes *payload);

/* Append all that is left of FILE.  False if reading failed.  */
bool wo_put_stream (struct wo_bytes *bytes, FILE *file);

/* Release the memory of BYTES and leave it empty.  */
void wo_bytes_free (struct wo_bytes *bytes);

/* A vector's items, as they are gathered.  All zeros is an empty one.  */
struct wo_list
{
  struct wo_bytes bytes;
  unsigned count;
};

/* Count one more item, and return where to append it.  */
struct wo_bytes *wo_add_item (struct wo_list *list);

/* Append LIST as a vector, and empty it.  */
void wo_put_list (struct wo_bytes *bytes, struct wo_list *list);

/* A cursor over bytes that someone else owns.  A read that is malformed or
   passes the end gives zero, sets FAILED and moves to the end, so a caller
   may check once, after a run of reads.  */
struct wo_reader
{
  const unsigned char *next, *end;
  bool failed;
};

struct wo_reader wo_read_bytes (const struct wo_bytes *bytes);
struct wo_reader wo_read_text (const char *text);

static inline size_t
wo_remaining (const struct wo_reader *reader)
{
  return reader->end - reader->next;
}

unsigned wo_get_byte (struct wo_reader *reader);
uint64_t wo_get_uleb (struct wo_reader *reader);
int64_t wo_get_sleb (struct wo_reader *reader);
uint32_t wo_get_u32 (struct wo_reader *reader);

/* Read the length of a vector, which fails unless there is at least a byte
   left for each element.  */
size_t wo_get_count (struct wo_reader *reader);

/* Step over SIZE bytes, or over a length and that many bytes (a name, a
   function's body), and return a reader of them.  */
struct wo_reader wo_get_bytes (struct wo_reader *reader, size_t size);
struct wo_reader wo_get_sized (struct wo_reader *reader);

/* Step over a string that a zero ends, and return it without that.  */
struct wo_reader wo_get_terminated (struct wo_reader *reader);

/* Step over the header of an object or module; false if it is not one.  */
bool wo_get_header (struct wo_reader *reader);

/* Step over a section or a subsection.  False at the end and on failure.  */
bool wo_get_section (struct wo_reader *reader, unsigned *id,
                     struct wo_reader *payload);

/* Whether what is left of READER is exactly TEXT.  */
bool wo_reader_equals (const struct wo_reader *reader, const char *text);

/* Whether the same bytes are left of A and B.  */
bool wo_same_bytes (struct wo_reader a, struct wo_reader b);

/* Whether READER starts with TEXT.  */
bool wo_reader_starts (struct wo_reader reader, const char *text);

/* Append what is left of READER; or its length and then that.  */
void wo_put_rest (struct wo_bytes *bytes, const struct wo_reader *reader);
void wo_put_sized_rest (struct wo_bytes *bytes, struct wo_reader reader);

#endif
