/* Threads that allocate, throw and exit.  With an argument, one of them uses
   what another has freed, or overflows its stack's array.  */

#include <cstring>
#include <map>
#include <pthread.h>
#include <string>
#include <thread>
#include <vector>

static int *volatile shared;

static void
work (int depth)
{
  char local[10] = "";
  std::map<int, std::string> words;
  for (int i = 0; i < 200; i++)
    words[i] = std::string (i, 'x') + local;
  if (!depth)
    throw words;
  work (depth - 1);
}

static void
run (bool exits)
{
  for (int round = 0; round < 20; round++)
    try
      {
        work (3);
      }
    catch (const std::map<int, std::string> &)
      {
      }
  char local[10] = "", *volatile used = local;
  if (exits && !*used)
    pthread_exit (nullptr);
}

int
main (int argc, char **argv)
{
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++)
    threads.emplace_back (run, i % 2);
  for (std::thread &thread : threads)
    thread.join ();
  std::thread ([] { shared = new int; }).join ();
  if (argc > 1 && strcmp (argv[1], "leak") == 0)
    shared = nullptr;
  std::thread ([] { delete shared; }).join ();
  if (argc > 1 && strcmp (argv[1], "freed") == 0)
    std::thread ([] { *shared = 1; }).join ();
  if (argc > 1 && strcmp (argv[1], "stack") == 0)
    std::thread ([=] { volatile char array[2]; array[argc] = 1; }).join ();
}
