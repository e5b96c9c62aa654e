#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/xmcda/xmcda_elements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_writer.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/io/xmcda_results.hpp"
#include "rankwise/io/xmcda_source.hpp"

namespace rankwise::detail::xmcda {

inline std::string result_file_name(std::string_view part) { return concat("result_", part, ".xml"); }

inline void add_marginal(Node function, const ValueFunction<>& value, Index j) {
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

/// Gathers the files result_NAME.xml, of one block each. They are written later, so every `fill` holds by
/// value all that is no part of the analysis.
class ResultFiles {
 public:
  ResultFiles(const Table& table, const io::XmcdaSource& source)
      : table_{table},
        alternative_ids_{source.alternative_ids.empty() ? table.alternatives().labels()
                                                        : source.alternative_ids},
        criterion_ids_{source.criterion_ids.empty() ? table.criterion_names().labels()
                                                    : source.criterion_ids} {
    if (alternative_ids_.count() != table.rows() || criterion_ids_.count() != table.columns())
      refuse("the XMCDA ids are not those of the analysed table");
  }

  /// fill(values, a) adds to the <values> of each of `names`.
  template <class Fill>
  void alternatives_values(const std::string& name, const Labels& names, const Fill& fill) {
    add(name, "alternativesValues", "alternativeValues", names.count(),
        [ids = ids_of(names), fill](Node entry, Index a) {
          add_text(entry, "alternativeID", ids[a]);
          fill(entry.append_child("values"), a);
        });
  }

  void ranks(const std::string& name, const Labels& names, const List<int>& ranks) {
    alternatives_values(
        name, names, [&ranks](Node values, Index a) { add_integer(values.append_child("value"), ranks[a]); });
  }

  /// fill(value, a, b) fills the <value> of each pair of `names`.
  template <class Fill>
  void matrix(const std::string& name, const Labels& names, const Fill& fill) {
    add(name, "alternativesMatrix", "row", names.count(), [ids = ids_of(names), fill](Node row, Index a) {
      add_text(row, "alternativeID", ids[a]);
      for (Index b = 0; b < ids.count(); ++b) {
        const Node column = row.append_child("column");
        add_text(column, "alternativeID", ids[b]);
        fill(add_value(column), a, b);
      }
    });
  }

  void relation(const std::string& name, const Relation& holds) {
    matrix(name, table_.alternatives().labels(), [&holds](Node value, Index a, Index b) {
      add_text(value, "boolean", holds(a, b) ? "true" : "false");
    });
  }

  /// Its values, weights and marginal functions, in files whose names start with `prefix`.
  void valuation(const std::string& prefix, const Valuation& chosen) {
    alternatives_values(prefix + "values", table_.alternatives().labels(), [&chosen](Node values, Index a) {
      add_real(values.append_child("value"), chosen.values[a]);
    });
    add(prefix + "weights", "criteriaValues", "criterionValues", table_.columns(),
        [ids = criterion_ids_, &chosen](Node entry, Index j) {
          add_text(entry, "criterionID", ids[j]);
          add_real(add_value(entry), chosen.weights[j]);
        });
    // Marginal functions would not add up to the value.
    if (chosen.function.feature_map().interacts()) return;
    add(prefix + "functions", "criteriaFunctions", "criterionFunctions", table_.columns(),
        [ids = criterion_ids_, &chosen](Node entry, Index j) {
          add_text(entry, "criterionID", ids[j]);
          add_marginal(entry.append_child("functions").append_child("function"), chosen.function, j);
        });
  }

  /// Adds the status, which names the files of this run, and gives them all.
  List<io::NamedFile> finish(const char* status, Labels messages) && {
    Labels names;
    for (const io::NamedFile& file : files_) names.push_back(file.name);
    if (!names.empty()) messages.push_back("This run wrote " + join(names, ", ") + '.');
    add("status", "programExecutionResult", "status", 2, [status, messages](Node entry, Index i) {
      if (i == 0) {
        entry.text() = status;
        return;
      }
      entry.set_name("messages");
      for (const std::string& message : messages) add_text(entry.append_child("message"), "text", message);
    });
    return std::move(files_);
  }

 private:
  Labels ids_of(const Labels& names) const {
    Labels ids;
    for (const std::string& name : names)
      ids.push_back(alternative_ids_[table_.alternatives().index_of(name)]);
    return ids;
  }

  void add(const std::string& name, const char* tag, const char* entry_tag, Index count,
           const std::function<void(Node, Index)>& fill) {
    files_.push_back({result_file_name(name), [=](std::ostream& out) {
                        write_document(out, [&] {
                          write_block(out, tag, concat(" id=\"", result_mark, name, '"'), entry_tag, count,
                                      fill);
                        });
                      }});
  }

  const Table& table_;
  const Labels& alternative_ids_;
  const Labels& criterion_ids_;
  List<io::NamedFile> files_;
};

inline void add_acceptabilities(ResultFiles& out, const Smaa& smaa) {
  const RankAcceptability& ranks = smaa.rank_acceptability;
  out.alternatives_values("rank_acceptabilities", ranks.alternatives, [&ranks](Node values, Index a) {
    for (Index k = 0; k < ranks.probabilities.cols(); ++k) {
      Node value = values.append_child("value");
      add_attribute(value, "name", concat("rank ", k + 1));
      add_real(value, ranks(a, k));
    }
  });
  const PairwiseWinning& pairs = smaa.pairwise_winning;
  if (pairs.probabilities.size() == 0) return;
  out.matrix("pairwise_winning", pairs.alternatives,
             [&pairs](Node value, Index a, Index b) { add_real(value, pairs(a, b)); });
}

}  // namespace rankwise::detail::xmcda

namespace rankwise::io {

RANKWISE_INLINE Labels xmcda_file_names() {
  Labels names;
  for (const char* part : {"ranks", "mean_values", "mean_weights", "mean_functions", "values", "weights",
                           "functions", "representative_ranks", "necessary", "possible", "best_ranks",
                           "worst_ranks", "rank_acceptabilities", "pairwise_winning", "status"})
    names.push_back(detail::xmcda::result_file_name(part));
  return names;
}

RANKWISE_INLINE void write_xmcda(const std::filesystem::path& folder, const Analysis& analysis,
                                 const XmcdaSource& source) {
  write_folder(folder, xmcda_files(analysis, source));
}

RANKWISE_INLINE List<NamedFile> xmcda_files(const Analysis& analysis, const XmcdaSource& source) {
  using namespace detail::xmcda;
  ResultFiles out{analysis.table, source};
  Labels messages;
  if (analysis.conflict) {
    for (const Index i : analysis.conflict->statements)
      messages.push_back("In conflict: " + analysis.statements.describe(i));
    return std::move(out).finish("error", messages);
  }
  const auto note_stop = [&](std::string_view part, Stopped stopped) {
    if (stopped != Stopped::no)
      messages.push_back(detail::concat(part, " are not final", stop_note(stopped), '.'));
  };
  if (analysis.scores) out.valuation("mean_", *analysis.scores);
  if (const auto& chosen = analysis.representative) {
    out.valuation("", *chosen);
    out.ranks("representative_ranks", chosen->ranking.alternatives, chosen->ranking.ranks);
  }
  if (const auto& derived = analysis.ranking)
    out.ranks("ranks", derived->ranking.alternatives, derived->ranking.ranks);
  if (const auto& robust = analysis.robust) {
    out.relation("necessary", robust->necessary);
    out.relation("possible", robust->possible);
    note_stop("The relations", robust->stopped);
  }
  if (const auto& ranks = analysis.extreme_ranks) {
    out.ranks("best_ranks", ranks->alternatives, ranks->best);
    out.ranks("worst_ranks", ranks->alternatives, ranks->worst);
    note_stop("The extreme ranks", ranks->stopped);
  }
  if (const auto& smaa = analysis.smaa) {
    if (smaa->samples > 0) add_acceptabilities(out, *smaa);
    note_stop("The acceptabilities", smaa->stopped);
  }
  const char* status = messages.empty() ? "ok" : "warning";
  if (const auto& smaa = analysis.smaa) {
    messages.push_back(detail::concat("The acceptabilities come from ", smaa->samples, " samples with seed ",
                                      smaa->seed, ", and their 95% margin of error is at most ",
                                      brief(smaa->max_error, 2), '.'));
  }
  return std::move(out).finish(status, messages);
}

}  // namespace rankwise::io
