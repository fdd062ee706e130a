/* { dg-options "-std=c++20" } */
/* Awaiting a task that finishes at once, many times over, must not grow the stack.  */
#include <coroutine>
#include <cstdio>
struct job
{
  struct promise_type
  {
    std::coroutine_handle<> next = std::noop_coroutine ();
    int value;
    job get_return_object () { return { std::coroutine_handle<promise_type>::from_promise (*this) }; }
    std::suspend_always initial_suspend () { return {}; }
    struct last
    {
      bool await_ready () noexcept { return false; }
      std::coroutine_handle<> await_suspend (std::coroutine_handle<promise_type> h) noexcept { return h.promise ().next; }
      void await_resume () noexcept {}
    };
    last final_suspend () noexcept { return {}; }
    void return_value (int v) { value = v; }
    void unhandled_exception () {}
  };
  std::coroutine_handle<promise_type> h;
  ~job () { h.destroy (); }
  bool await_ready () { return false; }
  std::coroutine_handle<> await_suspend (std::coroutine_handle<> c) { h.promise ().next = c; return h; }
  int await_resume () { return h.promise ().value; }
};
job digit (int i) { co_return i % 10; }
job total (int n) { int s = 0; for (int i = 0; i < n; i++) s += co_await digit (i); co_return s; }
int main () { job j = total (3000000); j.h.resume (); std::printf ("%d\n", j.h.promise ().value); }
