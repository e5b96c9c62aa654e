#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <string_view>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"

namespace rankwise::detail::evolution {

/// Lines of equally many numbers, parted by blanks or commas.
inline Matrix numbers_in(std::string_view text) {
  constexpr std::string_view between = " \t,\r\n";
  List<double> numbers;
  Index rows = 0;
  Index columns = 0;
  for (Index number = 1; !text.empty(); ++number) {
    std::string_view line = trim(take_line(text));
    rows += line.empty() ? 0 : 1;
    while (!line.empty()) {
      const std::string_view word = line.substr(0, line.find_first_of(between));
      const auto value = number_format::plain_number(word);
      if (!value)
        refuse("line ", number, " of the program's output: ", quote(word), " is not a finite number");
      numbers.push_back(*value);
      line.remove_prefix(std::min(line.size(), line.find_first_not_of(between, word.size())));
    }
    if (rows == 1) columns = numbers.count();
    if (numbers.count() != rows * columns) {
      refuse("line ", number, " of the program's output does not have ", columns,
             " numbers, as the first has");
    }
  }
  return Eigen::Map<const RowMatrix>{numbers.data(), rows, columns};
}

}  // namespace rankwise::detail::evolution
