/* Parsing the slots, blocks and instructions of a function.  What is well
   spelt is built as written, and left to the verifier to judge.  */

#include <libiberty/safe-ctype.h>

#include "graph/evaluate.h"
#include "graph/parser.h"
#include "support/arguments.h"

/* The mention of TOKEN's name in TABLE, whose thing is null if it is new.  */

static struct wo_mention *
find_mention (struct wo_parser *parser, htab_t table,
              const struct wo_token *token)
{
  void **place = htab_find_slot_with_hash (
      table, token->text, htab_hash_string (token->text), INSERT);
  if (!*place)
    {
      struct wo_mention mention = { .token = *token };
      *place
          = obstack_copy (&parser->scanner.storage, &mention, sizeof mention);
    }
  return *place;
}

static struct wo_mention *
mention_value (struct wo_parser *parser, const struct wo_token *token)
{
  struct wo_mention *mention
      = find_mention (parser, parser->value_table, token);
  if (!mention->thing)
    {
      mention->thing = wo_new_value (parser->function, WO_COPY, WO_VOID, 0);
      WO_PUSH (parser->values, mention);
    }
  return mention;
}

/* The block joins the function's list where it is defined.  */

static struct wo_mention *
mention_block (struct wo_parser *parser, const struct wo_token *token)
{
  for (enum wo_type type = WO_BOOL; type < WO_TYPE_COUNT; type++)
    if (strcmp (token->text, wo_type_name (type)) == 0)
      wo_fail_at (&parser->scanner, token, "a type cannot name a block");
  struct wo_mention *mention
      = find_mention (parser, parser->block_table, token);
  if (!mention->thing)
    {
      struct wo_block *block = wo_allocate (parser->function, sizeof *block);
      block->id = parser->function->block_id_limit++;
      block->function = parser->function;
      mention->thing = block;
      WO_PUSH (parser->blocks, mention);
    }
  return mention;
}

static void *
define (struct wo_parser *parser, struct wo_mention *mention,
        const struct wo_token *token)
{
  if (mention->defined)
    wo_fail_at (&parser->scanner, token, "'%.40s' was defined before",
                token->text);
  mention->defined = true;
  return mention->thing;
}

static struct wo_block *
parse_block_name (struct wo_parser *parser)
{
  struct wo_token name
      = wo_expect (&parser->scanner, WO_TOKEN_WORD, "a block");
  return mention_block (parser, &name)->thing;
}

static struct wo_value *
parse_constant (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_token number = wo_take (scanner);
  enum wo_type type
      = wo_accept (scanner, ':') ? wo_parse_type (parser) : WO_I32;
  unsigned __int128 bits = 0;
  if (type == WO_BOOL)
    wo_fail_at (scanner, &number, "a bool is 'true' or 'false'");
  if ((type != WO_F32 && type != WO_F64) || strchr (number.text, 'x'))
    bits = wo_token_bits (scanner, &number, wo_width (type));
  else if (type == WO_F32)
    memcpy (&bits, &(float){ wo_token_real (scanner, &number, true) }, 4);
  else
    memcpy (&bits, &(double){ wo_token_real (scanner, &number, false) }, 8);
  return wo_const_bits (parser->function, type, bits, bits >> 64);
}

static struct wo_value *
parse_slot_address (struct wo_parser *parser)
{
  struct wo_function *function = parser->function;
  struct wo_token number = parser->scanner.token;
  unsigned id = wo_expect_unsigned (&parser->scanner, UINT32_MAX);
  if (id >= function->slots.count)
    wo_fail_at (&parser->scanner, &number, "there is no slot $%u", id);
  return wo_slot_address (function, function->slots.items[id],
                          wo_parse_offset (parser));
}

