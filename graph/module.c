/* Modules, and their interned symbols and signatures.  */

#include "graph/module.h"

static hashval_t
hash_symbol (const void *symbol)
{
  return htab_hash_string (((const struct wo_symbol *) symbol)->name);
}

static int
symbol_has_name (const void *symbol, const void *name)
{
  return strcmp (((const struct wo_symbol *) symbol)->name, name) == 0;
}

static hashval_t
hash_signature (const void *entry)
{
  const struct wo_signature *signature = entry;
  return iterative_hash (signature->params,
                         signature->param_count * sizeof (struct wo_param),
                         signature->result);
}

static int
signatures_equal (const void *first, const void *second)
{
  const struct wo_signature *a = first, *b = second;
  return a->result == b->result && a->variadic == b->variadic
         && a->fixed_count == b->fixed_count
         && a->param_count == b->param_count
         && (a->param_count == 0
             || !memcmp (a->params, b->params,
                         a->param_count * sizeof (struct wo_param)));
}

struct wo_module *
wo_new_module (enum wo_type pointer_type)
{
  struct wo_module *module = XCNEW (struct wo_module);
  module->pointer_type = pointer_type;
  module->symbols_by_name
      = htab_create (64, hash_symbol, symbol_has_name, NULL);
  module->signatures
      = htab_create (64, hash_signature, signatures_equal, NULL);
  obstack_init (&module->storage);
  return module;
}

void
wo_free_module (struct wo_module *module)
{
  for (unsigned i = 0; i < module->symbols.count; i++)
    {
      free (module->symbols.items[i]->bytes);
      WO_FREE (module->symbols.items[i]->pointers);
    }
  WO_FREE (module->symbols);
  WO_FREE (module->constructors);
  htab_delete (module->symbols_by_name);
  htab_delete (module->signatures);
  obstack_free (&module->storage, NULL);
  free (module);
}

const char *
wo_module_string (struct wo_module *module, const char *text)
{
  return obstack_copy0 (&module->storage, text, strlen (text));
}

struct wo_symbol *
wo_find_symbol (struct wo_module *module, const char *name)
{
  return htab_find_with_hash (module->symbols_by_name, name,
                              htab_hash_string (name));
}

struct wo_symbol *
wo_intern_symbol (struct wo_module *module, const char *name,
                  enum wo_symbol_kind kind)
{
  void **place = htab_find_slot_with_hash (module->symbols_by_name, name,
                                           htab_hash_string (name), INSERT);
  if (!*place)
    {
      struct wo_symbol *symbol = XOBNEW (&module->storage, struct wo_symbol);
      *symbol = (struct wo_symbol){ .name = wo_module_string (module, name),
                                    .id = module->symbols.count,
                                    .kind = kind,
                                    .align = 1 };
      WO_PUSH (module->symbols, symbol);
      *place = symbol;
    }
  return *place;
}

const struct wo_signature *
wo_intern_signature (struct wo_module *module,
                     const struct wo_signature *signature)
{
  void **place = htab_find_slot (module->signatures, signature, INSERT);
  if (!*place)
    {
      struct wo_signature *copy
          = obstack_copy (&module->storage, signature, sizeof *signature);
      copy->params
          = signature->param_count == 0
                ? NULL
                : obstack_copy (&module->storage, signature->params,
                                signature->param_count * sizeof *copy->params);
      *place = copy;
    }
  return *place;
}

const struct wo_signature *
wo_plain_signature (struct wo_module *module, enum wo_type result,
                    unsigned count, const enum wo_type *types)
{
  struct wo_param *params = XCNEWVEC (struct wo_param, count);
  for (unsigned i = 0; i < count; i++)
    params[i].type = types[i];
  struct wo_signature plain = { result, false, count, count, params };
  const struct wo_signature *signature = wo_intern_signature (module, &plain);
  free (params);
  return signature;
}
