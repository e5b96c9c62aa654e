#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace rankwise::test::include_direction_test {

using Folders = std::set<std::string>;

/// What each folder may include beside itself, detail/ and core/. Outside libraries go by their first word.
const std::map<std::string, Folders> allowed{
    {"detail", {}},
    {"core", {}},
    {"lp", {"glpk.h", "interfaces/highs"}},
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
  for (const char* library : {"glpk.h", "cadical", "csv.h", "toml++", "nlohmann", "pugixml", "fast_float",
                              "interfaces/highs", "unicode/", "zip.h", "expat.h", "xlsxwriter"}) {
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
      if (target.empty() || target == folder || target == "detail" || target == "core") continue;
      CAPTURE(entry.path(), line);
      CHECK((allowed.at(folder).contains(target) ||
             (is_bridge && (target == "additive" || allowed.at("additive").contains(target)))));
    }
  }
  CHECK(headers > 30);
}

/// Follows the includes of a header-only program, and lists the headers that it meets again before their
/// declarations have been read.
struct Preprocessor {
  std::set<std::string> entered;
  std::set<std::string> declared;
  std::set<std::string> needed_too_early;

  void include(const std::string& path) {
    if (!entered.insert(path).second) {
      if (!declared.contains(path)) needed_too_early.insert(path);
      return;
    }
    for (const std::string& next : includes_of(path)) {
      if (next.ends_with(".ipp")) declared.insert(path);
      include(next);
    }
    declared.insert(path);
  }

  static const std::vector<std::string>& includes_of(const std::string& path) {
    static std::map<std::string, std::vector<std::string>> known;
    const auto [found, is_new] = known.try_emplace(path);
    if (!is_new) return found->second;
    const std::string start = "#include \"";
    std::ifstream file{RANKWISE_SOURCE_DIR "/include/" + path};
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with(start))
        found->second.push_back(line.substr(start.size(), line.rfind('"') - start.size()));
    }
    return found->second;
  }
};

TEST_CASE("any header can come first in a header-only program", "[core]") {
  const std::filesystem::path root = RANKWISE_SOURCE_DIR "/include";
  std::set<std::string> reached;
  std::set<std::string> definitions;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
    const std::string path = entry.path().lexically_relative(root).generic_string();
    if (path.ends_with(".ipp") && !path.ends_with("same_flags.ipp")) definitions.insert(path);
    if (!path.ends_with(".hpp")) continue;
    Preprocessor preprocessor;
    preprocessor.include(path);
    CAPTURE(path, preprocessor.needed_too_early);
    CHECK(preprocessor.needed_too_early.empty());
    reached.merge(preprocessor.entered);
  }
  std::erase_if(definitions, [&](const std::string& path) { return reached.contains(path); });
  CAPTURE(definitions);
  CHECK(definitions.empty());
}

}  // namespace rankwise::test::include_direction_test
