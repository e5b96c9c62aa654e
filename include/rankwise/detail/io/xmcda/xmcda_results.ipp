#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/xmcda/xmcda_elements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_writer.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/xmcda_results.hpp"
#include "rankwise/io/xmcda_source.hpp"
#include "rankwise/io/xmcda_writer.hpp"

namespace rankwise::detail::xmcda {

/// Writes result_NAME.xml files, one block each.
class ResultFolder {
 public:
  ResultFolder(std::filesystem::path folder, const Table& table, const io::XmcdaSource& source)
      : folder_{io::make_folder(std::move(folder))},
        table_{table},
        alternative_ids_{source.alternative_ids.empty() ? table.alternatives().labels()
                                                        : source.alternative_ids},
        criterion_ids_{source.criterion_ids.empty() ? table.criterion_names().labels()
                                                    : source.criterion_ids} {
    if (alternative_ids_.count() != table.rows() || criterion_ids_.count() != table.columns())
      refuse("the XMCDA ids are not those of the analysed table");
  }

  /// fill(values, a) adds to the <values> of each of `names`.
  template <class Fill>
  void alternatives_values(std::string_view name, const Labels& names, const Fill& fill) {
    write(name, "alternativesValues", "alternativeValues", names.count(), [&](Node entry, Index a) {
      add_text(entry, "alternativeID", id_of(names[a]));
      fill(entry.append_child("values"), a);
    });
  }

  void ranks(std::string_view name, const Ranking& ranking) {
    alternatives_values(name, ranking.alternatives, [&](Node values, Index a) {
      add_integer(values.append_child("value"), ranking.ranks[a]);
    });
  }

  /// fill(value, a, b) fills the <value> of each pair of `names`.
  template <class Fill>
  void matrix(std::string_view name, const Labels& names, const Fill& fill) {
    Labels ids;
    for (const std::string& one : names) ids.push_back(id_of(one));
    write(name, "alternativesMatrix", "row", ids.count(), [&](Node row, Index a) {
      add_text(row, "alternativeID", ids[a]);
      for (Index b = 0; b < ids.count(); ++b) {
        const Node column = row.append_child("column");
        add_text(column, "alternativeID", ids[b]);
        fill(add_value(column), a, b);
      }
    });
  }

  void relation(std::string_view name, const Relation& holds) {
    matrix(name, table_.alternatives().labels(),
           [&](Node value, Index a, Index b) { add_text(value, "boolean", holds(a, b) ? "true" : "false"); });
  }

  void valuation(const Valuation& chosen) {
    alternatives_values("values", table_.alternatives().labels(), [&](Node values, Index a) {
      add_real(values.append_child("value"), chosen.values[a]);
    });
    ranks("representative_ranks", chosen.ranking);
    write("weights", "criteriaValues", "criterionValues", table_.columns(), [&](Node entry, Index j) {
      add_text(entry, "criterionID", criterion_ids_[j]);
      add_real(add_value(entry), chosen.weights[j]);
    });
    if (chosen.function.feature_map().interacts())
      return;  // Marginal functions would not add up to the value.
    write("functions", "criteriaFunctions", "criterionFunctions", table_.columns(), [&](Node entry, Index j) {
      add_text(entry, "criterionID", criterion_ids_[j]);
      add_marginal(entry.append_child("functions").append_child("function"), chosen.function, j);
    });
  }

  /// Comes last, and names the files of this run.
  void report(const char* status, Labels messages) {
    if (!written_.empty()) messages.push_back("This run wrote " + join(written_, ", ") + '.');
    write("status", "programExecutionResult", "status", 2, [&](Node entry, Index i) {
      if (i == 0) {
        entry.text() = status;
        return;
      }
      entry.set_name("messages");
      for (const std::string& message : messages) add_text(entry.append_child("message"), "text", message);
    });
  }

 private:
  const std::string& id_of(const std::string& name) const {
    return alternative_ids_[table_.alternatives().index_of(name)];
  }

