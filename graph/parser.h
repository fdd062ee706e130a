/* What the two halves of the graph text parser share.  */

#ifndef WO_PARSER_H
#define WO_PARSER_H

#include "graph/scanner.h"
#include "graph/text.h"

/* A parsed location is its line above this many bits of column.  */
#define WO_COLUMN_BITS 10

/* A value or block of the present function, from its first mention on.  */
struct wo_mention
{
  struct wo_token token;
  void *thing;
  bool defined;
};

struct wo_phi_entry
{
  struct wo_value *phi, *value;
  struct wo_block *from;
  struct wo_token token;
};

struct wo_parser
{
  struct wo_scanner scanner;
  struct wo_unit *unit;

  struct wo_function *function;
  htab_t value_table, block_table;
  WO_VEC (struct wo_mention *) values, blocks;
  WO_VEC (struct wo_phi_entry) phi_entries;
  WO_VEC (struct wo_value *) operands;
  WO_VEC (struct wo_param) params;
  WO_VEC (struct wo_case) cases;
};

/* parse.c */
enum wo_type wo_parse_type (struct wo_parser *parser);
const struct wo_signature *wo_parse_signature (struct wo_parser *parser);
struct wo_symbol *wo_parse_symbol (struct wo_parser *parser,
                                   enum wo_symbol_kind kind_if_new);
/* A signed number after an address, or 0.  */
int64_t wo_parse_offset (struct wo_parser *parser);
void wo_parse_line_end (struct wo_parser *parser);

/* parse-body.c: all between the braces of PARSER's function.  */
void wo_parse_body (struct wo_parser *parser);

#endif
