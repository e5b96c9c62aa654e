#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/srmp_members.hpp"
#include "rankwise/detail/io/write/srmp_sentences.hpp"
#include "rankwise/io/ranking_csv.hpp"
#include "rankwise/io/srmp_output.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::detail {

inline void write_srmp_statements(std::ostream& out, const std::string& heading, const Statements& statements,
                                  const List<Index>& listed, Index most) {
  if (listed.empty()) return;
  out << '\n' << heading << '\n';
  const io::TextOptions options{most};
  for (const Index i : options.first_of(listed)) io::write_line(out, "  ", i + 1, ". ", statements[i].text);
  out << options.rest_note(listed.count());
}

inline void write_srmp_ranking(std::ostream& out, const srmp::Analysis& analysis, Index top) {
  const auto& robust = analysis.robust;
  const Ranking& ranking = analysis.ranking;
  Labels header{"Rank", "Alternative"};
  if (robust) header.insert(header.end(), {"Votes for first", "Surely as good as", "Surely worse than"});
  const List<Index> order = ranking.order();
  const auto cell = [&](Index row, Index column) -> io::TableCell {
    const Index a = order[row];
    switch (column) {
      case 0: return ranking.ranks[a];
      case 1: return ranking.alternatives[a];
      case 2: return io::percent(robust->rank_votes(a, 0));
      case 3: return robust->necessary.count_in_row(a) - 1;
      default: return order.count() - robust->possible.count_in_row(a);
    }
  };
  out << '\n';
  io::write_text(out, io::LabelledTable{"", header, order.count(), cell}.align("rl"), {top});
  for (const std::string& note : srmp_uncertainty_notes(analysis)) io::write_line(out, note);
  if (!robust) return;
  out << concat(
      "The last two columns count other alternatives, over all models that fit. Votes are shares of ",
      robust->pool, " such models,\nnot probabilities.\n");
  if (robust->undecided > 0)
    out << concat("A limit left ", io::counted(robust->undecided, "check"), " open, so more may be sure.\n");
}

inline void write_srmp_relations(JsonWriter& json, const srmp::Relations& relations) {
  json.member("necessary", relations.necessary)
      .member("possible", relations.possible)
      .member("undecided", relations.undecided);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const srmp::Analysis& analysis) {
  const srmp::Fit& fit = analysis.fit;
  detail::JsonWriter json{out};
  json.object([&] {
    detail::write_labels(json, analysis.table);
    json.member("consistent", fit.consistent)
        .member("restored", fit.restored)
        .member("upper_bound", fit.upper_bound)
        .member("optimal", fit.optimal())
        .member("broken", numbered(fit.broken))
        .member("conflict", numbered(fit.conflict))
        .member("conflict_minimal", fit.conflict_minimal)
        .member("fewest_proved", fit.fewest_proved)
        .member("stopped", name_of(fit.stopped))
        .member("seed", analysis.seed)
        .member("ranks", analysis.ranking.ranks)
        .member("model", [&] { detail::write_srmp_members(json, fit.model.parameters()); })
        .member("rules", rules_of(fit.model));
    if (analysis.explanation) json.member("explanation", analysis.explanation->sentences);
    if (const auto& robust = analysis.robust) {
      json.member("robust", [&] {
        detail::write_srmp_relations(json, *robust);
        if (robust->on_average)
          json.member("on_average", [&] { detail::write_srmp_relations(json, *robust->on_average); });
        json.member("rank_votes", robust->rank_votes.probabilities)
            .member("pairwise_votes", robust->pairwise_votes.probabilities)
            .member("pool", robust->pool)
            .member("stopped", name_of(robust->stopped));
      });
    }
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const srmp::Analysis& analysis, Index top) {
  const srmp::Fit& fit = analysis.fit;
  out << detail::srmp_summary(analysis) << '\n';
  write_stop(out, fit.stopped, "The search",
             fit.stopped == Stopped::work_limit ? "a greater effort may prove more"
                                                : "this is the best model so far");
  out << '\n' << printable(detail::join(rules_of(fit.model), "\n")) << '\n';
  detail::write_srmp_ranking(out, analysis, top);
  detail::write_srmp_statements(out, "Not restored:", analysis.statements, fit.broken, top);
  detail::write_srmp_statements(out,
                                detail::concat("No such model meets all of these",
                                               fit.conflict_minimal ? ":" : " (fewer may conflict too):"),
                                analysis.statements, fit.conflict, top);
  if (analysis.explanation)
    out << '\n' << printable(detail::join(analysis.explanation->sentences, "\n")) << '\n';
  out << '\n';
}

RANKWISE_INLINE Labels srmp_table_names() {
  return {"ranking",
          "model",
          "rules",
          "necessary",
          "possible",
          "necessary_on_average",
          "possible_on_average",
          "rank_votes",
          "pairwise_votes"};
}

RANKWISE_INLINE Tables tables_of(const srmp::Analysis& analysis) {
  const Labels& names = analysis.table.alternatives().labels();
  const srmp::Model& model = analysis.fit.model;
  Labels criteria;
  for (const Criterion& criterion : model.criteria()) criteria.push_back(criterion.name);
  Labels columns{"weight"};
  while (columns.count() <= model.order().count()) columns.push_back(concat("rule ", columns.count()));
  Tables tables{ranks_table(analysis.ranking)};
  tables.emplace_back("model", "criterion", criteria, columns, [&model](Index j, Index c) -> TableCell {
    if (c == 0) return model.weights()[j];
    return model.profiles()[model.order()[c - 1]][j];
  });
  tables.emplace_back("rules", "rule", numerals(model.order().count()), Labels{"text"},
                      [rules = rules_of(model)](Index step, Index) { return rules[step]; });
  const auto add_matrix = [&](const char* name, const Labels& heads, const auto& matrix) {
    tables.emplace_back(name, "alternative", names, heads,
                        [&matrix](Index a, Index b) { return matrix(a, b); });
  };
  if (const auto& robust = analysis.robust) {
    add_matrix("necessary", names, robust->necessary);
    add_matrix("possible", names, robust->possible);
    if (robust->on_average) {
      add_matrix("necessary_on_average", names, robust->on_average->necessary);
      add_matrix("possible_on_average", names, robust->on_average->possible);
    }
    add_matrix("rank_votes", numerals(names.count()), robust->rank_votes);
    add_matrix("pairwise_votes", names, robust->pairwise_votes);
  }
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const srmp::Analysis& analysis) {
  write_csv(folder, tables_of(analysis));
}

}  // namespace rankwise::io
