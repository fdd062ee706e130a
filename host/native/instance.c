/* Linking and starting a module's instance, and finding it by its code.  */

#include "host/native/runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Those whose code can run.  */
static struct wasmopt_instance *instances;
static pthread_mutex_t instances_lock = PTHREAD_MUTEX_INITIALIZER;

/* If each thread has its own, this thread's.  It is not in that list.  */
static _Thread_local struct wasmopt_instance *own_instance;

static void
add_instance (struct wasmopt_instance *instance)
{
  if (instance->module->is_thread_local)
    {
      own_instance = instance;
      return;
    }
  pthread_mutex_lock (&instances_lock);
  instance->next = instances;
  instances = instance;
  pthread_mutex_unlock (&instances_lock);
}

static void
remove_instance (struct wasmopt_instance *instance)
{
  if (instance->module->is_thread_local)
    {
      own_instance = NULL;
      return;
    }
  pthread_mutex_lock (&instances_lock);
  struct wasmopt_instance **link = &instances;
  while (*link && *link != instance)
    link = &(*link)->next;
  if (*link)
    *link = instance->next;
  pthread_mutex_unlock (&instances_lock);
}

static bool
has_code (const struct wo_description *module, const void *code,
          uint32_t *number)
{
  uint32_t count
      = module->count[WO_KIND_FUNCTION] - module->imported[WO_KIND_FUNCTION];
  for (*number = 0; *number < count; ++*number)
    if ((const void *) module->code[*number] == code)
      return true;
  return false;
}

const struct wasmopt_instance *
wo_find_code (const void *code, uint32_t *number)
{
  if (own_instance)
    return has_code (own_instance->module, code, number) ? own_instance : NULL;
  pthread_mutex_lock (&instances_lock);
  const struct wasmopt_instance *instance = instances;
  while (instance && !has_code (instance->module, code, number))
    instance = instance->next;
  pthread_mutex_unlock (&instances_lock);
  return instance;
}

static size_t
size_of_type (char type)
{
  return type == 'v' ? 16 : type == 'i' || type == 'f' ? 4 : 8;
}

union wasmopt_value
wo_evaluate (const struct wasmopt_instance *instance,
             struct wo_initializer initializer, char type)
{
  union wasmopt_value value = { .v128 = { initializer.number, 0 } };
  if (initializer.source == WO_FROM_FUNCTION)
    value.reference = &instance->functions[initializer.number];
  else if (initializer.source == WO_FROM_GLOBAL)
    {
      /* The host's variable is only as wide as its type.  */
      value.i64 = 0;
      memcpy (&value,
              (const char *) instance->imported_globals[initializer.number],
              size_of_type (type));
    }
  return value;
}

/* Whether what has SIZE and LIMITS can be imported as WANTED.  */
static bool
limits_match (uint64_t size, struct wo_limits limits, struct wo_limits wanted)
{
  return limits.type == wanted.type && limits.is_shared == wanted.is_shared
         && size >= wanted.minimum
         && (!wanted.has_maximum
             || (limits.has_maximum && limits.maximum <= wanted.maximum));
}

static bool
link_function (struct wasmopt_instance *instance, struct wo_import import,
               const struct wasmopt_function *given)
{
  struct wasmopt_function *function = &instance->functions[import.index];
  function->code = given ? given->code : import.adapter;
  return function->code && (!given || given->type == function->type);
}

static bool
link_import (struct wasmopt_instance *instance, struct wo_import import,
             struct wo_external given)
{
  const struct wo_description *module = instance->module;
  uint32_t index = import.index;
  if (given.pointer && given.kind != import.kind)
    return false;
  switch (import.kind)
    {
    case WO_KIND_FUNCTION:
      return link_function (instance, import, given.pointer);
    case WO_KIND_TABLE:
      {
        struct wasmopt_table *table = (struct wasmopt_table *) given.pointer;
        instance->tables[index] = table;
        return !table
               || limits_match (table->size, table->limits,
                                module->table_limits[index]);
      }
    case WO_KIND_MEMORY:
      {
        /* Code without checks needs a memory with guard pages.  */
        struct wasmopt_memory *memory
            = (struct wasmopt_memory *) given.pointer;
        *instance->memory = memory;
        return !memory
               || ((memory->is_guarded || module->bounds == WO_BOUNDS_CHECK)
                   && limits_match (wo_memory_size (memory)
                                        / WASMOPT_PAGE_BYTES,
                                    memory->limits, *module->memory_limits));
      }
    case WO_KIND_GLOBAL:
      instance->imported_globals[index] = (void *) given.pointer;
      return given.pointer && given.global_type == module->globals[index].type
             && given.is_mutable == module->globals[index].is_mutable;
    default:
      instance->tags[index] = given.pointer;
      return !given.pointer
             || instance->tags[index]->type == instance->own_tags[index].type;
    }
}

/* Fill in what depends on no import.  */
static bool
make_types_and_functions (struct wasmopt_instance *instance)
{
  const struct wo_description *module = instance->module;
  const char *text = module->type_texts;
  for (uint32_t i = 0; i < module->type_count; i++)
    {
      size_t size = strlen (text) + 1;
      instance->types[i] = wo_intern (text, size);
      if (!instance->types[i])
        return false;
      text += size;
    }

  uint32_t imported = module->imported[WO_KIND_FUNCTION];
  for (uint32_t i = 0; i < module->count[WO_KIND_FUNCTION]; i++)
    instance->functions[i] = (struct wasmopt_function){
      i < imported ? NULL : module->code[i - imported],
      instance->types[module->function_types[i]]
    };
  for (uint32_t i = 0; i < module->count[WO_KIND_TAG]; i++)
    instance->own_tags[i].type = instance->types[module->tag_types[i]];
  return true;
}

