#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rankwise/core/choices.hpp"
#include "rankwise/core/judges.hpp"
#include "rankwise/core/panel.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/io/choices_file.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/xmcda_source.hpp"

namespace rankwise::io {

/// A table, what was said about it, and the model to use. read_problem() makes one, and save_problem() writes
/// one.
struct [[nodiscard]] ProblemFile {
  Table table;
  Statements statements = {};
  std::string model = "linear";           ///< "linear", "piecewise", "general" or "choquet".
  int segments = 2;                       ///< For criteria that give none of their own.
  std::optional<std::string> prior = {};  ///< "uniform" or "weights".
  bool strictly_monotone = false;  ///< Whether every increment of a marginal value is strictly positive.
  double min_margin = 0;           ///< The least difference in value that a strict statement demands.
  double indifference = 0;         ///< SMAA's threshold on a difference in value.
  bool estimates_errors = false;   ///< Whether every statement not marked `certain:` is mere evidence.
  List<Judge> judges = {};         ///< Each one's own scores. `table` is their mean.
  List<Person> people = {};  ///< A panel, whose members have statements of their own beside the common ones.
  std::optional<Choices> choices = {};
  std::filesystem::path choices_path = {};
  ChoicesSpec choices_spec = {};  ///< How that file was read.
  Labels classes = {};            ///< For sorting, from the worst to the best.
  std::string class_column = {};
  Statements labelled = {};  ///< The filled cells of that column, as examples.
  Index answers = 0;  ///< How many of the statements, at their end, are saved answers to `rankwise ask`.
  std::filesystem::path table_path = {};
  Layout layout = {};                     ///< How the table's file was understood.
  std::optional<XmcdaSource> xmcda = {};  ///< In place of the layout, if the problem came from XMCDA.
  /// Every file that was read: the problem file, its table and draws, each XMCDA file, and the saved answers.
  /// A program should write to none of them.
  List<std::filesystem::path> files = {};
};

}  // namespace rankwise::io
