/* What the parts of the module reader share.  Unlike the readers of bytes.h,
   these hold the input to every rule of the binary format, and say which one
   it breaks.  */

#ifndef WASMOPT_WASM_READ_H
#define WASMOPT_WASM_READ_H

#include "wasm/module/decode.h"

enum wasm_name_subsection
{
  WASM_NAMES_MODULE,
  WASM_NAMES_FUNCTIONS,
  WASM_NAMES_LOCALS,
  WASM_NAMES_LABELS,
  WASM_NAMES_TYPES,
  WASM_NAMES_TABLES,
  WASM_NAMES_MEMORIES,
  WASM_NAMES_GLOBALS,
  WASM_NAMES_ELEMENTS,
  WASM_NAMES_DATA,
  WASM_NAMES_FIELDS,
  WASM_NAMES_TAGS,
  WASM_NAMES_COUNT
};

/* read-values.c */

/* Unless there is a fault already, record one about the byte AT.  */
void wo_reject (struct wasm_decoder *decoder, const unsigned char *at,
                const char *format, ...) ATTRIBUTE_PRINTF_3;
/* Likewise, that WHAT belongs to a PROPOSAL that is not supported.  */
void wo_refuse (struct wasm_decoder *decoder, const unsigned char *at,
                const char *what, const char *proposal);
/* Whether NUMBER is at most LIMIT.  If not, that is a fault.  */
bool wo_check_limit (struct wasm_decoder *decoder, const unsigned char *at,
                     uint64_t number, uint32_t limit, const char *what);
/* Whether INDEX is below COUNT.  If not, that is a fault.  */
bool wo_check_index (struct wasm_decoder *decoder, const unsigned char *at,
                     uint32_t index, uint32_t count, const char *what);

static inline unsigned
wo_take_byte (struct wasm_decoder *decoder)
{
  if (decoder->in.next < decoder->in.end)
    return *decoder->in.next++;
  wo_reject (decoder, decoder->in.end, "unexpected end");
  return 0;
}

uint32_t wo_take_u32 (struct wasm_decoder *decoder);
/* A signed LEB of at most WIDTH bits.  */
int64_t wo_take_signed (struct wasm_decoder *decoder, unsigned width);
/* An index below COUNT.  */
uint32_t wo_take_index (struct wasm_decoder *decoder, uint32_t count,
                        const char *what);
/* The length of a vector of WHAT: at most LIMIT, and at most the number of
   bytes that are left.  */
uint32_t wo_take_count (struct wasm_decoder *decoder, uint32_t limit,
                        const char *what);
struct wasm_span wo_take_bytes (struct wasm_decoder *decoder, uint32_t size);
/* A length and that many bytes.  */
struct wasm_span wo_take_sized (struct wasm_decoder *decoder);
/* A name, copied to STORAGE.  */
struct wasm_name wo_take_name (struct wasm_decoder *decoder,
                               struct obstack *storage);
enum wasm_type wo_take_type (struct wasm_decoder *decoder);
enum wasm_type wo_take_reference_type (struct wasm_decoder *decoder);

static inline struct wasm_decoder
wo_open_span (struct wasm_span span)
{
  return (struct wasm_decoder){ .in = { span.data, span.data + span.size } };
}

/* decode.c */

/* Step over the declarations of locals at the start of a body.  */
void wo_skip_locals (struct wasm_decoder *decoder);

/* read-sections.c */

/* Read the contents of the section ID, which is not a custom one.  */
void wo_read_section (struct wasm_decoder *decoder, struct wasm_module *module,
                      enum wo_section_id id);

/* Set CANONICAL in each of MODULE's types.  */
void wo_find_canonical_types (struct wasm_module *module);

/* read-names.c */

/* Give MODULE's parts the names in CONTENTS, as far as that is well formed. */
void wo_read_names (struct wasm_module *module, struct wasm_span contents);
/* Where the name of entry INDEX of a subsection that is a plain map is kept;
   null past the last entry, and for another subsection.  */
struct wasm_name *wo_name_slot (const struct wasm_module *module,
                                enum wasm_name_subsection subsection,
                                uint32_t index);

/* validate.c */

/* Check FUNCTION's body and note its features.  Return a decoder that holds
   the fault, if there is one.  */
struct wasm_decoder wo_validate_body (struct wasm_module *module,
                                      uint32_t function);

/* The same, and after each INSTRUCTION tell WATCH the types on the STACK, of
   which the first KEPT were there before.  */
typedef void wasm_watcher (void *context,
                           const struct wasm_decoded *instruction,
                           struct wasm_types stack, unsigned kept);
struct wasm_decoder wo_watch_body (struct wasm_module *module,
                                   uint32_t function, wasm_watcher *watch,
                                   void *context);

#endif
