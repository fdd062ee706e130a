/* build: -fno-exceptions -DNDEBUG -DRAPIDXML_NO_EXCEPTIONS <rapidxml> */
/* held out.  Parse and search documents with RapidXml. */
#include "common.h"
#include <rapidxml/rapidxml.hpp>
#include <string>

void rapidxml::parse_error_handler(const char *, void *) { abort(); }

static void invent(std::string &text, int depth)
{
  static const char *const names[] = { "item", "section", "p", "reference", "title" };
  const char *name = names[rnd() % 5];
  text.append("<").append(name);
  for (int i = rnd() % 4; i; i--)
    text.append(" ").append(names[i]).append(rnd() % 3 ? "=\"value\"" : "='a &amp; b &#233;'");
  text += '>';
  for (int i = depth < 2 ? 8 : rnd() % 6; i; i--)
    if (depth < 6 && rnd() % 3)
      invent(text, depth + 1);
    else
      text.append(rnd() % 4 ? "Some words of text,\n  on two lines. " : "<!-- a comment --> 1 &lt; 2");
  text.append("</").append(name).append(">\n");
}

static void walk(const rapidxml::xml_node<> *node)
{
  mix_word(node->value_size() + !node->first_attribute("p") + !node->first_node("title"));
  for (auto *child = node->first_node(); child; child = child->next_sibling())
    walk(child);
}

static void read()
{
  std::string text;
  invent(text, 0);
  for (int k = 0; k < 6; k++) {
    std::string copy = text;
    rapidxml::xml_document<> document;
    document.parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_normalize_whitespace>(copy.data());
    walk(&document);
  }
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 300 * scale_of(argc, argv); r++)
    read();
  return report();
}
