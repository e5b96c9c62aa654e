#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>

#include "support/catch.hpp"

namespace rankwise::test::include_direction_test {

using Folders = std::set<std::string>;

/// What each folder may include beside itself, detail/ and core/. Outside libraries go by their first word.
const std::map<std::string, Folders> allowed{
    {"detail", {}},
    {"core", {}},
    {"lp", {"glpk.h"}},
    {"models", {}},
    {"polytope", {"lp"}},
    {"ranking", {"lp"}},
    {"additive", {"lp", "models", "polytope", "ranking", "elicit"}},
    {"srmp", {"lp", "models", "polytope", "ranking", "elicit", "cadical"}},
    {"elicit", {}},
    {"risk", {"models"}},
    {"zones", {"models"}},
};

/// The area of a path below rankwise/. detail/AREA/ belongs to AREA.
std::string area_of(const std::filesystem::path& path) {
  auto part = path.begin();
  if (*part == "detail" && path.parent_path() != "detail") ++part;
  return part->string();
}

/// The area or guarded library that a line includes, or nothing.
std::string included_by(const std::string& line) {
  const std::string own = "#include \"rankwise/";
  if (line.starts_with(own)) return area_of(line.substr(own.size()));
  for (const char* library : {"glpk.h", "cadical", "csv.h", "toml++", "nlohmann", "pugixml"}) {
    if (line.starts_with(std::string{"#include <"} + library)) return library;
  }
  return {};
}

TEST_CASE("includes flow one way", "[core]") {
  int headers = 0;
  const std::filesystem::path root = RANKWISE_SOURCE_DIR "/include/rankwise";
  for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
    const std::string folder = area_of(entry.path().lexically_relative(root));
    // A bridge joins its folder to the additive methods, and so needs GLPK.
    const bool is_bridge =
        entry.path().stem().string().ends_with("_bridge") && (folder == "risk" || folder == "zones");
    if (!entry.is_regular_file() || folder == "io" || folder == "rankwise.hpp") continue;
    ++headers;
    std::ifstream file{entry.path()};
    for (std::string line; std::getline(file, line);) {
      const std::string target = included_by(line);
      if (target.empty() || target == folder || target == "detail" ||
          (target == "core" && folder != "detail"))
        continue;
      CAPTURE(entry.path(), line);
      CHECK((allowed.at(folder).contains(target) ||
             (is_bridge && (target == "additive" || allowed.at("additive").contains(target)))));
    }
  }
  CHECK(headers > 30);
}

}  // namespace rankwise::test::include_direction_test
