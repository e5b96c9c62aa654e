#pragma once

#include <algorithm>
#include <ostream>
#include <string>

#include "rankwise/detail/io/write/interview_prompts.hpp"
#include "rankwise/io/interview_state_result.hpp"

namespace rankwise::detail {

/// Words an interview's standing. Its arguments must outlive it.
class StandingText {
 public:
  StandingText(std::ostream& out, const io::InterviewState& state)
      : out_{out}, state_{state}, standing_{state.standing} {}

  /// The names of the places that are probable enough.
  static Labels leaders_of(const io::InterviewState& state) {
    Labels names = io::names_of(state.table.alternatives().labels(), state.standing.ranking);
    names.erase(names.begin() + state.standing.probable_places, names.end());
    return names;
  }

  void write() const {
    io::write_stop(out_, standing_.stopped, "The weighing of the answers", "what follows is less exact");
    write_doubts();
    write_leaders();
    write_contenders();
    if (!standing_.question) {
      const bool is_open = standing_.probable_places < standing_.ranking.count();
      return prompts::say_end(out_, standing_.settled, !standing_.hangs_on.empty(),
                              is_open && state_.table.has_distributions());
    }
    if (standing_.is_check)
      io::write_line(out_, "The result hangs on an earlier answer, so here it is again.");
    const elicit::Step& question = *standing_.question;
    const Index number = elicit::count_answers(state_.steps) + 1;
    if (question.sorted)
      return prompts::show_row(out_, state_.table, question.sorted->row, number, standing_.classes);
    prompts::show(out_, state_.table, question, number, standing_.shared_cells_matter);
  }

 private:
  Labels names_of(const List<Index>& rows) const {
    return io::names_of(state_.table.alternatives().labels(), rows);
  }

  /// Draws that all agree do not make a thing certain.
  static std::string odds_text(double probability) { return io::percent(std::min(probability, 0.9995)); }

  void write_doubts() const {
    for (const Index i : standing_.doubted) {
      io::write_line(out_, "Answer ", i + 1, ", ",
                     quote(elicit::evidence_of(state_.table, state_.steps[i]).text),
                     ", was probably a slip: the others speak against it.");
    }
  }

  void write_leaders() const {
    const Labels leaders = leaders_of(state_);
    if (!standing_.hangs_on.empty())
      return prompts::say_hangs_on(out_, leaders, names_of(standing_.hangs_on));
    if (leaders.empty()) return;
    std::string note;
    if (standing_.settled && !standing_.certain)
      note =
          concat(" (", standing_.confidence ? odds_text(*standing_.confidence) : "by checked answers", ')');
    io::write_line(out_, standing_.certain ? "Certain" : "Probable",
                   ", from first place on: ", join(leaders, ", "), note, ".");
    if (standing_.settled && !standing_.tied.empty())
      io::write_line(out_, "As good as ", leaders.back(), ": ", io::listed(names_of(standing_.tied)), ".");
  }

  void write_contenders() const {
    if (standing_.contenders.empty()) return;
    Labels names = names_of(standing_.contenders);
    if (!standing_.classes.empty())
      return io::write_line(out_, "In doubt between classes: ", io::listed(names), ".");
    const bool has_odds = standing_.probable_places == 0 && !standing_.odds.empty();
    for (Index i = 0; has_odds && i < names.count(); ++i)
      names[i] += concat(" (", odds_text(standing_.odds[standing_.contenders[i]]), ')');
    constexpr Index most_named = 5;
    io::write_line(out_, "In the running for place ", standing_.probable_places + 1, ": ",
                   io::listed(names, most_named), ".");
  }

  std::ostream& out_;
  const io::InterviewState& state_;
  const elicit::Standing& standing_;
};

}  // namespace rankwise::detail
