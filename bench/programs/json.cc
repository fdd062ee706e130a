/* build: -fno-exceptions -DNDEBUG <rapidjson> */
/* Write, parse and rewrite documents with RapidJSON. */
#include "common.h"
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

using Writer = rapidjson::Writer<rapidjson::StringBuffer>;

static void invent(Writer &out, int depth)
{
  static const char *const words[] = { "id", "name", "a \"quoted\" word", "position", "line\nbreak", "values" };
  int count = rnd() % 9;
  switch (depth < 3 ? rnd() % 2 : depth > 6 ? 2 + rnd() % 4 : rnd() % 6) {
  case 0:
    out.StartObject();
    for (int i = 0; i <= count; i++)
      out.Key(words[i % 6]), invent(out, depth + 1);
    out.EndObject();
    break;
  case 1:
    out.StartArray();
    for (int i = 0; i <= count; i++)
      invent(out, depth + 1);
    out.EndArray();
    break;
  case 2: out.Int(rnd() >> 2 * count); break;
  case 3: out.Double(rnd() / 64.0); break;
  case 4: out.Bool(count & 1); break;
  default: out.String(words[count % 6]);
  }
}

struct Summer : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Summer> {
  bool Uint(unsigned value) { return mix_word(value), true; }
  bool Double(double value) { return mix_word((int)value), true; }
  bool String(const char *text, unsigned length, bool) { return mix_word(text[length / 2]), true; }
};

template <typename Handler> static void parse(const char *text, Handler &handler)
{
  rapidjson::StringStream in(text);
  mix_word(rapidjson::Reader().Parse(in, handler).IsError());
}

static void round_trip()
{
  rapidjson::StringBuffer text, again;
  Writer first(text), second(again);
  Summer summer;
  invent(first, 0);
  for (int k = 0; k < 3; k++)
    parse(text.GetString(), summer);
  parse(text.GetString(), second);
  mix_word(again.GetSize());
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 600 * scale_of(argc, argv); r++)
    round_trip();
  return report();
}
