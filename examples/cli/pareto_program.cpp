#include "pareto_program.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <memory>
#include <sstream>
#include <string_view>
#include <utility>

#include "parser.hpp"

extern char** environ;

namespace rankwise::cli {
namespace {

constexpr Index most_output_bytes = Index{1} << 30;

/// What a shell command prints, given some input. Unnamed files stand in for pipes, which could block.
std::string output_of(std::string command, std::string_view input) {
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  const File in{std::tmpfile(), std::fclose};
  const File out{std::tmpfile(), std::fclose};
  if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw Error{"a temporary file for the program cannot be written"};
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
  pid_t child = 0;
  const int fault = posix_spawn(&child, "/bin/sh", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = -1;
  while (fault == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) {
    refuse("the program ", io::quote(command), " failed",
           WIFEXITED(status) ? io::concat(" with status ", WEXITSTATUS(status)) : "");
  }
  std::fseek(out.get(), 0, SEEK_END);
  const Index bytes = std::max<Index>(0, std::ftell(out.get()));
  if (bytes > most_output_bytes)
    refuse("the program printed ", bytes, " bytes, and the limit is ", most_output_bytes);
  std::string text(static_cast<std::size_t>(bytes), '\0');
  std::rewind(out.get());
  text.resize(std::fread(text.data(), 1, text.size(), out.get()));
  return text;
}

double finite_number(const std::string& word, Index line) {
  double value = infinity;
  try {
    value = parse_number(word);
  } catch (const InputError&) {
    value = infinity;  // Refused below, in the same words.
  }
  if (!std::isfinite(value))
    refuse("line ", line, " of the program's output: ", io::quote(word), " is not a finite number");
  return value;
}

/// Lines of equally many numbers, parted by blanks or commas.
Matrix numbers_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream lines{text};
  List<double> numbers;
  Index rows = 0;
  Index columns = 0;
  std::string line;
  for (Index number = 1; std::getline(lines, line); ++number) {
    std::istringstream words{line};
    for (std::string word; words >> word;) numbers.push_back(finite_number(word, number));
    if (numbers.count() == rows * columns) continue;
    if (++rows == 1) columns = numbers.count();
    if (numbers.count() != rows * columns)
      refuse("line ", number, " of the program's output does not have ", columns,
             " numbers, as the first has");
  }
  return Eigen::Map<const RowMatrix>{numbers.data(), rows, columns};
}

}  // namespace

BatchFunction program_function(std::string command) {
  return [command = std::move(command)](const Matrix& decisions) {
    std::string lines;
    for (Index i = 0; i < decisions.rows(); ++i) {
      for (Index j = 0; j < decisions.cols(); ++j)
        lines += io::concat(decisions(i, j), j + 1 < decisions.cols() ? ' ' : '\n');
    }
    return numbers_in(output_of(command, lines));
  };
}

}  // namespace rankwise::cli
