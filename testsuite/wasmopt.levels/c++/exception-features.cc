/* Catching by type, exception_ptr, nested exceptions, the exceptions that the
   language itself throws, and an exception that crosses libc's frames.  */
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>
#include <typeinfo>

struct Left { int left = 1; virtual ~Left () {} };
struct Right { int right = 2; virtual ~Right () {} };
struct Both : Left, virtual Right {};
struct Watch
{
  ~Watch () { printf ("unwinding %d\n", std::uncaught_exceptions ()); }
};
struct Member
{
  Watch watch;
  Member () try { throw 3; } catch (int) { puts ("in constructor"); }
};

static void
report (void (*body) ())
try
  {
    body ();
    puts ("nothing");
  }
catch (const Right &right) { printf ("right %d\n", right.right); }
catch (const Right *right) { printf ("pointer %d\n", right ? right->right : 0); }
catch (long double number) { printf ("wide %g\n", (double) number); }
catch (const std::exception &error)
  {
    printf ("%s\n", error.what ());
    if (dynamic_cast<const std::nested_exception *> (&error))
      report ([] {
        try { throw; }
        catch (const std::exception &outer) { std::rethrow_if_nested (outer); }
      });
  }
catch (...) { puts ("other"); }

int
main ()
{
  static Both both;
  static Left left, *volatile plain = &left, *volatile null;
  static volatile int negative = -1;
  report ([] { Watch watch; throw Both (); });
  report ([] { throw &both; });
  report ([] { throw nullptr; });
  report ([] { throw 1.5L; });
  report ([] { Member member; });
  report ([] { (void) dynamic_cast<Right &> (*plain); });
  report ([] { puts (typeid (*null).name ()); });
  report ([] { static int *volatile kept = new int[negative]; });
  report ([] { static void *volatile kept = operator new (size_t (negative)); });
  report ([] {
    try { throw std::out_of_range ("inner"); }
    catch (...) { std::throw_with_nested (std::runtime_error ("outer")); }
  });
  static std::exception_ptr saved;
  try { throw std::logic_error ("saved"); }
  catch (...) { saved = std::current_exception (); }
  for (int i = 0; i < 2; i++)
    report ([] { std::rethrow_exception (saved); });
  report ([] {
    int numbers[] = { 2, 1, 3 };
    qsort (numbers, 3, sizeof (int),
           [] (const void *, const void *) -> int { throw both; });
  });

  std::set_terminate ([] {
    report ([] { throw; });
    fflush (stdout);
    _Exit (0);
  });
  report ([] () noexcept { std::rethrow_exception (
    std::make_exception_ptr (std::range_error ("through noexcept"))); });
  return 1;
}
