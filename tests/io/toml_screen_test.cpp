#include <string>

#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/detail/io/read/toml_screen.hpp"
#include "support/catch.hpp"

namespace rankwise::test::toml_screen_test {

std::string value_of(const std::string& typed) {
  const detail::TomlDocument document{"a = " + typed, "p.toml"};
  return document.text(*document.root().get("a"), "a");
}

TEST_CASE("Each kind of TOML string keeps its text on the way through the screen", "[io]") {
  CHECK(value_of(R"("é \"€\" \\𝄞\u00E9#" # größe)") == "é \"€\" \\𝄞é#");
  CHECK(value_of(R"('C:\é "x"\')") == R"(C:\é "x"\)");
  CHECK(value_of("\"\"\"\nAlba > \\\n   Émile\"\"\"") == "Alba > Émile");
  CHECK(value_of("\"\"\"\"é\"\" \"\"\"\"\"") == "\"é\"\" \"\"");
  CHECK(value_of("'''\n'é'\\\n\"\"\"'''''") == "'é'\\\n\"\"\"''");
  for (const char* empty : {"''", "\"\"", "''''''", "\"\"\"\"\"\""}) CHECK(value_of(empty).empty());
}

TEST_CASE("toml++ is never given a letter outside ASCII, and lines keep their numbers", "[io]") {
  for (const std::string typed : {"\"\"\"\\\né\"\"\"", "\"\"\"\\ é\"\"\"", "[1, # é\n2]"}) {
    const std::string ascii = detail::TomlScreen{"a = " + typed, "p.toml"}.ascii();
    CAPTURE(ascii);
    CHECK(std::ranges::all_of(ascii, [](unsigned char c) { return c < 0x80; }));
    CHECK(std::ranges::count(ascii, '\n') == std::ranges::count(typed, '\n'));
  }
  CHECK_THROWS_WITH(value_of("1\nb = \"\"\"\\é\"\"\""), mentions("p.toml:2: a backslash"));
  for (const char* typed : {"1\"é\"", "''\"é\"\"\"", "'é\nb'", "'''é''''''", "\"é\\"})
    CHECK_THROWS_WITH(value_of(typed), mentions("p.toml:1: "));
}

TEST_CASE("A date is refused as a TOML value, and allowed as a key", "[io]") {
  for (const char* typed : {"1979-05-27T$", "[19'9-05-27 1\t]", "1979_-05_-27_ 1 ", "1\"é\"", "1='é'", "1.'é",
                            "[0989-05-27Tx]", "[{}, {b = 1},\n1979-05-27t]", "{b = 1, c = 07:32:00}"})
    CHECK_THROWS_WITH(value_of(typed), mentions("a date or a time"));
  CHECK(value_of("'x'\n2024-01-01Total = 1e-3\n[2025-01]\nb = { 1-2 = -1, 3-4 = [] }") == "x");
}

}  // namespace rankwise::test::toml_screen_test
