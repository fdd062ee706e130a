/* Transfers keep their order when a coroutine is resumed from inside another,
   or from inside itself, and an exception reaches the first resumer.  */
/* { dg-options "-std=c++20" } */
#include <coroutine>
#include <string>
#include "check.h"

using handle = std::coroutine_handle<>;
static std::string trace;

static bool starts_at_once;
struct start : std::suspend_always { bool await_ready () { return starts_at_once; } };

struct task
{
  struct promise_type
  {
    task get_return_object () { return { std::coroutine_handle<promise_type>::from_promise (*this) }; }
    start initial_suspend () { return {}; }
    std::suspend_always final_suspend () noexcept { return {}; }
    /* One size for all, so that a new frame takes the last one's address.  */
    static void *operator new (size_t) { return ::operator new (256); }
    static void operator delete (void *frame) { ::operator delete (frame); }
    void return_void () {}
    void unhandled_exception () { throw; }
  };
  handle own;
  ~task () { own.destroy (); }
};

struct go : std::suspend_always
{
  handle next;
  bool reenter = false;
  handle await_suspend (handle self)
  {
    handle target = next;
    if (reenter)
      {
        self.resume ();
        trace += "r";
      }
    return target;
  }
};

static task say (char letter) { trace += letter; co_return; }
static task fails () { throw 7; co_return; }
static task hop (handle next) { co_await go{ {}, next }; }
static task reenters (handle inner, handle outer)
{
  co_await go{ {}, outer, true };
  co_await go{ {}, inner };
}
static task nests (handle inner, handle last)
{
  inner.resume ();
  trace += "n";
  co_await go{ {}, last };
}
static task bounce (handle *other, int rounds, int *count)
{
  for (int i = 0; i < rounds; i++)
    {
      ++*count;
      co_await go{ {}, *other };
    }
}

int
main ()
{
  task a = say ('a'), b = say ('b'), again = reenters (a.own, b.own);
  hop (again.own).own.resume ();
  CHECK (trace == "arb");

  task c = say ('c'), d = say ('d'), inner = hop (c.own), outer = nests (inner.own, d.own);
  hop (outer.own).own.resume ();
  CHECK (trace == "arbcnd");

  task thrower = fails (), middle = hop (thrower.own);
  try { hop (middle.own).own.resume (); }
  catch (int number) { trace += '0' + number; }
  CHECK (trace == "arbcnd7");

  /* A frame that a loop resumed last is reborn as one that no loop resumes.  */
  task e = say ('e'), last = fails (), before = hop (last.own);
  void *address = last.own.address ();
  try { before.own.resume (); } catch (int) {}
  last.own.destroy ();
  last.own = std::noop_coroutine ();
  starts_at_once = true;
  CHECK (hop (e.own).own.address () == address);
  starts_at_once = false;
  CHECK (trace == "arbcnd7e");

  handle ping, pong;
  int count = 0;
  task first = bounce (&pong, 1000000, &count), second = bounce (&ping, 1000000, &count);
  ping = first.own;
  pong = second.own;
  ping.resume ();
  CHECK (count == 2000000);

  handle noop = *(handle *) escape (&(ping = std::noop_coroutine ()));
  noop.resume ();
  noop.destroy ();
}
