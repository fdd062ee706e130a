/* { dg-options "-pthread" } */
/* Threads throw and jump at once, a static is made once, and thread_local objects die with their thread.  */
#include <atomic>
#include <csetjmp>
#include <cstdio>
#include <future>
#include <stdexcept>
#include <string>
#include <vector>
static std::atomic<int> made, ended;
struct once { once () { made++; } };
struct each { ~each () { ended++; } };
static int
attempt (int id)
{
  static once shared;
  thread_local each own;
  volatile int right = 0;
  for (volatile int i = 0; i < 300; i = i + 1)
    {
      std::jmp_buf back;
      try { throw std::runtime_error (std::to_string (id)); }
      catch (const std::exception &e) { right = right + (std::stoi (e.what ()) == id); }
      if (!setjmp (back))
        std::longjmp (back, id);
    }
  if (id == 3)
    throw std::out_of_range ("three");
  return right;
}
int main ()
{
  std::vector<std::future<int>> results;
  for (int id = 1; id <= 4; id++)
    results.push_back (std::async (std::launch::async, attempt, id));
  for (auto &result : results)
    try { std::printf ("%d\n", result.get ()); }
    catch (const std::out_of_range &e) { std::puts (e.what ()); }
  results.clear ();
  std::printf ("made %d, ended %d\n", made.load (), ended.load ());
}
