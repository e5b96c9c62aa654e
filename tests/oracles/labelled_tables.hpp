#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "rankwise/additive/sorting_problem.hpp"
#include "rankwise/models/piecewise_linear.hpp"

// The reference tables with classes, which are plain: no quotes and no gaps.
namespace rankwise::oracle {

class TextTable {
 public:
  explicit TextTable(const std::filesystem::path& path) {
    std::ifstream file{path};
    for (std::string line; std::getline(file, line);) {
      if (line.ends_with('\r')) line.pop_back();
      Labels& cells = lines_.emplace_back();
      std::istringstream fields{line};
      for (std::string cell; std::getline(fields, cell, ',');) cells.push_back(cell);
    }
    columns_ = {"column", lines_.at(0)};
  }

  Index rows() const { return lines_.count() - 1; }
  const std::string& operator()(Index row, const std::string& column) const {
    return lines_[row + 1][columns_.index_of(column)];
  }

  /// The first column holds the names.
  Table table(const List<Criterion>& criteria) const {
    Labels names;
    Matrix values(rows(), criteria.count());
    for (Index a = 0; a < rows(); ++a) {
      names.push_back(lines_[a + 1][0]);
      for (Index j = 0; j < criteria.count(); ++j) values(a, j) = std::stod((*this)(a, criteria[j].name));
    }
    return {criteria, names, values};
  }

 private:
  List<Labels> lines_;
  Names columns_;
};

inline SortingProblem esl_problem(const TextTable& text, ProblemOptions options = {}) {
  Statements said;
  for (Index a = 0; a < text.rows(); ++a) {
    if (text(a, "is_example") == "1") said.add(in_class(text(a, "id"), text(a, "class")));
  }
  return {text.table({maximize("c1"), maximize("c2"), maximize("c3"), maximize("c4")}),
          PiecewiseLinear{2},
          {"1", "2", "3"},
          said,
          options};
}

}  // namespace rankwise::oracle
