/* Writing and reading the pieces of WebAssembly that native objects carry.  */

#include "wasm/format/carried.h"

#include "support/containers.h"
#include "support/sparse.h"

/* Its terminating zero is part of it.  */
static const char magic[] = "wasmopt";

#define VERSION 2
#define IS_CXX 1

static void
put_part (struct wo_bytes *bytes, const struct wo_reader *part)
{
  wo_put_uleb (bytes, wo_remaining (part));
  wo_put_rest (bytes, part);
}

void
wo_put_piece (struct wo_bytes *bytes, const struct wo_piece *piece)
{
  wo_put_bytes (bytes, magic, sizeof magic);
  wo_put_uleb (bytes, VERSION);
  wo_put_uleb (bytes, piece->is_cxx ? IS_CXX : 0);
  put_part (bytes, &piece->source);
  put_part (bytes, &piece->reason);
  put_part (bytes, &piece->object);
  put_part (bytes, &piece->names);
}

uint32_t
wo_tag_of_piece (const struct wo_piece *piece)
{
  return xcrc32 (piece->object.next, (int) wo_remaining (&piece->object), ~0U)
         | 1;
}

const char *
wo_get_piece (struct wo_reader *reader, struct wo_piece *piece)
{
  for (size_t i = 0; i < sizeof magic; i++)
    if (wo_get_byte (reader) != (unsigned char) magic[i])
      return "is damaged";
  uint64_t version = wo_get_uleb (reader);
  if (version != 1 && version != VERSION && !reader->failed)
    return "was written by another version of wasmopt";
  piece->is_cxx = wo_get_uleb (reader) & IS_CXX;
  piece->source = wo_get_sized (reader);
  piece->reason = wo_get_sized (reader);
  piece->object = wo_get_sized (reader);
  piece->has_places = version != 1;
  piece->names
      = wo_get_bytes (reader, piece->has_places ? wo_get_uleb (reader) : 0);
  if (reader->failed)
    return "is cut short";
  if (version == 1)
    {
      struct wo_bytes packed = { 0 };
      put_part (&packed, &piece->object);
      wo_put_uleb (&packed, 0);
      piece->object = wo_read_bytes (&packed);
    }
  return wo_is_packed (piece->object, UINT32_MAX) ? NULL : "is damaged";
}
