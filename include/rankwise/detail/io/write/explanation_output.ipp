#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/explanation_wording.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/explanation_output.hpp"
#include "rankwise/io/smaa_output.hpp"

namespace rankwise::detail {

inline io::LabelledTable gaps_for_people(const Explanation& why) {
  const std::string& a = why.table.alternatives()[why.a];
  const std::string& b = why.table.alternatives()[why.b];
  Labels header{"Criterion", a, b, has_mean_gaps(why) ? "Mean" : "Representative", "Least", "Greatest"};
  if (why.for_a && why.for_b) header.insert(header.end(), {"Weight if " + a + " wins", "if " + b + " wins"});
  io::LabelledTable rows{"", header};
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    List<io::TableCell> row{
        why.table.criterion_names()[j],
        io::cell_text(why.table, why.a, j),
        io::cell_text(why.table, why.b, j),
        std::min(std::max(gap.mean.value_or(gap.representative), gap.range.low), gap.range.high),
        gap.range.low,
        gap.range.high};
    if (why.for_a && why.for_b) row.insert(row.end(), {why.for_a->weights[j], why.for_b->weights[j]});
    rows.add(std::move(row));
  }
  return rows;
}

inline void write_improvements(std::ostream& out, const Explanation& why) {
  const std::string& a = why.table.alternatives()[why.a];
  const std::string& b = why.table.alternatives()[why.b];
  Labels enough;
  Labels in_vain;
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    const std::string& name = why.table.criterion_names()[j];
    if (gap.enough) {
      enough.push_back(concat(name, " at ", enough_text(why, j), " in place of ",
                              io::cell_text(why.table, why.a, j),
                              gap.moves_range ? ", which also moves its range" : ""));
    } else if (gap.best_tried) {
      in_vain.push_back(concat(name, ": ", enough_text(why, j)));
    }
  }
  if (!enough.empty()) {
    io::write_line(out, a, " would necessarily be as good as ", b, " with any one of these:\n  ",
                   join(enough, "\n  "), '\n');
  } else if (!in_vain.empty()) {
    io::write_line(out, "No value on one criterion, within the range tried, would make ", a,
                   " necessarily as good as ", b, ":\n  ", join(in_vain, "\n  "), '\n');
  }
}

}  // namespace rankwise::detail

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
  return {gaps};
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Explanation& why) {
  write_csv(folder, tables_of(why));
}

RANKWISE_INLINE void write_text(std::ostream& out, const Explanation& why) {
  const std::string& a = why.table.alternatives()[why.a];
  const std::string& b = why.table.alternatives()[why.b];
  const auto give_reason = [&](const std::string& better, const std::string& worse,
                               const StatementSet& reason) {
    write_line(
        out, better, " is necessarily at least as good as ", worse,
        reason.quoted.empty() ? ", whatever is said: it is no worse on any criterion." : ", because of:");
    for (const std::string& statement : reason.quoted) write_line(out, "  ", statement);
  };
  if (why.necessary) give_reason(a, b, why.reason);
  if (why.reverse_reason) give_reason(b, a, *why.reverse_reason);
  if (!why.necessary && !why.reverse_reason)
    write_line(out, "The statements leave it open whether ", a, " or ", b, " is better.");
  for (const std::string& sentence : detail::on_average_sentences(why)) write_line(out, sentence);
  if (why.odds.samples > 0)
    write_line(out, detail::pair_odds_clause(why), " (", sampling_note(why.odds), ").");
  write_stop(out, why.stopped, "The run", "the figures may be rough or missing");
  write_line(out, "\nWhat each criterion adds to the lead of ", a,
             why.necessary_on_average ? ", on average" : "");
  out << detail::gaps_for_people(why) << '\n';
  if (!why.necessary) detail::write_improvements(out, why);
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
