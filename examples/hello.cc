#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

int
main (int argc, char **argv)
{
  std::vector<std::string> names (argv + 1, argv + argc);
  try
    {
      std::cout << "Hello, " + names.at (0) << ", from C++\n";
    }
  catch (const std::out_of_range &)
    {
      std::cout << "Hello, whoever you are, from C++\n";
    }
}
