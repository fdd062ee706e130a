/* iostream, map, regex and nlohmann-json together.  json.out is what the
   native program prints.  */
#include <iomanip>
#include <iostream>
#include <map>
#include <regex>

#include <nlohmann/json.hpp>

int
main ()
{
  const std::regex setting (R"((\w+)\s*=\s*([^;]+))");
  const std::string text = R"(size = 12; ratio=0.625; tags = ["a", "\u00e9"];
                              nested = {"x": [1e100, null, true]}; bad = [1, 2,)";
  std::map<std::string, nlohmann::json> settings;
  for (std::sregex_iterator match (text.begin (), text.end (), setting), end;
       match != end; ++match)
    try
      {
        settings[(*match)[1]] = nlohmann::json::parse ((*match)[2].str ());
      }
    catch (const nlohmann::json::parse_error &error)
      {
        std::cout << (*match)[1] << " at " << error.byte << ": "
                  << error.what () << '\n';
      }
  for (const auto &[name, value] : settings)
    std::cout << std::setw (8) << name << ' ' << value << '\n';

  try
    {
      settings.at ("size").get<std::string> ();
    }
  catch (const std::exception &error)
    {
      std::cout << error.what () << '\n';
    }
  try
    {
      std::regex ("(unclosed");
    }
  catch (const std::regex_error &error)
    {
      std::cout << (error.code () == std::regex_constants::error_paren) << '\n';
    }
}
