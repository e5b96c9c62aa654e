#pragma once

#include <cmath>
#include <filesystem>
#include <ostream>

#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/fit_output.hpp"
#include "rankwise/io/valuation_output.hpp"
#include "rankwise/io/value_function_file.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Fit& fit, std::optional<int> segments) {
  JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", fit.ranking.alternatives).member("criteria", fit.function.criteria());
    json.member("total_error", fit.total_error)
        .member("kendall_tau", fit.kendall_tau)
        .member("errors", fit.errors);
    if (segments) json.member("segments", segments);
    write_members(json, fit);
    write_marginals(json, fit.function);
    json.objects("misfits", fit.misfits, [&](const Misfit& misfit) {
      json.member("statement", misfit.statement + 1).member("left", misfit.comparison.left);
      json.member("right", misfit.comparison.right).member("gap", misfit.gap);
    });
    List<double> least;
    List<double> greatest;
    for (const auto& [low, high] : fit.weight_ranges) {
      least.push_back(low);
      greatest.push_back(high);
    }
    json.member("min_weights", least).member("max_weights", greatest);
    json.objects("bands", fit.bands, [&](const MarginalBand& band) {
      json.member("criterion", band.criterion)
          .member("breakpoints", band.breakpoints)
          .member("values", band.values);
    });
    json.member("mean", [&] { write_members(json, *fit.mean); });
    json.member("best_tau", [&] {
      write_members(json.member("kendall_tau", fit.best_kendall_tau).member("optimal", fit.best_tau_proved),
                    *fit.best_tau);
      write_marginals(json, fit.best_tau->function);
    });
    json.member("stopped", name_of(fit.stopped));
  });
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Fit& fit) {
  const CsvFolder csv{folder};
  write_csv(csv, "fit", fit);
  csv.write("errors", "alternative", fit.ranking.alternatives, {"error"},
            [&](Index a, Index) { return fit.errors[a].value_or(std::nan("")); });
  write_weight_ranges(csv, fit.function.criteria(), fit.weight_ranges);
  Labels criteria;
  List<List<double>> rows;
  for (Index j = 0; j < fit.bands.count(); ++j) {
    const MarginalBand& band = fit.bands[j];
    for (Index k = 0; k < band.breakpoints.count(); ++k) {
      criteria.push_back(band.criterion);
      rows.push_back({band.breakpoints[k], fit.function.marginal(j, band.breakpoints[k]), band.values[k].low,
                      band.values[k].high});
    }
  }
  csv.write("marginals", "criterion", criteria, {"breakpoint", "value", "least", "greatest"},
            [&](Index r, Index c) { return rows[r][c]; });
}

RANKWISE_INLINE Labels misfit_cells(const Misfit& misfit) {
  const auto& [statement, pair, gap] = misfit;
  return {detail::concat(statement + 1),
          detail::concat(pair.left, detail::symbol_of(pair.sense, " ~ "), pair.right), fixed(gap)};
}

RANKWISE_INLINE void write_text(std::ostream& out, const Fit& fit, const Table& table, TextOptions options) {
  out << "Fitted function: total error " << brief(fit.total_error) << ", Kendall's tau "
      << fixed(fit.kendall_tau) << stop_note(fit.stopped) << '\n';
  write_text(out, static_cast<const Valuation&>(fit), table, options);
  if (!fit.misfits.empty()) {
    out << "Comparisons that it does not restore, to revise first\n";
    TextTable misfits{{"Statement", "Comparison", "Difference in value"}, "rl"};
    for (const Index k : options.first_of(detail::indices(fit.misfits.count())))
      misfits.add(misfit_cells(fit.misfits[k]));
    out << misfits << options.rest_note(fit.misfits.count()) << "  The best tau within the tolerance is "
        << (fit.best_tau_proved ? "" : "at least ") << fixed(fit.best_kendall_tau)
        << ". More segments may fit better.\n\n";
  }
  out << "Marginal values, and their ranges among the functions within the tolerance\n";
  TextTable marginals{{"Criterion", "At", "Value", "Least", "Greatest"}, "l"};
  for (Index j = 0; j < fit.bands.count(); ++j) {
    const MarginalBand& band = fit.bands[j];
    for (Index k = 0; k < band.breakpoints.count(); ++k) {
      marginals.add({k == 0 ? band.criterion : "",
                     value_text(fit.function.feature_map().scales()[j].criterion(), band.breakpoints[k]),
                     fixed(fit.function.marginal(j, band.breakpoints[k])), fixed(band.values[k].low),
                     fixed(band.values[k].high)});
    }
  }
  out << marginals << '\n';
}

}  // namespace rankwise::io
