#include "rankwise/io/answers_file.hpp"

#include <functional>
#include <sstream>
#include <string>
#include <thread>
#include <utility>

#include "rankwise/additive/learner.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/interview.hpp"
#include "rankwise/io/table_reader.hpp"
#include "rankwise/models/linear.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::answers_file_test {

using elicit::Answer;
using Steps = List<elicit::Step>;

Table corners(const std::string& first = "A") {
  return io::parse_table("n,w (max: 0 to 1),x (max: 0 to 1),y (max: 0 to 1),z (max: 0 to 1)\n" + first +
                         ",1,0,0,0\nB,0,1,0,0\nC,0,0,1,0\nD,0,0,0,1\n");
}

/// Each line comes from a function, which may do something else first, as another person would meanwhile.
class Typist : public std::streambuf {
 public:
  explicit Typist(List<std::function<std::string()>> lines) : lines_{std::move(lines)} {}

 private:
  int_type underflow() override {
    if (next_ == lines_.count()) return traits_type::eof();
    line_ = lines_[next_++]() + '\n';
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_.front());
  }

  List<std::function<std::string()>> lines_;
  Index next_ = 0;
  std::string line_;
};

/// An interview that may ask only A against B, and what it showed.
std::string hold(const std::filesystem::path& answers, List<std::function<std::string()>> lines) {
  elicit::Session session{AdditiveLearner{AdditiveProblem{corners(), Linear{}}}, {{0, 1}}};
  Typist typist{std::move(lines)};
  std::istream in{&typist};
  std::ostringstream out;
  io::interview(session, in, out, {.top = 4, .answers = answers});
  return out.str();
}

void append(const std::filesystem::path& path, const elicit::Step& step) {
  io::update_answers(path, corners(), [&](Steps& steps) { steps.push_back(step); });
}

