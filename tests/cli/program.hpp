#pragma once

#include <sys/wait.h>
#include <algorithm>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "rankwise/detail/io/read/text_file.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test {

struct CommandRun {
  int status = 0;
  std::string out;
  std::string errors;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the command line in a folder, as a user's shell would. `caps` are options of ulimit, such as "-t 5".
inline CommandRun run_in(const ScratchFolder& folder, const std::string& arguments,
                         const std::string& input = {}, const std::vector<std::string>& caps = {}) {
  folder.write("stdin", input);
  std::string command = "cd '" + folder.path().string() + "' && ";
  for (const std::string& cap : caps) command += "ulimit " + cap + " && ";
  // Or the thread sanitizer would write a file at start-up, which a cap on their size does not allow.
  if (!caps.empty()) command += "TMPDIR=/nonexistent ";
  command += "<stdin >stdout 2>stderr '" RANKWISE_CLI "' " + arguments;
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, io::read_file(folder.path() / "stdout"),
          io::read_file(folder.path() / "stderr")};
}

/// Text on one line, with each run of blanks as one.
inline std::string unwrapped(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             text.end());
  return text;
}

/// A bundled example file, quoted for the shell.
inline std::string example(const std::string& name) {
  return "'" RANKWISE_SOURCE_DIR "/examples/" + name + "'";
}

}  // namespace rankwise::test
