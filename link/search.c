/* Choosing the members of archives to load.

   Each archive is first searched where it stands, as GNU ld does it, so that a
   link which works natively takes the same members.  What is then still
   missing comes from all the archives as a group, and last from the system's.
 */

#include "link/link.h"

#include <libiberty/fibheap.h>

void
offer_member (struct link *link, struct input *member)
{
  WO_PUSH (member->archive->members, member);
  for (unsigned i = 0; i < member->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &member->object.symbols.items[i];
      if (own->flags & (WO_LINK_UNDEFINED | WO_LINK_LOCAL))
        continue;
      struct symbol *symbol = intern_symbol (link, own->name);
      if (is_shortcut (member, symbol))
        continue;
      struct offer *offer = allocate (link, sizeof *offer);
      *offer = (struct offer){ symbol, member,
                               own->kind == WO_ENTITY_DATA
                                   && !(own->flags & WO_LINK_WEAK),
                               .position = link->offer_count++ };
      *(symbol->offers ? &symbol->last_offer->next : &symbol->offers) = offer;
      symbol->last_offer = offer;
      WO_PUSH (member->archive->offers, offer);
    }
}

/* Or may yet be, if a common symbol replaces a weak one.  */

static bool
is_needed (const struct offer *offer)
{
  const struct symbol *symbol = offer->symbol;
  return !offer->member->is_loaded
         && (symbol->strength == STRENGTH_UNDEFINED
                 ? symbol->is_wanted
                 : (symbol->strength == STRENGTH_COMMON
                    || symbol->strength == STRENGTH_WEAK)
                       && offer->is_initialised && !offer->is_passed);
}

static void
accept (struct link *link, const struct offer *offer)
{
  offer->member->loaded_for = offer->symbol;
  load_input (link, offer->member);
}

/* GNU ld goes through the index until a round misses no new name, and never
   looks again at what it found defined.  The heap has the offers in that
   order: by round, and then by position.  */

void
search_archive (struct link *link, const struct archive *archive)
{
  fibheap_t heap = fibheap_new ();
  FOR_EACH (offer, archive->offers)
    {
      offer->is_passed = false;
      if (is_needed (offer))
        fibheap_insert (heap, offer->position, offer);
    }
  for (unsigned round = 0, misses = link->miss_count; !fibheap_empty (heap);)
    {
      fibheapkey_t key = fibheap_min_key (heap);
      if (key / link->offer_count > round)
        {
          if (misses == link->miss_count)
            break;
          misses = link->miss_count;
          round++;
        }
      struct offer *taken = fibheap_extract_min (heap);
      unsigned next = link->wanted.count;
      taken->is_passed |= taken->symbol->strength == STRENGTH_WEAK;
      if (is_needed (taken))
        accept (link, taken);
      for (; next < link->wanted.count; next++)
        for (struct offer *offer = link->wanted.items[next]->offers; offer;
             offer = offer->next)
          if (offer->member->archive == archive && is_needed (offer))
            fibheap_insert (heap,
                            key - taken->position + offer->position
                                + (offer->position < taken->position
                                       ? link->offer_count
                                       : 0),
                            offer);
    }
  fibheap_delete (heap);
}

/* Null if there is none, or if the first may yet be closed.  */

static struct offer *
first_offer (const struct symbol *symbol)
{
  struct offer *offer = symbol->offers;
  while (offer && offer->member->archive->state == ARCHIVE_CLOSED)
    offer = offer->next;
  return offer && offer->member->archive->state == ARCHIVE_OPEN ? offer : NULL;
}

void
search_group (struct link *link, struct archive *const *archives,
              unsigned count, unsigned misses)
{
  while (misses != link->miss_count)
    {
      misses = link->miss_count;
      for (unsigned i = 0; i < count; i++)
        search_archive (link, archives[i]);
    }
}

void
search_again (struct link *link)
{
  bool is_incomplete = false;
  FOR_EACH (symbol, link->wanted)
    is_incomplete |= symbol->strength == STRENGTH_UNDEFINED && symbol->offers;
  if (is_incomplete)
    search_group (link, link->archives.items, link->archives.count, 0);
}

/* The earliest offer goes first, so that what replaces a part of libc is in
   place before libc's members come.  */

void
search_all_archives (struct link *link)
{
  if (link->options->relocatable && !link->options->shared)
    return;
  fibheap_t heap = fibheap_new ();
  for (unsigned next = 0;;)
    {
      for (; next < link->wanted.count; next++)
        {
          struct offer *offer = first_offer (link->wanted.items[next]);
          if (offer && offer->symbol->strength == STRENGTH_UNDEFINED)
            fibheap_insert (heap, offer->position, offer);
        }
      if (fibheap_empty (heap))
        break;
      const struct offer *offer = fibheap_extract_min (heap);
      if (offer->symbol->strength == STRENGTH_UNDEFINED && is_needed (offer))
        accept (link, offer);
    }
  fibheap_delete (heap);
}
