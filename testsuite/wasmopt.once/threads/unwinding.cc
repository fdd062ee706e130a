/* A C++ thread that exits or is cancelled destroys its objects, and the locks
   of one byte work.  */
/* { dg-options "-pthread" } */

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cxxabi.h>
#include <mutex>
#include <pthread.h>
#include <thread>
#include <unistd.h>

static void
say (void *text)
{
  std::puts (static_cast<const char *> (text));
}

struct noisy
{
  const char *text;
  ~noisy () { std::puts (text); }
};

static void *
leave (void *is_cancelled)
{
  thread_local noisy own{ "5 thread_local" };
  noisy outer{ "4 outer" };
  pthread_cleanup_push (say, (void *) "3 handler");
  try
    {
      noisy inner{ "1 inner" };
      if (!is_cancelled)
        pthread_exit (&own);
      for (;;)
        sleep (1000);
    }
  catch (std::exception &)
    {
    }
  catch (abi::__forced_unwind &)
    {
      std::puts ("2 seen");
      throw;
    }
  pthread_cleanup_pop (0);
  return nullptr;
}

static std::once_flag flag;
static int attempts;

static void
fail_first ()
{
  try
    {
      std::call_once (flag, [] {
        std::this_thread::sleep_for (std::chrono::milliseconds (2));
        if (++attempts == 1)
          throw 1;
      });
    }
  catch (int)
    {
    }
}

/* More than a thread can list without the heap.  */
static std::recursive_timed_mutex many[40];
static int count;

static void
nest ()
{
  fail_first ();
  for (int round = 0; round < 200; round++)
    {
      for (int depth = 0; depth < 2; depth++)
        for (auto &each : many)
          each.lock ();
      for (auto &each : many)
        each.unlock ();
      int old = count;
      std::this_thread::yield ();
      count = old + 1;
      for (auto &each : many)
        each.unlock ();
    }
}

int
main ()
{
  static_assert (sizeof (std::mutex) + sizeof (std::condition_variable) == 2);
  pthread_t thread;
  void *result;
  pthread_create (&thread, nullptr, leave, nullptr);
  pthread_join (thread, &result);
  std::puts (result && result != PTHREAD_CANCELED ? "exited" : "?");
  pthread_create (&thread, nullptr, leave, &thread);
  pthread_cancel (thread);
  pthread_join (thread, &result);
  std::puts (result == PTHREAD_CANCELED ? "cancelled" : "?");

  std::thread a (nest), b (nest), c (nest);
  a.join (), b.join (), c.join ();
  std::printf ("%d attempts, %d rounds\n", attempts, count);
  many[0].lock ();
  std::thread ([] {
    std::puts (many[0].try_lock_for (std::chrono::milliseconds (2)) ? "?" : "timed out");
  }).join ();

  noisy own{ "first thread unwound" };
  std::thread ([first = pthread_self ()] {
    void *value;
    std::puts (!pthread_join (first, &value) && value == &flag ? "last" : "?");
  }).detach ();
  pthread_exit (&flag);
}
