#pragma once

#include <algorithm>
#include <string>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/methods_result.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

inline std::string method_in_words(ClassicMethod method) {
  switch (method) {
    case ClassicMethod::geometric: return "geometric mean";
    case ClassicMethod::promethee: return "PROMETHEE II";
    case ClassicMethod::topsis: return "TOPSIS";
    default: return "weighted sum";
  }
}

inline Labels sentences_on_methods(const MethodComparison& compared) {
  Labels sentences;
  if (compared.winner_depends_on_method()) {
    Labels winners;
    for (const MethodResult& result : compared.methods)
      winners.push_back(concat(result.ranking.alternatives[result.ranking.order()[0]], " (",
                               method_in_words(result.method), ")"));
    sentences.push_back(concat("The winner depends on the method: ", io::in_words(winners), "."));
  } else if (!compared.methods.empty()) {
    sentences.push_back(concat("The winner does not depend on the method: each ranks ",
                               io::in_words(compared.common_winners), " first."));
  }
  if (!compared.methods.empty())
    sentences.emplace_back("Ranks are at the mean weights. Beside each is the probability of being first.");
  for (const auto& [method, reason] : compared.left_out)
    sentences.push_back(concat("Left out, ", method_in_words(method), ": ", reason, "."));
  if (compared.stopped != Stopped::no)
    sentences.push_back(io::stop_sentence(compared.stopped, "The comparison", "it rests on fewer samples"));
  return sentences;
}

inline Section section_of(const MethodComparison& compared, const Analysis& analysis) {
  Section section{"Methods side by side", sentences_on_methods(compared)};
  section.write_json = [&compared](JsonWriter& json) {
    json.member("methods", [&] {
      json.member("weights", compared.weights)
          .member("winner_depends_on_method", compared.winner_depends_on_method());
      json.member("common_winners", compared.common_winners).member("stopped", name_of(compared.stopped));
      for (const MethodResult& result : compared.methods) {
        json.member(name_of(result.method), [&] {
          json.member("values", result.values)
              .member("ranks", result.ranking.ranks)
              .member("first", result.first);
        });
      }
      json.member("left_out", [&] {
        for (const MethodLeftOut& left : compared.left_out) json.member(name_of(left.method), left.reason);
      });
    });
  };
  if (compared.methods.empty()) return section;

  const Labels& names = analysis.table.alternatives().labels();
  const List<Index> order = compared.methods[0].ranking.order();
  Labels headings;
  Labels columns;
  for (const MethodResult& result : compared.methods) {
    headings.push_back(method_in_words(result.method));
    for (const char* part : {"_rank", "_value", "_first"})
      columns.push_back(concat(name_of(result.method), part));
  }
  section.for_people.emplace_back(
      "", "Alternative", io::names_of(names, order), headings, [&compared, order](Index row, Index k) {
        const MethodResult& result = compared.methods[k];
        return concat(result.ranking.ranks[order[row]], " (", io::percent(result.first[order[row]]), ")");
      });
  section.for_files.emplace_back("methods", "alternative", names, columns,
                                 [&compared](Index a, Index column) -> io::TableCell {
                                   const MethodResult& result = compared.methods[column / 3];
                                   if (column % 3 == 0) return result.ranking.ranks[a];
                                   return column % 3 == 1 ? result.values[a] : result.first[a];
                                 });
  return section;
}

/// Names what analyze_by_draws() leaves out. It is silent for any other analysis.
inline Section odds_alone_section(const Analysis& analysis) {
  const bool is_topsis = analysis.model == name_of(ClassicMethod::topsis);
  const bool has_drawn_flows =
      analysis.model == name_of(ClassicMethod::promethee) && analysis.table.has_distributions();
  if (!is_topsis && !has_drawn_flows) return {};
  return {
      "Left out",
      {concat(
          is_topsis ? "TOPSIS is not linear in the weights"
                    : "Under PROMETHEE an uncertain cell moves every row's flow",
          ", so there are no exact results: no verdict of certainty, necessary or possible relation, extreme "
          "ranks or sensitivity.")}};
}

}  // namespace rankwise::detail
