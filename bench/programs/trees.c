/* build: -DHAVE_CONFIG_H -I$PROGRAMS -I$GCCSRC/include $GCCSRC/libiberty/splay-tree.c $GCCSRC/libiberty/fibheap.c $GCCSRC/libiberty/hashtab.c */
/* libiberty's splay tree, Fibonacci heap and hash table: pointer chasing and callbacks. */
#include "common.h"
#include "fibheap.h"
#include "hashtab.h"
#include "splay-tree.h"

void *xmalloc(size_t size) { return malloc(size); }
void *xcalloc(size_t count, size_t size) { return calloc(count, size); }
void *xrealloc(void *old, size_t size) { return realloc(old, size); }

enum { N = 20000 };
static char words[N][8];

static int equal(const void *a, const void *b) { return strcmp(a, b) == 0; }

int main(int argc, char **argv)
{
  for (int r = 0; r < 14 * scale_of(argc, argv); r++) {
    splay_tree tree = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
    fibheap_t heap = fibheap_new();
    htab_t table = htab_create(16, htab_hash_string, equal, NULL);
    for (int i = 0; i < N; i++) {
      uint32_t key = rnd() % (4 * N);
      splay_tree_insert(tree, key, i);
      fibheap_insert(heap, key * 1024 + i % 1024, words[i]);
      for (int k = 0; k < 4; k++)
        words[i][k] = 'a' + rnd() % 12;
      *htab_find_slot(table, words[i], INSERT) = words[i];
    }
    for (int i = 0; i < N; i++) {
      splay_tree_node next = splay_tree_successor(tree, rnd() % (4 * N));
      mix_word(next ? next->value : 0);
      if (next && i % 3 == 0)
        splay_tree_remove(tree, next->key);
      mix_word(fibheap_min_key(heap));
      mix_word((char *)htab_find(table, fibheap_extract_min(heap)) - words[0]);
    }
    splay_tree_delete(tree);
    fibheap_delete(heap);
    htab_delete(table);
  }
  return report();
}