static struct wo_value *
parse_named_leaf (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_function *function = parser->function;
  struct wo_token word = scanner->token;
  if (wo_accept_word (scanner, "true") || wo_accept_word (scanner, "false"))
    return wo_const (function, WO_BOOL, word.text[0] == 't');
  if (wo_accept_word (scanner, "undef"))
    {
      wo_expect (scanner, ':', "':' and a type");
      return wo_undef (function, wo_parse_type (parser));
    }
  if (word.kind != WO_TOKEN_WORD || !after_prefix (word.text, "arg")
      || !ISDIGIT (word.text[3]))
    wo_fail_expecting (scanner, "an operand");
  word.text += 3;
  unsigned index = wo_token_bits (scanner, &word, 32);
  if (index >= function->signature->param_count)
    wo_fail_at (scanner, &word, "there is no parameter arg%u", index);
  wo_take (scanner);
  return wo_param (function, index);
}

static struct wo_value *
parse_operand (struct wo_parser *parser, enum wo_symbol_kind kind_if_new)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_token token = scanner->token;
  if (wo_accept (scanner, WO_TOKEN_VALUE))
    return mention_value (parser, &token)->thing;
  if (wo_accept (scanner, '$'))
    return parse_slot_address (parser);
  if (token.kind == WO_TOKEN_NUMBER)
    return parse_constant (parser);
  if (token.kind != WO_TOKEN_SYMBOL)
    return parse_named_leaf (parser);
  struct wo_symbol *symbol = wo_parse_symbol (parser, kind_if_new);
  return wo_symbol_address (parser->function, symbol,
                            wo_parse_offset (parser));
}

static void
parse_operand_list (struct wo_parser *parser)
{
  int next = parser->scanner.token.kind;
  if (next == '\n' || next == '!' || next == ')' || next == WO_TOKEN_ARROW)
    return;
  do
    {
      struct wo_value *operand = parse_operand (parser, WO_SYMBOL_DATA);
      WO_PUSH (parser->operands, operand);
    }
  while (wo_accept (&parser->scanner, ','));
}

static void
parse_call (struct wo_parser *parser, struct wo_value *call)
{
  struct wo_value *callee = parse_operand (parser, WO_SYMBOL_FUNCTION);
  wo_expect (&parser->scanner, '(', "'('");
  parse_operand_list (parser);
  wo_expect (&parser->scanner, ')', "',' or ')'");
  WO_PUSH (parser->operands, callee);
  if (wo_accept_word (&parser->scanner, "as"))
    call->signature = wo_parse_signature (parser);
}

static void
parse_phi (struct wo_parser *parser, struct wo_value *phi)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (scanner->token.kind != '[')
    return;
  do
    {
      wo_expect (scanner, '[', "'['");
      struct wo_phi_entry entry = { .phi = phi, .token = scanner->token };
      entry.from = parse_block_name (parser);
      wo_expect (scanner, ':', "':'");
      entry.value = parse_operand (parser, WO_SYMBOL_DATA);
      wo_expect (scanner, ']', "']'");
      WO_PUSH (parser->phi_entries, entry);
    }
  while (wo_accept (scanner, ','));
}

/* The size and alignment of an access that does not give them.  */
#define NATURAL UINT16_MAX

static void
parse_memory_ref (struct wo_parser *parser, struct wo_memory_ref *memory)
{
  struct wo_scanner *scanner = &parser->scanner;
  memory->size = memory->align = NATURAL;
  for (;;)
    if (wo_accept_key (scanner, "symbol"))
      memory->symbol = wo_parse_symbol (parser, WO_SYMBOL_DATA);
    else if (wo_accept_key (scanner, "offset"))
      memory->offset = wo_expect_unsigned (scanner, UINT32_MAX);
    else if (wo_accept_key (scanner, "size"))
      memory->size = wo_expect_unsigned (scanner, NATURAL - 1);
    else if (wo_accept_key (scanner, "align"))
      memory->align = wo_expect_unsigned (scanner, NATURAL - 1);
    else if (wo_accept_key (scanner, "set"))
      memory->alias_set = wo_expect_unsigned (scanner, INT32_MAX);
    else if (wo_accept_key (scanner, "clique"))
      memory->restrict_clique = wo_expect_unsigned (scanner, UINT16_MAX);
    else if (wo_accept_key (scanner, "base"))
      memory->restrict_base = wo_expect_unsigned (scanner, UINT16_MAX);
    else
      return;
}

