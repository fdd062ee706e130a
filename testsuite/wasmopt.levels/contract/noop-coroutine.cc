/* { dg-options "-std=c++20" } */
/* GCC calls the resume function of std::noop_coroutine () with a type other than its own.  */
#include <coroutine>
#include <cstdio>
struct task
{
  struct promise_type
  {
    task get_return_object () { return {}; }
    std::suspend_never initial_suspend () { return {}; }
    std::suspend_never final_suspend () noexcept { return {}; }
    void return_void () {}
    void unhandled_exception () {}
  };
};
struct park
{
  bool await_ready () { return false; }
  std::coroutine_handle<> await_suspend (std::coroutine_handle<>) { return next; }
  void await_resume () {}
  std::coroutine_handle<> next;
};
__attribute__ ((noipa)) task f (std::coroutine_handle<> next) { co_await park{ next }; }
int main () { f (std::noop_coroutine ()); std::puts ("ok"); }
