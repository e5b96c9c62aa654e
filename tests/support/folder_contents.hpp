#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

namespace rankwise::test {

/// Contents by path within a folder.
using Files = std::map<std::string, std::string>;

inline Files files_in(const std::filesystem::path& folder) {
  Files all;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    std::string& contents = all[entry.path().lexically_relative(folder).string()];
    if (!entry.is_regular_file()) continue;
    std::ifstream file{entry.path(), std::ios::binary};
    contents.assign(std::istreambuf_iterator{file}, {});
  }
  return all;
}

inline Files visible_files(const std::filesystem::path& folder) {
  Files all = files_in(folder);
  std::erase_if(all, [](const auto& file) { return file.first.starts_with('.'); });
  return all;
}

}  // namespace rankwise::test
