#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/excluded_section.hpp"
#include "rankwise/detail/io/write/explanation_sections.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/explanation_output.hpp"
#include "rankwise/io/smaa_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Explanation& why) {
  detail::JsonWriter json{out};
  const Smaa& odds = why.odds;
  const auto probability = [&](Index a, Index b) {
    return odds.samples > 0 ? odds.pairwise_winning(a, b) : std::nan("");
  };
  const auto function = [&](std::string_view key, const std::optional<Valuation>& found) {
    if (found) json.member(key, [&] { write_valuation_members(json, *found); });
  };
  json.object([&] {
    write_labels(json, why.table);
    write_scales(json.member("model", why.model), scales_of(why.table));
    json.member("a", why.table.alternatives()[why.a]).member("b", why.table.alternatives()[why.b]);
    json.member("necessary", why.necessary).member("reason", numbered(why.reason.statements));
    json.member("reverse_necessary", why.reverse_reason.has_value());
    json.member("reverse_reason", numbered(why.reverse_reason.value_or(StatementSet{}).statements));
    if (why.necessary_on_average) {
      json.member("on_average", [&] {
        json.member("necessary", why.necessary_on_average)
            .member("reverse_necessary", why.reverse_on_average);
      });
    }
    json.member("probability", probability(0, 1)).member("reverse_probability", probability(1, 0));
    json.member("prior", name_of(odds.prior)).member("seed", odds.seed).member("max_error", odds.max_error);
    function("for_a", why.for_a);
    function("for_b", why.for_b);
    json.objects("gaps", why.gaps, [&](const CriterionGap& gap) {
      json.member("representative", gap.representative)
          .member("range", gap.range)
          .member("enough", gap.enough);
      json.member("mean", gap.mean)
          .member("best_tried", gap.best_tried)
          .member("moves_range", gap.moves_range);
    });
    json.objects("groups", why.groups, [&](const GroupGap& gap) {
      json.member("name", gap.name).member("mean", gap.mean).member("range", gap.range);
      json.member("necessary", gap.necessary).member("reverse_necessary", gap.reverse_necessary);
    });
    function("scores", why.scores);
    json.member("stopped", name_of(why.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const Explanation& why) {
  LabelledTable gaps{"gaps", {"criterion", "representative", "least", "greatest", "enough", "mean"}};
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    gaps.add({why.table.criterion_names()[j], gap.representative, gap.range.low, gap.range.high, gap.enough,
              gap.mean});
  }
  Tables tables{gaps};
  if (!why.groups.empty()) {
    LabelledTable& groups = tables.emplace_back(
        "group_gaps", Labels{"group", "mean", "least", "greatest", "necessary", "reverse necessary"});
    for (const GroupGap& gap : why.groups)
      groups.add({gap.name, gap.mean, gap.range.low, gap.range.high, gap.necessary, gap.reverse_necessary});
  }
  append(tables, detail::excluded_section(why.table).for_files);
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Explanation& why) {
  write_csv(folder, tables_of(why));
}

RANKWISE_INLINE void write_text(std::ostream& out, const Explanation& why) {
  const auto give_reason = [&](Index better, Index worse, const StatementSet& reason) {
    write_line(out, why.table.alternatives()[better], " is necessarily at least as good as ",
               why.table.alternatives()[worse],
               reason.quoted.empty() ? concat(": ", detail::reason_without_statements(why, better), '.')
                                     : ", because of:");
    for (const std::string& statement : reason.quoted) write_line(out, "  ", statement);
  };
  if (why.is_score_sheet || (!why.necessary && !why.reverse_reason)) {
    write_line(out, detail::pair_headline(why));
  } else {
    if (why.necessary) give_reason(why.a, why.b, why.reason);
    if (why.reverse_reason) give_reason(why.b, why.a, *why.reverse_reason);
  }
  if (detail::shows_odds(why))
    write_line(out, detail::pair_odds_clause(why), " (", sampling_note(why.odds), ").");
  for (const std::string& sentence : detail::pair_sentences(why)) write_line(out, sentence);
  write_stop(out, why.stopped, "The run", "the figures may be rough or missing");
  for (const detail::Section& section :
       {detail::group_gaps_section(why), detail::criterion_gaps_section(why),
        detail::improvements_section(why), detail::excluded_section(why.table)}) {
    if (section.is_silent()) continue;
    write_line(out);
    write_line(out, section.title);
    for (const std::string& sentence : section.sentences) write_line(out, "  ", sentence);
    for (const LabelledTable& table : section.for_people) out << table;
  }
  write_line(out);
  detail::write_model(out, why.model, why.table, scales_of(why.table));
  write_line(out);
}

RANKWISE_INLINE void write_json(std::ostream& out, const StatementCheck& checked) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("statement", checked.text)
        .member("necessary", checked.necessary)
        .member("possible", checked.possible);
    json.member("stopped", name_of(checked.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const StatementCheck& checked) {
  LabelledTable answers{"check", {"statement", "necessary", "possible"}};
  answers.add({checked.text, checked.necessary, checked.possible});
  return {answers};
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const StatementCheck& checked) {
  write_csv(folder, tables_of(checked));
}

RANKWISE_INLINE void write_text(std::ostream& out, const StatementCheck& checked) {
  const auto word = [](std::optional<bool> answer) {
    return answer ? (*answer ? "yes" : "no") : "not decided";
  };
  out << printable(checked.text) << stop_note(checked.stopped)
      << "\n  Necessary (true under every compatible function): " << word(checked.necessary)
      << "\n  Possible (true under some): " << word(checked.possible) << "\n\n";
}

}  // namespace rankwise::io
