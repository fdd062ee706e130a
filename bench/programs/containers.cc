/* build: -fno-exceptions */
/* The standard containers and algorithms, from each compiler's own library. */
#include "common.h"
#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>

enum { N = 20000 };

static void count_words()
{
  std::map<std::string, int> ordered;
  std::unordered_map<uint32_t, int> hashed;
  for (int i = 0; i < N; i++) {
    std::string word;
    for (int k = 2 + rnd() % 4; k; k--)
      word += 'a' + rnd() % 8;
    ordered[word]++;
    hashed[rnd() % N] += i;
  }
  for (const auto &[word, count] : ordered)
    mix_word(word.size() * count + word.back());
  uint32_t total = 0;
  for (const auto &[key, value] : hashed)
    total += key * value;
  mix_word(total);
}

static void shortest_paths()
{
  using arc = std::pair<int, int>;
  std::vector<std::vector<arc>> arcs(N);
  for (auto &from : arcs)
    for (int k = 0; k < 5; k++) {
      int length = 1 + rnd() % 100;
      from.emplace_back(length, rnd() % N);
    }
  std::vector<int> distance(N, 1 << 30);
  std::priority_queue<arc, std::vector<arc>, std::greater<arc>> work;
  work.emplace(distance[0] = 0, 0);
  while (!work.empty()) {
    auto [so_far, node] = work.top();
    work.pop();
    for (auto [length, next] : arcs[node])
      if (so_far + length < distance[next])
        work.emplace(distance[next] = so_far + length, next);
  }
  std::deque<int> window;
  for (int each : distance) {
    window.push_back(each);
    if (window.size() > 100)
      window.pop_front();
    mix_word(window[window.size() / 2]);
  }
  std::stable_sort(distance.begin(), distance.end());
  distance.erase(std::unique(distance.begin(), distance.end()), distance.end());
  mix_word(std::accumulate(distance.begin(), distance.end(), 0u));
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 20 * scale_of(argc, argv); r++) {
    count_words();
    shortest_paths();
  }
  return report();
}
