/* build: -fno-exceptions -DNDEBUG <pdqsort.h> <tsl> */
/* held out.  Count in Tessil's robin_map, and rank the counts with pdqsort. */
#include "common.h"
#include <pdqsort.h>
#include <tsl/robin_map.h>
#include <vector>

struct Hash {
  size_t operator()(uint32_t key) const { return key * 2654435761u >> 7; }
};

static void rank()
{
  tsl::robin_map<uint32_t, int, Hash> counts;
  for (int i = 0; i < 60000; i++) {
    uint32_t range = 1 + rnd() % 40000;
    counts[rnd() % range]++;
    if (i % 4 == 0)
      mix_word(counts.erase(rnd() % 40000));
  }
  std::vector<std::pair<int, uint32_t>> ranked;
  std::vector<uint32_t> keys;
  for (const auto &[key, count] : counts)
    ranked.emplace_back(count, key), keys.push_back(key);
  pdqsort(ranked.begin(), ranked.end());
  pdqsort(keys.begin(), keys.end());
  for (size_t i = 0; i < keys.size(); i++)
    mix_word(ranked[i].second + counts.count(keys[i] + 1));
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 80 * scale_of(argc, argv); r++)
    rank();
  return report();
}
