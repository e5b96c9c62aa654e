#pragma once

#include <algorithm>
#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/io/write/saved_session.hpp"
#include "rankwise/io/interview_options.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::detail {

/// The questions, prompts and remarks of io::interview().
template <class Learner>
class Interview {
 public:
  Interview(elicit::Session<Learner>& session, std::istream& in, std::ostream& out,
            const io::InterviewOptions& options)
      : session_{session},
        saved_{session, options.answers},
        in_{in},
        out_{out},
        options_{options},
        top_{std::min(options.top, table().rows())} {
    if (top_ < 1) refuse("the number of places to settle must be at least 1, not ", options.top);
  }

  io::InterviewResult run() {
    const bool is_saved = !options_.answers.empty();
    if (is_saved && saved_.can_undo())
      io::write_line(out_, "Resuming after ", io::counted(answers(), "answer"), ".");
    for (bool goes_on = true; goes_on;) {
      show_standing();
      const auto question = leaders_.count() < top_ ? session_.next_question() : std::nullopt;
      goes_on = question ? put(*question) : offers_undo();
    }
    if (is_saved && !session_.history().empty())
      io::write_line(out_, "The answers are in ", options_.answers.string(), ".");
    return {names_of(leaders_), is_settled(), answers(), names_of(hangs_on_)};
  }

 private:
  const Table& table() const { return session_.learner().table(); }
  bool is_settled() const { return leaders_.count() >= top_ && hangs_on_.empty(); }
  Index answers() const {
    return std::ranges::count_if(session_.history(),
                                 [](const elicit::Step& step) { return step.answer.has_value(); });
  }

  Labels names_of(const List<Index>& rows) const {
    return io::names_of(table().alternatives().labels(), rows);
  }

  void show_standing() {
    if (saved_.steps_from_elsewhere() > steps_from_elsewhere_)
      io::write_line(out_, "Another interview has saved answers meanwhile. They count here too.");
    steps_from_elsewhere_ = saved_.steps_from_elsewhere();
    leaders_ = session_.leaders(top_);
    hangs_on_ = session_.hangs_on(leaders_);
    if (!hangs_on_.empty()) {
      io::write_line(out_, "Ahead, from first place on: ", join(names_of(leaders_), ", "), ". That hangs on ",
                     io::listed(names_of(hangs_on_)), ", whose cells set an end of a range.");
    } else if (!leaders_.empty()) {
      io::write_line(out_, "Certain, from first place on: ", join(names_of(leaders_), ", "), ".");
    }
    if (leaders_.count() >= top_) return;
    const List<Index> open = contenders();
    io::write_line(out_, "Still in the running for place ", leaders_.count() + 1, ": ",
                   io::listed(names_of(open)), " (", table().rows() - leaders_.count() - open.count(),
                   " ruled out).");
  }

  /// For the next place. One pass keeps those that nothing kept so far is surely as good as.
  List<Index> contenders() {
    List<Index> kept;
    for (Index a = 0; a < table().rows(); ++a) {
      const auto covers_it = [&](Index other) { return session_.necessary(other, a); };
      if (std::ranges::count(leaders_, a) > 0 || std::ranges::any_of(kept, covers_it)) continue;
      std::erase_if(kept, [&](Index other) { return session_.necessary(a, other); });
      kept.push_back(a);
    }
    return kept;
  }

  /// Nothing at the end of the input.
  std::optional<std::string> reply(std::string_view prompt) {
    out_ << prompt << std::flush;
    std::string typed;
    if (std::getline(in_, typed)) return lowercase(trim_typed(typed));
    io::write_line(out_);
    return std::nullopt;
  }

  bool undo() {
    const bool any = saved_.undo();
    io::write_line(out_, any ? "Taken back." : "There is nothing to take back.");
    return any;
  }

  /// The answer that ends an interview may have been a slip too.
  bool offers_undo() {
    io::write_line(out_, is_settled() ? "That settles it." : "No question is left that could settle more.");
    if (!hangs_on_.empty()) io::write_line(out_, "Declare each criterion's range, so that no row sets one.");
    if (leaders_.count() < top_ && table().has_distributions())
      io::write_line(out_, "Answers cannot remove the doubt in the uncertain cells.");
    if (!saved_.can_undo()) return false;
    const auto typed = reply("[u]ndo, or Enter to finish: ");
    return (typed == "u" || typed == "undo") && undo();
  }

  static bool is_one_of(const std::string& typed, const Labels& words) {
    return std::ranges::count(words, typed) > 0;
  }

  static std::optional<elicit::Step> step_of(elicit::Question question, const std::string& typed) {
    if (is_one_of(typed, {"1", "first"})) return elicit::Step{question, elicit::Answer::first};
    if (is_one_of(typed, {"2", "second"})) return elicit::Step{question, elicit::Answer::second};
    if (is_one_of(typed, {"i", "indifferent", "=", "~"}))
      return elicit::Step{question, elicit::Answer::indifferent};
    if (is_one_of(typed, {"s", "skip"})) return elicit::Step{question, std::nullopt};
    return std::nullopt;
  }

  void show(elicit::Question question) {
    const Labels names = names_of({question.first, question.second});
    io::write_line(out_, "\nQuestion ", answers() + 1, ": which is better?");
    io::LabelledTable sides{"question", {"", "1: " + names[0], "2: " + names[1]}};
    for (Index j = 0; j < table().columns(); ++j) {
      sides.add({table().criterion_names()[j], io::cell_text(table(), question.first, j),
                 io::cell_text(table(), question.second, j)});
    }
    out_ << sides;
  }

  /// False if the user leaves.
  bool put(elicit::Question question) {
    show(question);
    const List<elicit::Step> known = session_.history();
    while (const auto typed = reply("[1] first, [2] second, [i]ndifferent, [s]kip, [u]ndo or [q]uit: ")) {
      if (is_one_of(*typed, {"q", "quit"})) return false;
      if (is_one_of(*typed, {"u", "undo"}) && undo()) return true;
      const auto step = step_of(question, *typed);
      if (!step) continue;
      const elicit::Verdict verdict = saved_.add(*step);
      if (!verdict) io::write_line(out_, "That answer was not taken. It ", saved_.objection(verdict));
      // Answers from elsewhere may have settled the question.
      if (session_.history() != known) return true;
    }
    return false;
  }

  elicit::Session<Learner>& session_;
  SavedSession<Learner> saved_;
  std::istream& in_;
  std::ostream& out_;
  const io::InterviewOptions& options_;
  Index top_;
  List<Index> leaders_;
  List<Index> hangs_on_;
  Index steps_from_elsewhere_ = 0;
};

}  // namespace rankwise::detail