static void
parse_immediates (struct wo_parser *parser, struct wo_value *value)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (wo_has (value, WO_HAS_MEMORY_REF | WO_IS_ATOMIC))
    parse_memory_ref (parser, &value->memory);
  else if ((value->opcode == WO_ALLOCA && wo_accept_key (scanner, "align"))
           || (wo_has (value, WO_HAS_LANE) && wo_accept_key (scanner, "lane")))
    value->index = wo_expect_unsigned (scanner, UINT32_MAX);
  else if (value->opcode == WO_I8X16_SHUFFLE
           && wo_accept_key (scanner, "lanes"))
    {
      struct wo_token lanes = wo_expect (scanner, WO_TOKEN_NUMBER, "a number");
      unsigned __int128 bits = wo_token_bits (scanner, &lanes, 128);
      value->bits[0] = bits;
      value->bits[1] = bits >> 64;
    }
}

static float
parse_weight (struct wo_scanner *scanner)
{
  struct wo_token number = wo_expect (scanner, WO_TOKEN_NUMBER, "a number");
  if (number.text[0] == '-')
    wo_fail_at (scanner, &number, "a weight cannot be negative");
  return wo_token_real (scanner, &number, true);
}

static void
parse_successors (struct wo_parser *parser, struct wo_block *block)
{
  struct wo_scanner *scanner = &parser->scanner;
  do
    {
      struct wo_edge *edge
          = wo_add_edge (block, parse_block_name (parser), -1);
      if (scanner->token.kind == WO_TOKEN_NUMBER)
        edge->probability = parse_weight (scanner);
    }
  while (wo_accept (scanner, ','));
  for (unsigned i = 0; i < block->successors.count; i++)
    if (block->successors.items[i]->probability < 0)
      block->successors.items[i]->probability = 1.0F / block->successors.count;
}

static void
parse_cases (struct wo_parser *parser, struct wo_value *value)
{
  struct wo_scanner *scanner = &parser->scanner;
  parser->cases.count = 0;
  do
    {
      struct wo_case item;
      item.low = item.high = wo_expect_unsigned (scanner, UINT64_MAX);
      if (wo_accept_word (scanner, "to"))
        item.high = wo_expect_unsigned (scanner, UINT64_MAX);
      wo_expect (scanner, ':', "':'");
      item.successor = wo_expect_unsigned (scanner, UINT32_MAX);
      WO_PUSH (parser->cases, item);
    }
  while (wo_accept (scanner, ','));
  value->cases.count = parser->cases.count;
  value->cases.items
      = obstack_copy (&parser->function->storage, parser->cases.items,
                      parser->cases.count * sizeof (struct wo_case));
}

/* Whether TEXT starts with WORD, followed by a dot or nothing.  */

static bool
starts_with_word (const char *text, const char *word)
{
  const char *rest = after_prefix (text, word);
  return rest && (!*rest || *rest == '.');
}

static void
decode_opcode (struct wo_parser *parser, const struct wo_token *word,
               struct wo_value *value)
{
  value->opcode = 0;
  while (wo_has (value, WO_IS_LEAF)
         || !starts_with_word (word->text, wo_opcodes[value->opcode].text))
    if (++value->opcode == WO_OPCODE_COUNT)
      wo_fail_at (&parser->scanner, word, "there is no opcode '%.40s'",
                  word->text);
  const char *rest = word->text + strlen (wo_opcodes[value->opcode].text);
  while (*rest++)
    {
      unsigned bit = 0;
      while (!starts_with_word (rest, wo_flag_words[bit]))
        if (!wo_flag_words[++bit])
          wo_fail_at (&parser->scanner, word, "there is no flag '%.40s'",
                      rest);
      value->flags |= 1U << bit;
      rest += strlen (wo_flag_words[bit]);
    }
}

/* The rest of the line whose opcode is WORD.  */

