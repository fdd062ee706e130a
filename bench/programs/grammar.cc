/* build: -fno-exceptions -DNDEBUG <tao> */
/* held out.  Parse and evaluate formulas with a PEGTL grammar. */
#include "common.h"
#include <string>
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <vector>

namespace peg = tao::pegtl;
using Stack = std::vector<uint32_t>;

struct Sum;
template <char C> struct Sign : peg::pad<peg::one<C>, peg::space> {};
struct Number : peg::plus<peg::digit> {};
struct Name : peg::identifier {};
struct Atom : peg::sor<Number, Name, peg::seq<Sign<'('>, Sum, Sign<')'>>> {};
struct Times : peg::seq<Sign<'*'>, Atom> {};
struct Product : peg::seq<Atom, peg::star<Times>> {};
struct Plus : peg::seq<Sign<'+'>, Product> {};
struct Minus : peg::seq<Sign<'-'>, Product> {};
struct Sum : peg::seq<Product, peg::star<peg::sor<Plus, Minus>>> {};
struct Formulas : peg::until<peg::eof, Sum, Sign<';'>> {};

template <typename Rule> struct Action {
  template <typename Input> static void apply(const Input &in, Stack &stack)
  {
    if constexpr (std::is_same_v<Rule, Number> || std::is_same_v<Rule, Name>) {
      uint32_t value = 0;
      for (char c : in)
        value = value * 10 + c - '0';
      stack.push_back(value);
    } else {
      uint32_t right = stack.back();
      stack.pop_back();
      uint32_t &left = stack.back();
      left = std::is_same_v<Rule, Times> ? left * right : std::is_same_v<Rule, Plus> ? left + right : left - right;
    }
  }
};
template <typename Rule>
struct Actions : std::conditional_t<std::is_same_v<Rule, Number> || std::is_same_v<Rule, Name> || std::is_same_v<Rule, Times>
                                      || std::is_same_v<Rule, Plus> || std::is_same_v<Rule, Minus>,
                                    Action<Rule>, peg::nothing<Rule>> {};

static void invent(std::string &text, int depth)
{
  static const char *const signs[] = { " + ", "*", " - ", " * " }, *const atoms[] = { "x", "12", "total_2", "40961", "7" };
  for (int i = 1 + rnd() % 4; i--; text += i ? signs[rnd() % 4] : "")
    if (depth < 5 && rnd() % 3 == 0)
      text += '(', invent(text, depth + 1), text += ')';
    else
      text += atoms[rnd() % 5];
}

static bool evaluate(const std::string &text)
{
  Stack stack;
  bool parsed = peg::parse<Formulas, Actions>(peg::memory_input<>(text, "formulas"), stack);
  for (uint32_t value : stack)
    mix_word(value);
  return parsed;
}

int main(int argc, char **argv)
{
  std::string text;
  while (text.size() < 200000)
    invent(text, 0), text += ";\n";
  for (int r = 0; r < 250 * scale_of(argc, argv); r++)
    if (!evaluate(text))
      return 1;
  return report();
}
