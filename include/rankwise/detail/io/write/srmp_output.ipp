#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/srmp_output.hpp"
#include "rankwise/io/ranking_csv.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/io/srmp_output.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/srmp/analysis.hpp"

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
  const Index n = analysis.table.rows();
  io::TextTable table{
      robust ? Labels{"Rank", "Alternative", "Votes for first", "Surely as good as", "Surely worse than"}
             : Labels{"Rank", "Alternative"},
      "rl"};
  const io::TextOptions options{top};
  for (const Index a : options.first_of(analysis.ranking.order())) {
    Labels row{concat(analysis.ranking.ranks[a]), analysis.ranking.alternatives[a]};
    if (robust) {
      row.insert(row.end(),
                 {io::percent(robust->rank_votes(a, 0)), concat(robust->necessary.count_in_row(a) - 1),
                  concat(n - robust->possible.count_in_row(a))});
    }
    table.add(row);
  }
  out << '\n' << table << options.rest_note(n);
  if (!robust) return;
  out << concat(
      "The last two columns count other alternatives, over all models that fit. Votes are shares of ",
      robust->pool, " such models,\nnot probabilities.\n");
  if (robust->undecided > 0)
    out << concat("A limit left ", io::counted(robust->undecided, "check"), " open, so more may be sure.\n");
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const srmp::Analysis& analysis) {
  const srmp::Fit& fit = analysis.fit;
  JsonWriter json{out};
  json.object([&] {
    write_labels(json, analysis.table);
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
        .member("model", [&] { write_members(json, fit.model.parameters()); })
        .member("rules", rules_of(fit.model));
    if (analysis.explanation) json.member("explanation", analysis.explanation->sentences);
    if (const auto& robust = analysis.robust) {
      json.member("robust", [&] {
        json.member("necessary", robust->necessary)
            .member("possible", robust->possible)
            .member("undecided", robust->undecided)
            .member("rank_votes", robust->rank_votes.probabilities)
            .member("pairwise_votes", robust->pairwise_votes.probabilities)
            .member("pool", robust->pool)
            .member("stopped", name_of(robust->stopped));
      });
    }
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const srmp::Analysis& analysis, Index top) {
  const srmp::Fit& fit = analysis.fit;
  out << detail::srmp_verdict(analysis) << '\n';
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

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const srmp::Analysis& analysis) {
  const CsvFolder csv{folder};
  const Labels& names = analysis.table.alternatives().labels();
  const srmp::Model& model = analysis.fit.model;
  write_csv(csv, analysis.ranking);
  Labels criteria;
  Labels columns{"weight"};
  for (const Criterion& criterion : model.criteria()) criteria.push_back(criterion.name);
  while (columns.count() <= model.order().count())
    columns.push_back(detail::concat("rule ", columns.count()));
  csv.write("model", "criterion", criteria, columns, [&](Index j, Index c) {
    return c == 0 ? static_cast<double>(model.weights()[j]) : model.profiles()[model.order()[c - 1]][j];
  });
  if (const auto& robust = analysis.robust) {
    csv.write("necessary", "alternative", names, names, robust->necessary);
    csv.write("possible", "alternative", names, names, robust->possible);
    csv.write("rank_votes", "alternative", names, numerals(names.count()), robust->rank_votes);
    csv.write("pairwise_votes", "alternative", names, names, robust->pairwise_votes);
  }
}

}  // namespace rankwise::io
