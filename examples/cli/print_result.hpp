#pragma once

#include <rankwise/io/decision_information.hpp>
#include <rankwise/io/decision_lotteries.hpp>
#include <rankwise/io/explanation_output.hpp>
#include <rankwise/io/pareto_output.hpp>
#include <rankwise/io/smaa_output.hpp>
#include <rankwise/io/valuation_output.hpp>
#include <rankwise/io/zones_csv.hpp>
#include <rankwise/io/zones_json.hpp>
#include <rankwise/io/zones_text.hpp>
#include <rankwise/io/zones_winning.hpp>

#include "command.hpp"

namespace rankwise::cli {

/// For a result that its three writers take alone. If `file` is given, what was read from it closes the text.
template <class Found>
int print_result(const Common& common, const Found& found, const io::ProblemFile* file = nullptr) {
  common.emit([&](std::ostream& out) { io::write_json(out, found); },
              [&](std::ostream& out) {
                io::write_text(out, found);
                if (file != nullptr) ProblemArgument::echo(out, *file);
              },
              [&](const std::string& folder) { io::write_csv(folder, found); });
  return result;
}

}  // namespace rankwise::cli