TEST_CASE("writers that add answers at the same time lose none", "[io]") {
  const ScratchFolder folder;
  const auto path = folder.path() / "p.toml.answers.json";
  constexpr Index each = 10;
  List<std::thread> writers;
  for (Index other = 1; other <= 3; ++other) {
    writers.emplace_back([&, other] {
      for (Index i = 0; i < each; ++i) append(path, {{0, other}, Answer::first});
    });
  }
  for (std::thread& writer : writers) writer.join();
  const Steps saved = io::read_answers(path, corners());
  for (Index other = 1; other <= 3; ++other)
    CHECK(std::ranges::count(saved, elicit::Step{{0, other}, Answer::first}) == each);
  CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("an interview keeps what another saved meanwhile, and undoes only its own", "[io]") {
  const ScratchFolder folder;
  const auto path = folder.path() / "p.toml.answers.json";
  const elicit::Step mine{{0, 1}, Answer::first};
  const elicit::Step before{{2, 3}, Answer::first};
  const elicit::Step after{{1, 2}, Answer::first};
  const std::string shown = hold(path, {[&] {
                                          append(path, before);
                                          return "1";
                                        },
                                        [&] {
                                          CHECK(io::read_answers(path, corners()) == Steps{before, mine});
                                          append(path, after);
                                          return "u";
                                        },
                                        [] { return "u"; }});
  CHECK(io::read_answers(path, corners()) == Steps{before, after});
  CHECK_THAT(shown, mentions("Another interview") && mentions("nothing to take back"));
}

TEST_CASE("an answer against one that was saved meanwhile is not taken, and that one is quoted", "[io]") {
  const ScratchFolder folder;
  const auto path = folder.path() / "p.toml.answers.json";
  const elicit::Step theirs{{0, 1}, Answer::second};
  const std::string shown = hold(path, {[&] {
                                   append(path, theirs);
                                   return "1";
                                 }});
  CHECK_THAT(shown, mentions("not taken") && mentions("'B > A'"));
  CHECK(io::read_answers(path, corners()) == Steps{theirs});
}

TEST_CASE("answers on a renamed row are named, and can be renamed or dropped", "[io]") {
  const ScratchFolder folder;
  const auto path = folder.path() / "p.toml.answers.json";
  const Steps steps{{{1, 2}, Answer::first}, {{1, 0}, Answer::second}, {{0, 3}, std::nullopt}};
  io::save_answers(path, steps, corners("O'Neill"));
  const Table now = corners("O'Neil");
  CHECK_THROWS_WITH(io::read_answers(path, now), mentions("answer 2 'O'Neill > B'") &&
                                                     mentions("did you mean 'O'Neil'") &&
                                                     mentions("p.toml --rename 'O'\\''Neill' NEW_NAME") &&
                                                     mentions("p.toml --forget 'O'\\''Neill'"));

  const std::string bytes = io::read_file(path);
  CHECK_THROWS_WITH(io::edit_answers(path, now, {.drop = {1}, .rename = {{"O'Neill", "Nobody"}}}),
                    mentions("'Nobody'"));
  CHECK_THROWS_WITH(io::edit_answers(path, now, {.rename = {{"O'Neill", "B"}}}), mentions("with itself"));
  CHECK_THROWS_WITH(io::edit_answers(path, now, {.forget = {"Nobody"}}), mentions("no answer names"));
  CHECK_THROWS_WITH(io::edit_answers(path, now, {.drop = {4}}), mentions("no answer 4"));
  REQUIRE(io::read_file(path) == bytes);

  SECTION("renamed") {
    CHECK(io::edit_answers(path, now, {.rename = {{"O'Neill", "o'neil"}}}).count() == 2);
    CHECK(io::read_answers(path, now) == steps);
  }
  SECTION("forgotten") {
    CHECK(io::edit_answers(path, now, {.forget = {"O'Neill"}}).front() == "Dropped answer 2 'O'Neill > B'");
    CHECK(io::read_answers(path, now) == Steps{steps[0]});
  }
}

TEST_CASE("trade-offs and classes are saved by name, and outlive changes to the table", "[io]") {
  const ScratchFolder folder;
  const auto path = folder.path() / "p.toml.answers.json";
  const Table table{{minimize("price"), ordinal("comfort", {"poor", "good"}), maximize("reach")},
                    {{"A", {30, 0, 300}}, {"B", {40, 1, 500}}}};
  Steps steps{{{0, 1}, elicit::Answer::first},
              {{}, elicit::Answer::second, elicit::MadeUpPair{{30.5, 0, 350}, {35, 1, 350}}},
              {{}, {}, {}, elicit::ClassQuestion{1, "fund"}},
              {{}, {}, {}, elicit::ClassQuestion{0}}};
  io::save_answers(path, steps, table);
  CHECK_THAT(io::read_file(path), mentions("\"version\":2"));
  CHECK(io::read_answers(path, table) == steps);
  const Statements said = io::saved_statements(path, table);
  REQUIRE(said.count() == 3);
  CHECK(said[1].text == "(price: 35, comfort: good) > (price: 30.5, comfort: poor)");
  CHECK(said[2].text == "B in fund");
  CHECK(std::ranges::all_of(said, &Statement::is_evidence));

  const Table changed{{ordinal("comfort", {"poor", "fair", "good"}), minimize("price")},
                      {{"A", {0, 30}}, {"B", {2, 40}}}};
  CHECK(io::read_answers(path, changed)[1].made_up == elicit::MadeUpPair{{0, 30.5}, {2, 35}});
  io::update_answers(path, changed, [](Steps& saved) { saved.pop_back(); });
  steps.pop_back();
  CHECK(io::read_answers(path, table) == steps);

  const Table without{{minimize("price")}, {{"A", {30}}, {"B", {40}}}};
  CHECK_THROWS_WITH(io::read_answers(path, without), mentions("'comfort'") && mentions("p.toml --drop 2"));
}

}  // namespace rankwise::test::answers_file_test
