/* <chrono> reads the system's time zones.  On Debian 13 that takes a fix that
   came after GCC's release.  */
/* { dg-require-gcc 13 } */
/* { dg-options "-std=c++20" } */

#include <cassert>
#include <chrono>

int main ()
{
  using namespace std::chrono;
  const time_zone *zone = locate_zone ("America/New_York");
  assert (zone->get_info (sys_days{2024y / 7 / 4}).offset == -4h);
  assert (zone->get_info (sys_days{2024y / 1 / 4}).offset == -5h);
}