  static void add_marginal(Node function, const ValueFunction<>& value, Index j) {
    const Scale<>& scale = value.feature_map().scales()[j];
    const auto add_point = [&](Node point, double at) {
      add_on_scale(point.append_child("abscissa"), scale.criterion(), at);
      add_real(point.append_child("ordinate"), value.marginal(j, at));
    };
    List<double> points = scale.breakpoints();
    std::ranges::sort(points);
    const Index levels = scale.criterion().scale.levels.count();
    if (levels > 0 || scale.is_constant()) {
      Node all = function.append_child("discrete");
      for (Index k = 0; k < levels; ++k) add_point(all.append_child("point"), static_cast<double>(k));
      if (levels == 0) add_point(all.append_child("point"), points[0]);
      return;
    }
    Node all = function.append_child("piecewiseLinear");
    for (Index k = 1; k < points.count(); ++k) {
      Node segment = all.append_child("segment");
      add_point(segment.append_child("head"), points[k - 1]);
      add_point(segment.append_child("tail"), points[k]);
    }
  }

  template <class Fill>
  void write(std::string_view name, std::string_view tag, const char* entry_tag, Index count,
             const Fill& fill) {
    written_.push_back(concat("result_", name, ".xml"));
    io::write_file(folder_ / written_.back(), [&](std::ostream& out) {
      write_document(out, [&] {
        write_block(out, tag, concat(" id=\"", result_mark, name, '"'), entry_tag, count, fill);
      });
    });
  }

  std::filesystem::path folder_;
  const Table& table_;
  const Labels& alternative_ids_;
  const Labels& criterion_ids_;
  Labels written_;
};

inline void write_acceptabilities(ResultFolder& out, const Smaa& smaa) {
  const RankAcceptability& ranks = smaa.rank_acceptability;
  out.alternatives_values("rank_acceptabilities", ranks.alternatives, [&](Node values, Index a) {
    for (Index k = 0; k < ranks.probabilities.cols(); ++k) {
      Node value = values.append_child("value");
      add_attribute(value, "name", concat("rank ", k + 1));
      add_real(value, ranks(a, k));
    }
  });
  const PairwiseWinning& pairs = smaa.pairwise_winning;
  if (pairs.probabilities.size() == 0) return;
  out.matrix("pairwise_winning", pairs.alternatives,
             [&](Node value, Index a, Index b) { add_real(value, pairs(a, b)); });
}

}  // namespace rankwise::detail::xmcda

namespace rankwise::io {

RANKWISE_INLINE void write_xmcda(const std::filesystem::path& folder, const Analysis& analysis,
                                 const XmcdaSource& source) {
  using namespace detail::xmcda;
  ResultFolder out{folder, analysis.table, source};
  Labels messages;
  if (analysis.conflict) {
    for (const Index i : analysis.conflict->statements)
      messages.push_back("In conflict: " + analysis.statements.describe(i));
    return out.report("error", messages);
  }
  const auto note_stop = [&](std::string_view part, Stopped stopped) {
    if (stopped != Stopped::no)
      messages.push_back(detail::concat(part, " are not final", stop_note(stopped), '.'));
  };
  if (analysis.representative) out.valuation(*analysis.representative);
  if (analysis.ranking) out.ranks("ranks", analysis.ranking->ranking);
  if (const auto& robust = analysis.robust) {
    out.relation("necessary", robust->necessary);
    out.relation("possible", robust->possible);
    note_stop("The relations", robust->stopped);
  }
  if (const auto& ranks = analysis.extreme_ranks) {
    out.ranks("best_ranks", {ranks->alternatives, ranks->best});
    out.ranks("worst_ranks", {ranks->alternatives, ranks->worst});
    note_stop("The extreme ranks", ranks->stopped);
  }
  if (const auto& smaa = analysis.smaa) {
    if (smaa->samples > 0) write_acceptabilities(out, *smaa);
    note_stop("The acceptabilities", smaa->stopped);
  }
  const char* status = messages.empty() ? "ok" : "warning";
  if (const auto& smaa = analysis.smaa) {
    messages.push_back(detail::concat("The acceptabilities come from ", smaa->samples, " samples with seed ",
                                      smaa->seed, ", and their 95% margin of error is at most ",
                                      brief(smaa->max_error, 2), '.'));
  }
  out.report(status, messages);
}

}  // namespace rankwise::io
