/* The parts of libstdc++ that C++23 is known for.  */
/* { dg-require-gcc 14 } */
/* { dg-options "-std=c++23" } */

#include <chrono>
#include <expected>
#include <format>
#include <print>
#include <ranges>
#include <stdfloat>
#include <string>
#include <vector>

static std::expected<int, std::string>
half (int number)
{
  if (number % 2)
    return std::unexpected (std::format ("{} is odd", number));
  return number / 2;
}

int
main ()
{
  auto squares = std::views::iota (1, 8)
                 | std::views::transform ([] (int n) { return n * n; })
                 | std::ranges::to<std::vector> ();
  for (auto [place, square] : std::views::enumerate (squares))
    if (auto result = half (square).and_then (half))
      std::println ("{:>2}: {:#06x}", place, *result);
    else
      std::println ("{:>2}: {:.<12}", place, result.error ());

  std::println ("{:*^9} {:.3e} {} {} {:a}", "é", 12345.678, 0.1f, 1.25L, 0.75);
  std::println ("{} {}", std::float16_t (0.333f), std::float128_t (2.5));
  using namespace std::chrono;
  std::println ("{:%A %F %T}", sys_days (2024y / February / 29) + 3725s);
  try
    {
      int one = 1;
      std::println ("{}", std::vformat ("{:q}", std::make_format_args (one)));
    }
  catch (const std::format_error &)
    {
      std::println ("refused");
    }
}