static void
parse_instruction (struct wo_parser *parser, const struct wo_token *word,
                   struct wo_value *value)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_block *block = parser->function->last_block;
  if (!block)
    wo_fail_at (scanner, word, "expected a block's label before this");
  decode_opcode (parser, word, value);
  wo_insert (value, block, NULL);

  parser->operands.count = 0;
  if (value->opcode == WO_PHI)
    parse_phi (parser, value);
  else if (wo_has (value, WO_CALLS))
    parse_call (parser, value);
  else
    parse_operand_list (parser);
  wo_resize_operands (parser->function, value, parser->operands.count);
  for (unsigned i = 0; i < parser->operands.count; i++)
    wo_set_operand (value, i, parser->operands.items[i]);

  parse_immediates (parser, value);
  if (wo_has (value, WO_ENDS_BLOCK) && wo_accept (scanner, WO_TOKEN_ARROW))
    parse_successors (parser, block);
  if (value->opcode == WO_SWITCH && wo_accept_word (scanner, "cases"))
    parse_cases (parser, value);
  if (wo_accept (scanner, '!'))
    {
      uint64_t line
          = wo_expect_unsigned (scanner, UINT32_MAX >> WO_COLUMN_BITS);
      wo_expect (scanner, ':', "':' and a column");
      uint64_t column = wo_expect_unsigned (scanner, UINT32_MAX);
      value->location
          = line << WO_COLUMN_BITS | (column >> WO_COLUMN_BITS ? 0 : column);
    }
}

static void
parse_definition (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_token name = wo_take (scanner);
  struct wo_value *value
      = define (parser, mention_value (parser, &name), &name);
  wo_expect (scanner, ':', "':' and a type");
  value->type = wo_parse_type (parser);
  wo_expect (scanner, '=', "'='");
  struct wo_token word = wo_expect (scanner, WO_TOKEN_WORD, "an opcode");
  parse_instruction (parser, &word, value);
}

static void
parse_label (struct wo_parser *parser, const struct wo_token *name)
{
  struct wo_function *function = parser->function;
  struct wo_block *block = define (parser, mention_block (parser, name), name);
  block->prev = function->last_block;
  *(block->prev ? &block->prev->next : &function->first_block) = block;
  function->last_block = block;
  block->frequency = wo_accept_key (&parser->scanner, "frequency")
                         ? parse_weight (&parser->scanner)
                         : 1;
}

static void
parse_slot (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  struct wo_token sigil = wo_expect (scanner, '$', "'$'");
  struct wo_slot *slot = wo_new_slot (parser->function, 0, 1);
  if (wo_expect_unsigned (scanner, UINT32_MAX) != slot->id)
    wo_fail_at (scanner, &sigil, "expected the next slot, $%u", slot->id);
  if (wo_accept_key (scanner, "size"))
    slot->size = wo_expect_unsigned (scanner, UINT32_MAX);
  if (wo_accept_key (scanner, "align"))
    slot->align = wo_expect_unsigned (scanner, UINT32_MAX);
  slot->is_argument_copy = wo_accept_word (scanner, "argument_copy");
}

static void
parse_line (struct wo_parser *parser)
{
  struct wo_scanner *scanner = &parser->scanner;
  if (scanner->token.kind == WO_TOKEN_VALUE)
    {
      parse_definition (parser);
      return;
    }
  struct wo_token word
      = wo_expect (scanner, WO_TOKEN_WORD, "an instruction, a label or '}'");
  if (wo_accept (scanner, ':'))
    parse_label (parser, &word);
  else if (strcmp (word.text, "slot") == 0)
    parse_slot (parser);
  else
    parse_instruction (parser, &word,
                       wo_new_value (parser->function, WO_COPY, WO_VOID, 0));
}

/* Record that the thing with ID, below LIMIT, has MENTION's name.  */

static void
record_name (struct wo_parser *parser, const struct wo_mention *mention,
             struct wo_names *names, unsigned id, unsigned limit)
{
  const struct wo_token *token = &mention->token;
  if (!mention->defined)
    wo_fail_at (&parser->scanner, token, "'%.40s' is never defined",
                token->text);
  if (!names->by_id)
    names->by_id = wo_allocate (parser->function, limit * sizeof (char *));
  names->count = limit;
  names->by_id[id] = wo_module_string (parser->unit->module, token->text);

