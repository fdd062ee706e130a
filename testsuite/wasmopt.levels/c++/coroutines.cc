/* A coroutine's frame holds pointers to its own parts, and passes on what it
   throws.  */
/* { dg-options "-std=c++20" } */
#include <cassert>
#include <coroutine>

struct Numbers
{
  struct promise_type
  {
    int value;
    Numbers get_return_object () { return { Handle::from_promise (*this) }; }
    std::suspend_always initial_suspend () { return {}; }
    std::suspend_always final_suspend () noexcept { return {}; }
    std::suspend_always yield_value (int next) { value = next; return {}; }
    void return_void () {}
    void unhandled_exception () { throw; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle handle;
  int next () { handle.resume (); return handle.promise ().value; }
};

static Numbers
squares (int count)
{
  for (int i = 1; i <= count; i++)
    co_yield i * i;
  throw count;
}

int
main ()
{
  Numbers numbers = squares (3);
  int sum = 0;
  try
    {
      for (;;)
        sum += numbers.next ();
    }
  catch (int count)
    {
      sum += 100 * count;
    }
  numbers.handle.destroy ();
  assert (sum == 314);
  std::noop_coroutine ().resume ();
}
