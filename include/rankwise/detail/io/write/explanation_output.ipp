#pragma once

#include <cmath>
#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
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
    json.member("a", why.table.alternatives()[why.a]).member("b", why.table.alternatives()[why.b]);
    json.member("necessary", why.necessary).member("reason", numbered(why.reason.statements));
    json.member("reverse_necessary", why.reverse_reason.has_value());
    json.member("reverse_reason", numbered(why.reverse_reason.value_or(StatementSet{}).statements));
    json.member("probability", probability(0, 1)).member("reverse_probability", probability(1, 0));
    json.member("prior", name_of(odds.prior)).member("seed", odds.seed).member("max_error", odds.max_error);
    function("for_a", why.for_a);
    function("for_b", why.for_b);
    json.objects("gaps", why.gaps, [&](const CriterionGap& gap) {
      json.member("representative", gap.representative)
          .member("range", gap.range)
          .member("enough", gap.enough);
    });
    json.member("stopped", name_of(why.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const Explanation& why) {
  LabelledTable gaps{"gaps", {"criterion", "representative", "least", "greatest", "enough"}};
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    gaps.add({why.table.criterion_names()[j], gap.representative, gap.range.low, gap.range.high, gap.enough});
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
  if (why.odds.samples > 0) {
    write_line(out, a, " is better with probability ", percent(why.odds.pairwise_winning(0, 1)), ", and ", b,
               " with ", percent(why.odds.pairwise_winning(1, 0)), " (", sampling_note(why.odds), ")",
               stop_note(why.stopped), ".");
  }
  write_line(out, "\nWhat each criterion adds to the lead of ", a);
  Labels header{"Criterion", a, b, "Representative", "Least", "Greatest"};
  if (why.for_a && why.for_b) header.insert(header.end(), {"Weight if " + a + " wins", "if " + b + " wins"});
  LabelledTable gaps{"", header};
  Labels improvements;
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    const Criterion& criterion = why.table.criteria()[j];
    List<TableCell> row{criterion.name,
                        cell_text(why.table, why.a, j),
                        cell_text(why.table, why.b, j),
                        fixed(gap.representative),
                        fixed(gap.range.low),
                        fixed(gap.range.high)};
    if (why.for_a && why.for_b)
      row.insert(row.end(), {fixed(why.for_a->weights[j]), fixed(why.for_b->weights[j])});
    gaps.add(std::move(row));
    if (gap.enough)
      improvements.push_back(concat(criterion.name, " at ", sufficient_value_text(criterion, *gap.enough),
                                    " in place of ", cell_text(why.table, why.a, j)));
  }
  out << gaps << '\n';
  if (why.necessary) return;
  if (improvements.empty())
    return write_line(out, "No improvement on one criterion within its range would make ", a,
                      " necessarily as good as ", b, ".\n");
  write_line(out, a, " would necessarily be as good as ", b, " with any one of these:\n  ",
             join(improvements, "\n  "), '\n');
}

RANKWISE_INLINE void write_json(std::ostream& out, const Verdict& checked) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("statement", checked.text)
        .member("necessary", checked.necessary)
        .member("possible", checked.possible);
    json.member("stopped", name_of(checked.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const Verdict& checked) {
  LabelledTable answers{"check", {"statement", "necessary", "possible"}};
  answers.add({checked.text, checked.necessary, checked.possible});
  return {answers};
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Verdict& checked) {
  write_csv(folder, tables_of(checked));
}

RANKWISE_INLINE void write_text(std::ostream& out, const Verdict& checked) {
  const auto word = [](std::optional<bool> answer) {
    return answer ? (*answer ? "yes" : "no") : "not decided";
  };
  out << printable(checked.text) << stop_note(checked.stopped)
      << "\n  Necessary (true under every compatible function): " << word(checked.necessary)
      << "\n  Possible (true under some): " << word(checked.possible) << "\n\n";
}

}  // namespace rankwise::io
