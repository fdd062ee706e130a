/* Parsing a file of graph text: its version line, symbols and the heads of its
   functions.  */

#include "graph/evaluate.h"
#include "graph/parser.h"

enum wo_type
wo_parse_type (struct wo_parser *parser)
{
  for (enum wo_type type = WO_BOOL; type < WO_TYPE_COUNT; type++)
    if (wo_accept_word (&parser->scanner, wo_type_name (type)))
      return type;
  wo_fail_expecting (&parser->scanner, "a type");
}

/* Take one of WORDS and return its index, or return -1.  */

static int
accept_one_of (struct wo_scanner *scanner, const char *const *words)
{
  for (int i = 0; words[i]; i++)
    if (wo_accept_word (scanner, words[i]))
      return i;
  return -1;
}

static void
parse_param (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_param param = { .type = wo_parse_type (parser) };
  int role = accept_one_of (scanner, wo_role_words);
  param.role = role < 0 ? WO_ROLE_VALUE : (enum wo_role) role;
  if (wo_accept_key (scanner, "size"))
    param.size = wo_expect_unsigned (scanner, INT32_MAX);
  if (wo_accept_key (scanner, "align"))
    param.align = wo_expect_unsigned (scanner, INT32_MAX);
  if (wo_accept_key (scanner, "scalar"))
    param.scalar = wo_parse_type (parser);
  WO_PUSH (parser->params, param);
}

const struct wo_signature *
wo_parse_signature (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_signature signature = { 0 };
  parser->params.count = 0;
  wo_expect (scanner, '(', "'('");
  if (scanner->token.kind != ')')
    do
      {
        if (!signature.variadic && wo_accept (scanner, WO_TOKEN_ELLIPSIS))
          signature.variadic = true;
        else
          parse_param (parser);
        if (!signature.variadic)
          signature.fixed_count++;
      }
    while (wo_accept (scanner, ','));
  wo_expect (scanner, ')', "',' or ')'");

  /* In an invoke, an arrow may also lead to the successors.  */
  struct wo_scanner before = *scanner;
  if (wo_accept (scanner, WO_TOKEN_ARROW))
    for (enum wo_type type = WO_BOOL; type < WO_TYPE_COUNT; type++)
      if (!signature.result && wo_accept_word (scanner, wo_type_name (type)))
        signature.result = type;
  if (!signature.result)
    {
      before.storage = scanner->storage;
      *scanner = before;
    }
  signature.param_count = parser->params.count;
  signature.params = parser->params.items;
  return wo_intern_signature (parser->unit->module, &signature);
}

struct wo_symbol *
wo_parse_symbol (struct wo_parser *parser, enum wo_symbol_kind kind_if_new)
{
  struct wo_token name
      = wo_expect (&parser->scanner, WO_TOKEN_SYMBOL, "a symbol");
  if (strlen (name.text) != name.size)
    wo_fail_at (&parser->scanner, &name, "a name cannot hold a zero byte");
  return wo_intern_symbol (parser->unit->module, name.text, kind_if_new);
}

int64_t
wo_parse_offset (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (scanner->token.kind != WO_TOKEN_NUMBER
      || !strchr ("+-", scanner->token.text[0]))
    return 0;
  struct wo_token number = wo_take (scanner);
  return wo_token_bits (scanner, &number,
                        wo_width (parser->unit->module->pointer_type));
}

void
wo_parse_line_end (struct wo_parser *parser)
{
  if (parser->scanner.token.kind != WO_TOKEN_END)
    wo_expect (&parser->scanner, '\n', "the end of the line");
  while (wo_accept (&parser->scanner, '\n'))
    continue;
}

static void
parse_attributes (struct wo_scanner *scanner, struct wo_symbol *symbol)
{
  for (;;)
    if (wo_accept_word (scanner, "weak"))
      symbol->binding = WO_BIND_WEAK;
    else if (wo_accept_word (scanner, "local"))
      symbol->binding = WO_BIND_LOCAL;
    else if (wo_accept_word (scanner, "defined"))
      symbol->defined = true;
    else if (wo_accept_word (scanner, "read_only"))
      symbol->read_only = true;
    else if (wo_accept_word (scanner, "thread_local"))
      symbol->is_thread_local = true;
    else if (wo_accept_word (scanner, "string"))
      symbol->is_string = true;
    else if (wo_accept_word (scanner, "distinct"))
      symbol->distinct = true;
    else
      return;
}

static void
parse_contents (struct wo_parser *parser, struct wo_symbol *symbol)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (wo_accept_key (scanner, "size"))
    symbol->size = wo_expect_unsigned (scanner, UINT32_MAX);
  if (wo_accept_key (scanner, "align"))
    symbol->align = wo_expect_unsigned (scanner, UINT32_MAX);
  if (wo_accept_key (scanner, "bytes"))
    {
      struct wo_token bytes = wo_expect (scanner, WO_TOKEN_STRING, "a string");
      if (bytes.size != symbol->size)
        wo_fail_at (scanner, &bytes, "expected %u bytes, found %zu",
                    symbol->size, bytes.size);
      symbol->bytes = xmemdup (bytes.text, bytes.size, bytes.size + 1);
    }
  while (wo_accept (scanner, '['))
    {
      struct wo_data_pointer pointer;
      pointer.offset = wo_expect_unsigned (scanner, UINT32_MAX);
      wo_expect (scanner, ':', "':'");
      pointer.target = wo_parse_symbol (parser, WO_SYMBOL_DATA);
      pointer.addend = wo_parse_offset (parser);
      wo_expect (scanner, ']', "']'");
      WO_PUSH (symbol->pointers, pointer);
    }
}