  struct wo_token digits = *token;
  digits.text += token->kind == WO_TOKEN_WORD && token->text[0] == 'b';
  if (!*digits.text || digits.text[strspn (digits.text, "0123456789")])
    return;
  uint64_t number = wo_token_bits (&parser->scanner, &digits, 60);
  if (number >= names->shift)
    names->shift = number + 1;
}

static void
record_names (struct wo_parser *parser)
{
  struct wo_function *function = parser->function;
  for (unsigned i = 0; i < parser->blocks.count; i++)
    {
      const struct wo_mention *mention = parser->blocks.items[i];
      record_name (parser, mention, &function->block_names,
                   ((struct wo_block *) mention->thing)->id,
                   function->block_id_limit);
    }
  for (unsigned i = 0; i < parser->values.count; i++)
    {
      const struct wo_mention *mention = parser->values.items[i];
      record_name (parser, mention, &function->value_names,
                   ((struct wo_value *) mention->thing)->id,
                   function->value_id_limit);
    }
}

/* Give ENTRY to the first edge from its block that has none.  */

static void
place_phi_entry (struct wo_parser *parser, const struct wo_phi_entry *entry)
{
  const struct wo_edge_list *edges = &entry->from->successors;
  for (unsigned i = 0; i < edges->count; i++)
    if (edges->items[i]->to == entry->phi->block
        && !wo_operand (entry->phi, edges->items[i]->predecessor_index))
      {
        wo_set_operand (entry->phi, edges->items[i]->predecessor_index,
                        entry->value);
        return;
      }
  wo_fail_at (&parser->scanner, &entry->token,
              "no edge from '%.40s' is left for this entry",
              entry->token.text);
}

static void
fill_phis (struct wo_parser *parser)
{
  const struct wo_phi_entry *entries = parser->phi_entries.items;
  for (unsigned first = 0, end = 0; first < parser->phi_entries.count;
       first = end)
    {
      struct wo_value *phi = entries[first].phi;
      while (end < parser->phi_entries.count && entries[end].phi == phi)
        end++;
      wo_resize_operands (parser->function, phi, end - first);
      for (unsigned i = first; i < end; i++)
        if (end - first == phi->block->predecessors.count)
          place_phi_entry (parser, &entries[i]);
        else
          wo_set_operand (phi, i - first, entries[i].value);
    }
}

/* Fill in what VALUE's text left to its operands' types.  */

static void
complete (struct wo_parser *parser, struct wo_value *value)
{
  if (wo_has (value, WO_HAS_MEMORY_REF | WO_IS_ATOMIC))
    {
      struct wo_memory_ref *memory = &value->memory;
      if (memory->size == NATURAL)
        memory->size = wo_type_size (
            wo_is_scalar_access (value) ? wo_accessed_type (value) : WO_VOID);
      if (memory->align == NATURAL)
        memory->align = memory->size ? memory->size : 1;
    }
  else if (wo_has (value, WO_CALLS) && !value->signature)
    {
      unsigned count = value->operand_count - 1;
      enum wo_type *types = XNEWVEC (enum wo_type, count);
      for (unsigned i = 0; i < count; i++)
        types[i] = wo_operand (value, i)->type;
      value->signature = wo_plain_signature (parser->unit->module, value->type,
                                             count, types);
      free (types);
    }
}

void
wo_parse_body (struct wo_parser *parser)
{
  htab_empty (parser->value_table);
  htab_empty (parser->block_table);
  parser->values.count = parser->blocks.count = parser->phi_entries.count = 0;
  while (!wo_accept (&parser->scanner, '}'))
    {
      parse_line (parser);
      wo_parse_line_end (parser);
    }
  record_names (parser);
  fill_phis (parser);
  WO_FOR_BLOCKS (block, parser->function)
    WO_FOR_INSTRUCTIONS (value, block)
      complete (parser, value);
}
