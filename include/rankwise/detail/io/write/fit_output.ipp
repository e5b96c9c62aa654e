#pragma once

#include <cmath>
#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/marginals_json.hpp"
#include "rankwise/detail/io/write/misfits_table.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/fit_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Fit& fit, std::optional<int> segments) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", fit.ranking.alternatives).member("criteria", fit.function.criteria());
    json.member("total_error", fit.total_error)
        .member("kendall_tau", fit.kendall_tau)
        .member("errors", fit.errors);
    json.member("model", fit.model).member("method", name_of(fit.method));
    if (fit.stated_weight_sum) json.member("stated_weight_sum", fit.stated_weight_sum);
    if (fit.greatest_useful_delta) json.member("greatest_useful_delta", fit.greatest_useful_delta);
    if (segments) json.member("segments", segments);
    write_valuation_members(json, fit);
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
    json.member("only_optimum", fit.is_only_optimum)
        .member("min_weights", least)
        .member("max_weights", greatest);
    json.objects("bands", fit.bands, [&](const MarginalBand& band) {
      json.member("criterion", band.criterion)
          .member("breakpoints", band.breakpoints)
          .member("values", band.values);
    });
    json.member("mean", [&] { write_valuation_members(json, *fit.mean); });
    json.member("best_tau", [&] {
      write_valuation_members(
          json.member("kendall_tau", fit.best_kendall_tau).member("optimal", fit.best_tau_proved),
          *fit.best_tau);
      write_marginals(json, fit.best_tau->function);
    });
    json.member("stopped", name_of(fit.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const Fit& fit) {
  Tables tables = tables_of(fit, "fit");
  tables.emplace_back("errors", "alternative", fit.ranking.alternatives, Labels{"error"},
                      [&](Index a, Index) { return fit.errors[a]; });
  if (!fit.is_only_optimum)
    tables.push_back(detail::weight_ranges_table(fit.function.criteria(), fit.weight_ranges));
  const auto if_ranged = [&](double end) { return fit.is_only_optimum ? TableCell{} : TableCell{end}; };
  tables.emplace_back("marginals", Labels{"criterion", "breakpoint", "value", "least", "greatest"});
  for (Index j = 0; j < fit.bands.count(); ++j) {
    const MarginalBand& band = fit.bands[j];
    for (Index k = 0; k < band.breakpoints.count(); ++k) {
      tables.back().add({band.criterion, band.breakpoints[k], fit.function.marginal(j, band.breakpoints[k]),
                         if_ranged(band.values[k].low), if_ranged(band.values[k].high)});
    }
  }
  return tables;
}

RANKWISE_INLINE Labels fit_table_names() {
  Labels names = valuation_table_names("fit");
  names.insert(names.end(), {"errors", "weight_ranges", "marginals"});
  return names;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Fit& fit) {
  write_csv(folder, tables_of(fit));
}

RANKWISE_INLINE void write_text(std::ostream& out, const Fit& fit, const Table& table, TextOptions options) {
  out << "Fitted function: total error " << brief(fit.total_error) << ", Kendall's tau "
      << fixed(fit.kendall_tau) << stop_note(fit.stopped) << '\n';
  write_text(out, static_cast<const Valuation&>(fit), table, options);
  if (!fit.misfits.empty()) {
    out << "Comparisons that it does not restore, to revise first\n";
    write_text(out, detail::misfits_for_people(fit), options);
    out << "  The best tau within the tolerance is " << (fit.best_tau_proved ? "" : "at least ")
        << fixed(fit.best_kendall_tau) << ". More segments may fit better.\n\n";
  }
  const auto if_ranged = [&](const std::string& text) { return fit.is_only_optimum ? "" : text; };
  out << "Marginal values" << if_ranged(", and their ranges among the functions within the tolerance")
      << '\n';
  LabelledTable marginals{"", {"Criterion", "At", "Value", if_ranged("Least"), if_ranged("Greatest")}};
  for (Index j = 0; j < fit.bands.count(); ++j) {
    const MarginalBand& band = fit.bands[j];
    for (Index k = 0; k < band.breakpoints.count(); ++k) {
      marginals.add({k == 0 ? band.criterion : "",
                     value_text(fit.function.feature_map().scales()[j].criterion(), band.breakpoints[k]),
                     fixed(fit.function.marginal(j, band.breakpoints[k])),
                     if_ranged(fixed(band.values[k].low)), if_ranged(fixed(band.values[k].high))});
    }
  }
  out << marginals;
  for (const std::string& note : detail::notes_on(fit)) write_line(out, "  ", note);
  write_line(out);
  detail::write_model(out, fit.model, table, scales_of(table));
  if (const auto sentence = detail::rescaling_sentence(fit.stated_weight_sum))
    write_line(out, "  ", *sentence);
  write_line(out);
}

}  // namespace rankwise::io
