/* build: -fno-exceptions -DNDEBUG <fast_float> <utf8> */
/* held out.  Check and convert text with UTF8-CPP, and read its numbers with fast_float. */
#include "common.h"
#include <fast_float/fast_float.h>
#include <iterator>
#include <string>
#include <utf8/unchecked.h>
#include <vector>

static void convert(const std::string &text)
{
  std::vector<uint16_t> wide;
  std::string back;
  mix_word(utf8::is_valid(text.begin(), text.end()));
  utf8::unchecked::utf8to16(text.begin(), text.end(), std::back_inserter(wide));
  utf8::unchecked::utf16to8(wide.begin(), wide.end(), std::back_inserter(back));
  mix_word(wide.size() + (back == text));
  for (const char *at = text.data(), *end = at + text.size(); at < end; at++)
    if (*at == '=') {
      double value = 0;
      at = fast_float::from_chars(at + 1, end, value).ptr;
      mix(&value, sizeof value);
    }
}

int main(int argc, char **argv)
{
  static const uint32_t scripts[] = { 'a', 'a', 'a', 0x430, 0x4e00, 0x1f600 };
  std::string text;
  while (text.size() < 100000) {
    for (uint32_t first = scripts[rnd() % 6], i = 2 + rnd() % 9; i; i--)
      utf8::unchecked::append(first + rnd() % 26, std::back_inserter(text));
    text += '=';
    for (int point = 1 + rnd() % 4, i = 0, n = point + 2 + rnd() % 12; i < n; i++)
      text += i == point ? '.' : '0' + rnd() % 10;
    text += rnd() % 4 ? " " : "e-17 ";
  }
  for (int r = 0; r < 400 * scale_of(argc, argv); r++)
    convert(text);
  return report();
}
