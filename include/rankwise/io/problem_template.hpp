#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/table_notes.hpp"

namespace rankwise::io {

/// What is known of a table's file before a problem file is drafted for it.
struct TemplateOptions {
  std::string sheet = {};     ///< Without it, the first sheet that holds a table of numbers is taken.
  std::string encoding = {};  ///< As in Arrangement.
  std::optional<bool> criteria_in_rows = {};  ///< Without it, the table's words and numbers decide.
};

/// A commented problem file for a table, and what was seen in that table.
struct [[nodiscard]] ProblemTemplate {
  std::string text = {};
  std::filesystem::path path = {};  ///< Where it belongs: beside the table.
  Index alternatives = 0;
  Layout layout = {};
  std::string names = {};  ///< The header of the column that names the alternatives.
  Labels undirected = {};  ///< Columns of numbers that still need a direction.
  Labels unordered = {};   ///< Columns of words that still need an order.
  Labels ignored = {};     ///< Columns that are mostly empty, or hold free text, codes or results.
  Labels ranged = {};      ///< Columns of numbers whose range the draft takes from their cells.
  Labels to_check = {};    ///< What the draft takes the table's layout to be.
  Labels to_do = {};       ///< Choices that it leaves open, such as the scales that weights refer to.
  /// Dominated rows are among them only if the table gives every direction.
  TableNotes notes = {};
  /// What would keep the table from being read once the file is filled in. There are then no notes, and the
  /// draft has no ranges.
  std::optional<std::string> fault = {};
};

/// Drafts a problem file for a table in any of the layouts that an Arrangement can undo.
///
///     std::cout << io::problem_template("offers.csv").text;
///
/// The range of each column of numbers is written out, unless the table brings weights: only their author
/// knows which scales those refer to. The draft cannot be analysed until all that it leaves open has been
/// given. `control` limits the search for dominated rows.
ProblemTemplate problem_template(const std::filesystem::path& table, const Control& control = {},
                                 const TemplateOptions& options = {});

/// Also writes it beside the table. Throws if a file of that name exists.
ProblemTemplate save_problem_template(const std::filesystem::path& table, const Control& control = {},
                                      const TemplateOptions& options = {});

/// What was seen in the table, and what is left to do.
std::string describe(const ProblemTemplate& made);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/problem_template.ipp"
#endif
