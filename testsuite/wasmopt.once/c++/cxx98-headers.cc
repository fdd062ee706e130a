/* wasi-libc's headers, which use keywords of C11, work in strict C++98.  */
/* { dg-options "-std=c++98 -pedantic -Wall -Wextra" } */
#include <cassert>
#include <cerrno>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <netinet/in.h>
#include <sstream>
#include <unistd.h>

int
main ()
{
  assert (__alignof__ (sockaddr_in) == 16 && __alignof__ (in6_addr) == 4);
  assert (!std::ifstream ("no such file") && errno == ENOENT);
  std::ostringstream stream;
  stream << std::sqrt (2.25);
  assert (stream.str () == "1.5");
}
