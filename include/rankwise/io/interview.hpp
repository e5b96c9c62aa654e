#pragma once

#include <algorithm>
#include <filesystem>
#include <istream>
#include <optional>
#include <ostream>
#include <string>

#include "rankwise/detail/typed_text.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

struct InterviewOptions {
  /// The interview ends once this many places are settled.
  Index top = 1;
  /// It resumes from this file, and saves to it after every step.
  std::filesystem::path answers = {};
};

struct InterviewResult {
  /// The settled places, best first.
  Labels leaders;
  bool settled = false;
  Index answers = 0;  ///< Earlier ones included.
};

}  // namespace rankwise::io

namespace rankwise::detail {

template <class Learner>
class Interview {
 public:
  Interview(elicit::Session<Learner>& session, std::istream& in, std::ostream& out,
            const io::InterviewOptions& options)
      : session_{session},
        in_{in},
        out_{out},
        options_{options},
        top_{std::min(options.top, table().rows())} {
    if (top_ < 1) refuse("the number of places to settle must be at least 1, not ", options.top);
  }

  io::InterviewResult run() {
    resume();
    List<Index> leaders = show_certainties();
    while (true) {
      const auto question = leaders.count() < top_ ? session_.next_question() : std::nullopt;
      if (!question && !offers_undo(leaders.count() >= top_)) break;
      if (question && !put(*question)) break;
      // Saved before anything else can take time or fail.
      if (!options_.answers.empty()) io::save_answers(options_.answers, session_.history(), table());
      leaders = show_certainties();
    }
    if (!options_.answers.empty() && !session_.history().empty())
      io::write_line(out_, "The answers are in ", options_.answers.string(), ".");
    return {names_of(leaders), leaders.count() >= top_, answers()};
  }

 private:
  const Table& table() const { return session_.learner().table(); }
  Index answers() const {
    return std::ranges::count_if(session_.history(),
                                 [](const elicit::Step& step) { return step.answer.has_value(); });
  }

  Labels names_of(const List<Index>& rows) const {
    return io::names_of(table().alternatives().labels(), rows);
  }

  std::string contradiction(const elicit::Verdict& verdict) const {
    if (verdict.stopped != Stopped::no) return concat("could not be checked", io::stop_note(verdict.stopped));
    if (verdict.conflict.empty()) return "is one that no model of this kind can give";
    std::string text = "contradicts:";
    for (const Index i : verdict.conflict) text += "\n  " + session_.learner().statements().describe(i);
    return text;
  }

  void resume() {
    if (options_.answers.empty()) return;
    for (const auto& [question, answer] : io::read_answers(options_.answers, table())) {
      if (!answer) {
        session_.skip(question);
      } else if (const elicit::Verdict verdict = session_.tell(question, *answer); !verdict) {
        refuse(options_.answers.string(), ": answer ", session_.history().count() + 1, " ",
               quote(elicit::statement_of(table(), question, *answer).text), " ", contradiction(verdict));
      }
    }
    if (!session_.history().empty())
      io::write_line(out_, "Resuming after ", io::counted(answers(), "answer"), ".");
  }

  List<Index> show_certainties() {
    List<Index> leaders = session_.leaders(top_);
    if (!leaders.empty())
      io::write_line(out_, "Certain, from first place on: ", join(names_of(leaders), ", "), ".");
    if (leaders.count() >= top_) return leaders;
    // One pass keeps those that nothing kept so far is surely as good as.
    List<Index> contenders;
    for (Index a = 0; a < table().rows(); ++a) {
      const auto covers_it = [&](Index other) { return session_.necessary(other, a); };
      if (std::ranges::count(leaders, a) > 0 || std::ranges::any_of(contenders, covers_it)) continue;
      std::erase_if(contenders, [&](Index other) { return session_.necessary(a, other); });
      contenders.push_back(a);
    }
    io::write_line(out_, "Still in the running for place ", leaders.count() + 1, ": ",
                   io::listed(names_of(contenders)), " (",
                   table().rows() - leaders.count() - contenders.count(), " ruled out).");
    return leaders;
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
    const bool any = session_.undo().has_value();
    io::write_line(out_, any ? "Taken back." : "There is nothing to take back.");
    return any;
  }

  /// The answer that ends an interview may have been a slip too.
  bool offers_undo(bool settled) {
    io::write_line(out_, settled ? "That settles it." : "No question is left that could settle more.");
    if (session_.history().empty()) return false;
    const auto typed = reply("[u]ndo, or Enter to finish: ");
    return (typed == "u" || typed == "undo") && undo();
  }

  /// False if the user leaves.
  bool put(elicit::Question question) {
    const Labels names = names_of({question.first, question.second});
    io::write_line(out_, "\nQuestion ", answers() + 1, ": which is better?");
    io::TextTable sides{{"", "1: " + names[0], "2: " + names[1]}, "l"};
    for (Index j = 0; j < table().columns(); ++j) {
      sides.add({table().criterion_names()[j], io::cell_text(table(), question.first, j),
                 io::cell_text(table(), question.second, j)});
    }
    out_ << sides;
    while (const auto typed = reply("[1] first, [2] second, [i]ndifferent, [s]kip, [u]ndo or [q]uit: ")) {
      const auto is = [&](const Labels& words) { return std::ranges::count(words, *typed) > 0; };
      if (is({"q", "quit"})) break;
      if (is({"u", "undo"})) {
        if (undo()) return true;
      } else if (is({"s", "skip"})) {
        session_.skip(question);
        return true;
      } else if (const bool first = is({"1", "first"}), second = is({"2", "second"});
                 first || second || is({"i", "indifferent", "=", "~"})) {
        const elicit::Verdict verdict = session_.tell(question, first    ? elicit::Answer::first
                                                                : second ? elicit::Answer::second
                                                                         : elicit::Answer::indifferent);
        if (verdict) return true;
        io::write_line(out_, "That answer was not taken. It ", contradiction(verdict));
      }
    }
    return false;
  }

  elicit::Session<Learner>& session_;
  std::istream& in_;
  std::ostream& out_;
  const io::InterviewOptions& options_;
  Index top_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

/// Interviews a decision maker over two streams, for any learner, until the top places are settled or they
/// leave.
template <class Learner>
InterviewResult interview(elicit::Session<Learner>& session, std::istream& in, std::ostream& out,
                          const InterviewOptions& options = {}) {
  return detail::Interview<Learner>{session, in, out, options}.run();
}

void write_json(std::ostream& out, const InterviewResult& result);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/interview.ipp"
#endif
