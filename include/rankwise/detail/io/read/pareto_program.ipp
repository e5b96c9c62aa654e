#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/pareto_program.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/pareto_program.hpp"
#include "rankwise/zones/population.hpp"

extern char** environ;

namespace rankwise::detail::evolution {

/// What a shell command prints, given some input. Unnamed files stand in for pipes, which could block.
inline std::string output_of(std::string command, std::string_view input) {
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
    refuse("the program ", quote(command), " failed",
           WIFEXITED(status) ? concat(" with status ", WEXITSTATUS(status)) : "");
  }
  std::fseek(out.get(), 0, SEEK_END);
  const Index bytes = std::max<Index>(0, std::ftell(out.get()));
  limits::require(bytes, limits::file_bytes, "bytes from the program");
  std::string text(static_cast<std::size_t>(bytes), '\0');
  std::rewind(out.get());
  text.resize(std::fread(text.data(), 1, text.size(), out.get()));
  return text;
}

}  // namespace rankwise::detail::evolution

namespace rankwise::io {

RANKWISE_INLINE BatchFunction program_function(std::string command) {
  return [command = std::move(command)](const Matrix& decisions) {
    std::string lines;
    for (Index i = 0; i < decisions.rows(); ++i) {
      for (Index j = 0; j < decisions.cols(); ++j) {
        lines += detail::concat(decisions(i, j), j + 1 < decisions.cols() ? ' ' : '\n');
      }
    }
    return detail::evolution::numbers_in(detail::evolution::output_of(command, lines));
  };
}

}  // namespace rankwise::io