static void
parse_declaration (struct wo_parser *parser, enum wo_symbol_kind kind)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_token name = scanner->token;
  struct wo_symbol *symbol = wo_parse_symbol (parser, kind);
  if (symbol->size || symbol->bytes || symbol->pointers.count
      || symbol->signature)
    wo_fail_at (scanner, &name, "this symbol was declared before");
  symbol->kind = kind;
  if (kind == WO_SYMBOL_FUNCTION && scanner->token.kind == '(')
    symbol->signature = wo_parse_signature (parser);
  parse_attributes (scanner, symbol);
  if (kind == WO_SYMBOL_DATA)
    parse_contents (parser, symbol);
}

static void
parse_function (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_symbol *symbol = wo_parse_symbol (parser, WO_SYMBOL_FUNCTION);
  struct wo_function *function = wo_new_function (parser->unit->module, symbol,
                                                  wo_parse_signature (parser));
  WO_PUSH (parser->unit->functions, function);
  parser->function = function;
  function->optimize = 2;
  if (wo_accept_key (scanner, "stage"))
    {
      int stage = accept_one_of (scanner, wo_stage_words);
      if (stage < 0)
        wo_fail_expecting (scanner, "source, abi, narrow or frame");
      function->stage = stage;
    }
  if (wo_accept_key (scanner, "optimize"))
    function->optimize = wo_expect_unsigned (scanner, 3);
  if (wo_accept_key (scanner, "catches"))
    function->caught_tags
        = wo_expect_unsigned (scanner, wo_low_bits (WO_TAG_COUNT));
  function->exact = wo_accept_word (scanner, "exact");
  function->optimize_size = wo_accept_word (scanner, "small");
  wo_expect (scanner, '{', "'{'");
  wo_parse_line_end (parser);
  wo_parse_body (parser);
}

static void
parse_header (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  while (wo_accept (scanner, '\n'))
    continue;
  if (!wo_accept_word (scanner, "wasmopt")
      || !wo_accept_word (scanner, "graph"))
    wo_fail_expecting (scanner, "the line 'wasmopt graph 1'");
  struct wo_token version = scanner->token;
  if (wo_expect_unsigned (scanner, UINT32_MAX) != WO_TEXT_VERSION)
    wo_fail_at (scanner, &version, "expected version %d, found %s",
                WO_TEXT_VERSION, version.text);
  if (!wo_accept_key (scanner, "pointer") || wo_accept_word (scanner, "i32"))
    return;
  if (!wo_accept_word (scanner, "i64"))
    wo_fail_expecting (scanner, "i32 or i64");
  parser->unit->module->pointer_type = WO_I64;
}

static void
parse_file (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (setjmp (scanner->on_error))
    return;
  wo_take (scanner);
  parse_header (parser);
  for (wo_parse_line_end (parser); scanner->token.kind != WO_TOKEN_END;
       wo_parse_line_end (parser))
    if (wo_accept_word (scanner, "data"))
      parse_declaration (parser, WO_SYMBOL_DATA);
    else if (wo_accept_word (scanner, "declare"))
      parse_declaration (parser, WO_SYMBOL_FUNCTION);
    else if (wo_accept_word (scanner, "function"))
      parse_function (parser);
    else
      wo_fail_expecting (scanner, "'data', 'declare' or 'function'");
}

static struct wo_source_position
expand_location (wo_location location)
{
  return (struct wo_source_position){
    NULL, location >> WO_COLUMN_BITS, location & wo_low_bits (WO_COLUMN_BITS)
  };
}

static hashval_t
hash_mention (const void *mention)
{
  return htab_hash_string (((const struct wo_mention *) mention)->token.text);
}

static int
mention_has_name (const void *mention, const void *name)
{
  return strcmp (((const struct wo_mention *) mention)->token.text, name) == 0;
}

char *
wo_parse (const char *text, size_t size, struct wo_unit *unit)
{
  *unit = (struct wo_unit){ .module = wo_new_module (WO_I32) };
  unit->module->expand_location = expand_location;
  struct wo_parser parser = {
    .scanner
    = { .at = text, .end = text + size, .line_start = text, .line = 1 },
    .unit = unit,
    .value_table = htab_create (64, hash_mention, mention_has_name, NULL),
    .block_table = htab_create (64, hash_mention, mention_has_name, NULL),
  };
  obstack_init (&parser.scanner.storage);
  parse_file (&parser);
  obstack_free (&parser.scanner.storage, NULL);
  htab_delete (parser.value_table);
  htab_delete (parser.block_table);
  WO_FREE (parser.values);
  WO_FREE (parser.blocks);
  WO_FREE (parser.phi_entries);
  WO_FREE (parser.operands);
  WO_FREE (parser.params);
  WO_FREE (parser.cases);
  return parser.scanner.error;
}

void
wo_free_unit (struct wo_unit *unit)
{
  for (unsigned i = 0; i < unit->functions.count; i++)
    wo_free_function (unit->functions.items[i]);
  WO_FREE (unit->functions);
  wo_free_module (unit->module);
}
