#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/io/html_page.hpp"

// The statements in sentences that need no knowledge of their syntax.
namespace rankwise::detail::report {

inline std::string_view by_sense(Sense sense, std::string_view strict, std::string_view weak,
                                 std::string_view equal) {
  return sense == Sense::strict ? strict : sense == Sense::weak ? weak : equal;
}

inline std::string swing_of(const std::string& criterion) {
  return concat("Going from the worst ", criterion, " to the best counts ");
}

/// Only a bound on one weight, and a ratio of two, have a plain sentence.
inline std::optional<std::string> plain_weights(const WeightRelation& claim) {
  const List<WeightTerm>& terms = claim.terms;
  const Sense sense = claim.sense;
  const double number = claim.number;
  if (terms.count() == 1 && terms[0].factor != 0) {
    const std::string_view bound = terms[0].factor > 0 ? by_sense(sense, "more than ", "at least ", "")
                                                       : by_sense(sense, "less than ", "at most ", "");
    return concat(swing_of(terms[0].criterion), "for ", bound, io::brief(100 * number / terms[0].factor + 0),
                  "% of the whole.");
  }
  if (terms.count() != 2 || number != 0 || terms[0].factor * terms[1].factor >= 0) return std::nullopt;
  const WeightTerm& more = terms[terms[0].factor > 0 ? 0 : 1];
  const WeightTerm& less = terms[terms[0].factor > 0 ? 1 : 0];
  const double ratio = -less.factor / more.factor;
  const std::string relation =
      ratio == 1
          ? std::string{by_sense(sense, "more than", "at least as much as", "as much as")}
          : concat(by_sense(sense, "more than ", "at least ", ""), io::brief(ratio), " times as much as");
  return concat(swing_of(more.criterion), relation, " doing so on ", less.criterion, '.');
}

inline std::optional<std::string> plain_claim(const Claim& claim) {
  if (const auto* weights = std::get_if<WeightRelation>(&claim)) return plain_weights(*weights);
  const auto* pair = std::get_if<Comparison>(&claim);
  if (pair == nullptr) return std::nullopt;
  return concat(pair->left,
                by_sense(pair->sense, " is better than ", " is at least as good as ", " is as good as "),
                pair->right, '.');
}

/// The user's own words, if a part of it has no plain sentence or it is a long chain.
inline std::string plain_statement(const Statement& statement) {
  constexpr Index most_links = 4;
  if (statement.claims.empty() || statement.claims.count() > most_links) return statement.text;
  Labels sentences;
  for (const Claim& claim : statement.claims) {
    const auto sentence = plain_claim(claim);
    if (!sentence) return statement.text;
    sentences.push_back(*sentence);
  }
  return join(sentences, " ");
}

inline constexpr Index most_assumptions = 12;

/// What stands beside the statements.
inline Labels other_assumptions(const Analysis& analysis) {
  Labels sentences;
  const CriteriaTree& tree = analysis.table.tree();
  if (const std::optional<Vector> stated = tree.stated_weights()) {
    Labels shares;
    for (const Index node : tree.children(CriteriaTree::root))
      shares.push_back(
          concat(tree.names()[node], " for ", io::brief(100 * tree.sum_under(node, *stated), 3), '%'));
    sentences.push_back(concat(
        "Going from worst to best counts, of the whole: ", io::in_words(shares, most_assumptions), '.'));
  }
  if (tree.has_weights()) {
    sentences.push_back(tree.weight_tolerance() == 0
                            ? "The weights that the problem gives hold exactly."
                            : concat("Each weight that the problem gives may be off by ",
                                     io::brief(100 * tree.weight_tolerance()), "% of itself."));
  }
  if (analysis.people)
    sentences.push_back(concat("Each of the panel's ", analysis.people->members.count(),
                               " members counts equally, with what they said themselves."));
  if (analysis.choices) sentences.emplace_back("The weights are learned from the choices that people made.");
  if (sentences.empty() && analysis.statements.count() == 0)
    sentences.emplace_back("Nothing about how much each criterion counts: any weights are possible.");
  return sentences;
}

/// The statements follow any other `sentences`.
inline void add_assumptions(io::HtmlPage& page, const Statements& statements, std::string_view guide,
                            Labels sentences = {}) {
  for (const Statement& statement : statements.first(most_assumptions))
    sentences.push_back(plain_statement(statement));
  if (sentences.empty()) return;
  page.heading("What was assumed", guide);
  page.list(sentences);
  page.note_rest(std::min(most_assumptions, statements.count()), statements.count(), "statements");
}

inline void add_assumptions(io::HtmlPage& page, const Analysis& analysis) {
  const std::string_view guide = analysis.allows_for_errors ? "The odds allow that some of this is mistaken."
                                 : analysis.statements.count() > 0 ? "All of this is taken as true."
                                                                   : "";
  add_assumptions(page, analysis.statements, guide, other_assumptions(analysis));
}

}  // namespace rankwise::detail::report
