/* The custom sections that say who made an object or module, and what an
   engine must support to run it.  */

#ifndef WASMOPT_WASM_FORMAT_DESCRIPTIONS_H
#define WASMOPT_WASM_FORMAT_DESCRIPTIONS_H

#include "support/bytes.h"
#include "support/containers.h"

#define WO_PRODUCERS_SECTION "producers"
#define WO_FEATURES_SECTION "target_features"

/* Four bytes, which count those from address 0 that only a null pointer would
   reach.  A host may take a write there for a fault.  */
#define WO_NULL_SECTION "null_size"

/* A feature, or a producer with its version.  The text is borrowed.  */
struct wo_entry
{
  struct wo_reader name, version;
  bool is_forbidden; /* Of a feature that is to be written.  */
};

/* No name comes twice; the first counts.  */
struct wo_entries
{
  struct wo_entry *items;
  unsigned count, capacity;
};

enum wo_producer_field
{
  WO_LANGUAGES,
  WO_TOOLS,
  WO_SDKS,
  WO_PRODUCER_FIELDS
};

struct wo_producers
{
  struct wo_entries fields[WO_PRODUCER_FIELDS];
};

void wo_add_entry (struct wo_entries *entries, const char *name,
                   const char *version);
bool wo_has_entry (const struct wo_entries *entries, struct wo_reader name);

/* Add what a section's CONTENTS list, as far as they can be read.  Features
   that it only forbids are left out.  */
void wo_read_producers (struct wo_producers *producers,
                        struct wo_reader contents);
void wo_read_features (struct wo_entries *features, struct wo_reader contents);

/* How the CONTENTS of the features' section mark NAME: '+' if it is used, '-'
   if it is forbidden, or else 0.  */
int wo_feature_mark (struct wo_reader contents, const char *name);

/* Append a section's contents, and empty the list.  */
void wo_put_producers (struct wo_bytes *out, struct wo_producers *producers);
void wo_put_features (struct wo_bytes *out, struct wo_entries *features);

#endif
