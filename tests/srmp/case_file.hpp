#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include "rankwise/srmp/problem.hpp"

namespace rankwise::test {

/// Reads records "size,m,k", "P,a...,b..." and "I,a...,b...". `profiles` overrides k.
inline srmp::Problem read_srmp_case(const std::filesystem::path& path, int profiles = 0) {
  std::ifstream file{path};
  if (!file) detail::refuse(path.string(), " cannot be read");
  List<Criterion> criteria;
  List<Alternative> rows;
  Statements said;
  for (std::string line; std::getline(file, line);) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream fields{line};
    std::string kind;
    fields >> kind;
    List<double> numbers;
    for (double number = 0; fields >> number;) numbers.push_back(number);
    if (kind == "size") {
      for (int j = 0; j < numbers[0]; ++j) criteria.push_back(maximize(detail::concat('c', j)));
      if (profiles == 0) profiles = static_cast<int>(numbers[1]);
    } else if (kind == "P" || kind == "I") {
      const Labels names{detail::concat('a', said.count()), detail::concat('b', said.count())};
      const auto middle = numbers.begin() + criteria.count();
      rows.push_back({names[0], List<double>(numbers.begin(), middle)});
      rows.push_back({names[1], List<double>(middle, numbers.end())});
      said.chain(names, kind == "P" ? Sense::strict : Sense::equal);
    }
  }
  return {Table{criteria, rows}, said, {profiles}};
}

}  // namespace rankwise::test