/* Make whatever no import has provided.  */
static bool
make_storage (struct wasmopt_instance *instance)
{
  const struct wo_description *module = instance->module;
  for (uint32_t i = 0; i < module->count[WO_KIND_TAG]; i++)
    if (!instance->tags[i])
      instance->tags[i] = &instance->own_tags[i];

  for (uint32_t i = module->imported[WO_KIND_GLOBAL];
       i < module->count[WO_KIND_GLOBAL]; i++)
    {
      const struct wo_global *global = &module->globals[i];
      if (global->value.source == WO_FROM_NUMBER)
        memcpy (&instance->globals[i], global->bits, sizeof global->bits);
      else
        instance->globals[i]
            = wo_evaluate (instance, global->value, global->type);
    }

  for (uint32_t i = 0; i < module->count[WO_KIND_TABLE]; i++)
    if (!instance->tables[i])
      {
        instance->tables[i] = &instance->own_tables[i];
        if (!wo_make_table (instance->tables[i], module->table_limits[i]))
          return false;
      }

  if (module->count[WO_KIND_MEMORY] == 0)
    return true;
  if (!*instance->memory)
    {
      if (!wo_make_memory (&instance->own_memory, *module->memory_limits,
                           module->bounds))
        return false;
      *instance->memory = &instance->own_memory;
    }
  *instance->memory_base = (*instance->memory)->base;
  return true;
}

static void
apply_segments (void *data)
{
  struct wasmopt_instance *instance = data;
  const struct wo_description *module = instance->module;
  for (uint32_t i = 0; i < module->element_count; i++)
    instance->dropped_elements[i] = false;
  for (uint32_t i = 0; i < module->data_count; i++)
    instance->dropped_data[i] = false;

  for (uint32_t i = 0; i < module->element_count; i++)
    {
      const struct wo_segment *segment = &module->elements[i];
      if (segment->target == WO_NO_INDEX)
        continue;
      wasmopt_table_init (instance, segment->target, i,
                          wo_evaluate (instance, segment->offset, 'i').i32, 0,
                          segment->count);
      wasmopt_elem_drop (instance, i);
    }
  for (uint32_t i = 0; i < module->data_count; i++)
    {
      const struct wo_segment *segment = &module->data[i];
      if (segment->target == WO_NO_INDEX)
        continue;
      wasmopt_memory_init (instance, i,
                           wo_evaluate (instance, segment->offset, 'i').i32, 0,
                           segment->count);
      wasmopt_data_drop (instance, i);
    }
}

static wasmopt_status
link_instance (struct wasmopt_instance *instance,
               const struct wo_external *externals)
{
  const struct wo_description *module = instance->module;
  if (!make_types_and_functions (instance))
    return WASMOPT_NO_MEMORY;
  for (uint32_t i = 0; i < module->import_count; i++)
    if (!link_import (instance, module->imports[i], externals[i]))
      return WASMOPT_UNLINKABLE;
  return make_storage (instance) ? WASMOPT_OK : WASMOPT_NO_MEMORY;
}

wasmopt_status
wo_instantiate (struct wasmopt_instance *instance,
                const struct wo_external *externals)
{
  if (instance->module->version != WO_RUNTIME_VERSION)
    return WASMOPT_UNLINKABLE;
  wo_release (instance);
  wasmopt_status status = link_instance (instance, externals);
  if (status != WASMOPT_OK)
    {
      wo_release (instance);
      return status;
    }

  add_instance (instance);
  wo_catch_faults ();
  status = wo_enter (apply_segments, instance);

  /* The imports that the start function calls may use the exports.  */
  instance->is_ready = status == WASMOPT_OK;
  if (instance->is_ready && instance->module->start != WO_NO_INDEX)
    status = wo_call (instance, instance->module->start, NULL);
  instance->is_ready = status == WASMOPT_OK;
  return status;
}

void
wo_release (struct wasmopt_instance *instance)
{
  const struct wo_description *module = instance->module;
  if (module->version != WO_RUNTIME_VERSION)
    return;
  remove_instance (instance);
  instance->is_ready = false;
  for (uint32_t i = 0; i < module->count[WO_KIND_TABLE]; i++)
    {
      free (instance->own_tables[i].elements);
      instance->own_tables[i] = (struct wasmopt_table){ 0 };
      instance->tables[i] = NULL;
    }
  wo_free_memory (&instance->own_memory);
  *instance->memory = NULL;
}

struct wo_external
wo_export (const struct wasmopt_instance *instance, enum wo_kind kind,
           uint32_t index)
{
  struct wo_external external = { .kind = kind };
  if (!instance->is_ready)
    return external;
  switch (kind)
    {
    case WO_KIND_FUNCTION:
      external.pointer = &instance->functions[index];
      break;
    case WO_KIND_TABLE:
      external.pointer = instance->tables[index];
      break;
    case WO_KIND_MEMORY:
      external.pointer = *instance->memory;
      break;
    case WO_KIND_GLOBAL:
      external.pointer = index < instance->module->imported[WO_KIND_GLOBAL]
                             ? instance->imported_globals[index]
                             : &instance->globals[index];
      external.global_type = instance->module->globals[index].type;
      external.is_mutable = instance->module->globals[index].is_mutable;
      break;
    default:
      external.pointer = instance->tags[index];
    }
  return external;
}
