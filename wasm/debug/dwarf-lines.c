/* DWARF's table of files and lines.  */

#include "wasm/debug/dwarf-parts.h"

/* One byte steps the line by LINE_BASE and up to LINE_RANGE more, and the
   address by as much as is left.  */
enum
{
  LINE_BASE = -5,
  LINE_RANGE = 14,
  FIRST_SPECIAL = DW_LNS_set_isa + 1
};

unsigned
wo_file_number (struct wo_dwarf *dwarf, const char *name)
{
  const struct wo_interned *file
      = wo_intern_bytes (dwarf, &dwarf->file_numbers, name, strlen (name) + 1,
                         dwarf->files.count);
  if (file->number == dwarf->files.count)
    WO_PUSH (dwarf->files, file->bytes);
  return file->number + (dwarf->version < 5);
}

static void
put_extended (struct wo_bytes *out, unsigned opcode, unsigned operand_size)
{
  wo_put_byte (out, 0);
  wo_put_uleb (out, 1 + operand_size);
  wo_put_byte (out, opcode);
}

static void
put_step (struct wo_bytes *out, unsigned opcode, unsigned operand)
{
  wo_put_byte (out, opcode);
  wo_put_uleb (out, operand);
}

static void
put_row (struct wo_bytes *out, const struct wo_line *last,
         const struct wo_line *row)
{
  if (row->file != last->file)
    put_step (out, DW_LNS_set_file, row->file);
  if (row->column != last->column)
    put_step (out, DW_LNS_set_column, row->column);
  if (row->ends_prologue)
    wo_put_byte (out, DW_LNS_set_prologue_end);

  int64_t lines = (int64_t) row->line - last->line;
  if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE)
    {
      wo_put_byte (out, DW_LNS_advance_line);
      wo_put_sleb (out, lines);
      lines = 0;
    }
  unsigned special = FIRST_SPECIAL + (lines - LINE_BASE);
  unsigned bytes = row->offset - last->offset;
  if (bytes <= (UINT8_MAX - special) / LINE_RANGE)
    special += bytes * LINE_RANGE;
  else
    put_step (out, DW_LNS_advance_pc, bytes);
  wo_put_byte (out, special);
}

void
wo_add_lines (struct wo_dwarf *dwarf, struct wo_symbol *function,
              uint32_t size, const struct wo_line *rows, unsigned count)
{
  static const struct wo_line start = { .file = 1, .line = 1 };
  struct wo_section *program = &dwarf->line_program;
  put_extended (&program->bytes, DW_LNE_set_address, WO_ADDRESS_SIZE);
  wo_put_relocated (program, RELOCATE_FUNCTION_OFFSET, function, 0);
  const struct wo_line *last = &start;
  for (unsigned i = 0; i < count; last = &rows[i++])
    put_row (&program->bytes, last, &rows[i]);
  put_step (&program->bytes, DW_LNS_advance_pc, size - last->offset);
  put_extended (&program->bytes, DW_LNE_end_sequence, 0);
}

static void
put_string (struct wo_bytes *out, const char *text)
{
  wo_put_bytes (out, text, strlen (text) + 1);
}

/* Each name is whole or relative to the unit's folder, which is number 0.  */

static void
put_files (const struct wo_dwarf *dwarf, struct wo_bytes *out)
{
  static const unsigned char only_paths[]
      = { 1, DW_LNCT_path, DW_FORM_string };
  if (dwarf->version >= 5)
    {
      wo_put_bytes (out, only_paths, sizeof only_paths);
      wo_put_uleb (out, 1);
      put_string (out, dwarf->folder);
      wo_put_bytes (out, only_paths, sizeof only_paths);
      wo_put_uleb (out, dwarf->files.count);
    }
  else
    wo_put_byte (out, 0);
  for (unsigned i = 0; i < dwarf->files.count; i++)
    {
      put_string (out, dwarf->files.items[i]);
      if (dwarf->version < 5)
        wo_put_bytes (out, "\0\0", 3); /* The folder, time and size.  */
    }
  if (dwarf->version < 5)
    wo_put_byte (out, 0);
}

void
wo_write_lines (struct wo_dwarf *dwarf, struct wo_section *section)
{
  static const unsigned char operand_counts[FIRST_SPECIAL]
      = { [DW_LNS_advance_pc] = 1,       [DW_LNS_advance_line] = 1,
          [DW_LNS_set_file] = 1,         [DW_LNS_set_column] = 1,
          [DW_LNS_fixed_advance_pc] = 1, [DW_LNS_set_isa] = 1 };
  struct wo_bytes *out = &section->bytes;
  wo_put_u32 (out, 0);
  wo_put_u16 (out, dwarf->version);
  if (dwarf->version >= 5)
    {
      wo_put_byte (out, WO_ADDRESS_SIZE);
      wo_put_byte (out, 0); /* No segments.  */
    }
  size_t header = out->size;
  wo_put_u32 (out, 0);
  wo_put_byte (out, 1); /* The shortest instruction.  */
  if (dwarf->version >= 4)
    wo_put_byte (out, 1);  /* Operations in one.  */
  wo_put_byte (out, true); /* Each row is a statement.  */
  wo_put_byte (out, LINE_BASE & 0xff);
  wo_put_byte (out, LINE_RANGE);
  wo_put_byte (out, FIRST_SPECIAL);
  wo_put_bytes (out, operand_counts + 1, sizeof operand_counts - 1);
  put_files (dwarf, out);
  wo_close_length (out, header);

  struct wo_section *program = &dwarf->line_program;
  section->relocations = program->relocations;
  for (unsigned i = 0; i < section->relocations.count; i++)
    section->relocations.items[i].offset += out->size;
  wo_put_bytes (out, program->bytes.data, program->bytes.size);
  wo_bytes_free (&program->bytes);
  wo_close_length (out, 0);
}
