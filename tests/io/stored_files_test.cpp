// The files in tests/fixtures/0.1.0 were written or read by that release, and the figures here are what it
// printed.
#include <filesystem>
#include <string>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/io/upgrade.hpp"
#include "rankwise/io/value_function_file.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::stored_files_test {

namespace fs = std::filesystem;

fs::path stored(const std::string& name = {}) {
  return fs::path{RANKWISE_SOURCE_DIR} / "tests/fixtures/0.1.0" / name;
}

Labels texts_of(const Statements& statements) {
  Labels texts;
  for (const Statement& said : statements) texts.push_back(said.text);
  return texts;
}

TEST_CASE("a draft of 0.1.0, its answers and its conversions keep their meaning", "[io]") {
  const Labels said{"Alder > Elder", "w(price) >= 10%", "Beech > Cedar", "Beech > Alder", "Cedar ~ Douglas"};
  for (const std::string name : {"offers.toml", "converted.toml", "offers.xml"}) {
    CAPTURE(name);
    const io::ProblemFile file = io::read_problem(stored(name));
    CHECK(texts_of(file.statements) == (name == "offers.xml" ? Labels{} : said));
    const Vector values = io::additive_problem(file).features() * Vector{{8, 0, 3}} / 11;
    CHECK(distance(values, Vector{{0.8181818181818182, 0.8636363636363638, 0.4090909090909091,
                                   0.4090909090909091, 0.2727272727272727}}) < 1e-12);
  }
  CHECK(io::read_problem(stored("offers.toml")).answers == 3);
}

TEST_CASE("a value function and an SRMP model of 0.1.0 rank as they did", "[io]") {
  const Table table = io::read_problem(stored("ranking.toml")).table;
  const Valuation valued{io::load_value_function(stored("function.json")), table};
  CHECK(distance(valued.values, Vector{{0.7844482177475911, 0.6780990818740115, 0.7490560608848461,
                                        0.5491775132465605, 0.302980042826324}}) < 1e-12);
  CHECK(SrmpModel<>{io::read_srmp(stored("srmp.json"))}.rank(table).ranks == List<int>{1, 3, 2, 4, 5});
}

TEST_CASE("of the files of 0.1.0, only exact weights need an upgrade, which keeps their meaning", "[io]") {
  const ScratchFolder folder;
  fs::copy(stored(), folder.path());
  const fs::path weights = folder.path() / "weights.toml";
  CHECK_THROWS_WITH(io::additive_problem(io::read_problem(weights)), mentions("rankwise upgrade"));
  for (const fs::directory_entry& entry : fs::directory_iterator{stored()}) {
    const fs::path copy = folder.path() / entry.path().filename();
    CAPTURE(copy);
    const io::Upgrade done = io::upgrade(copy);
    CHECK(done.changes.empty() == (copy != weights));
    CHECK(io::read_file(done.changes.empty() ? copy : done.backup) == io::read_file(entry.path()));
  }
  const Vector values = io::additive_problem(io::read_problem(weights)).features() * Vector{{0.5, 0.3, 0.2}};
  CHECK(distance(values, Vector{{0.7035714285714285, 0.6, 0.5875, 0.4955357142857143, 0.24285714285714285}}) <
        1e-12);

  const std::string upgraded = io::read_file(weights);
  CHECK_THAT(describe(io::upgrade(weights)), mentions("needs no upgrade"));
  CHECK(io::read_file(weights) == upgraded);
  CHECK_FALSE(fs::exists(folder.path() / "weights.toml.2.bak"));
}

TEST_CASE("an upgrade adds one line, in the file's own line ends, and keeps every other byte", "[io]") {
  const std::string said = "statements = ['w(x) = 40%']";
  const auto [above, below] = GENERATE_COPY(table<std::string, std::string>({
      {"# Größe\ntable = 't.csv' # here\n", "\n# Said\n" + said + "\n[criteria]\nx = 'min'"},
      {"\uFEFFtable = 't.csv'\r\n", said + "\r\n"},
      {"table = '''\nt.csv'''\n", said},
      {said + "\ntable = 't.csv'", ""},
      {"\uFEFF", "# No table is named.\n" + said},
  }));
  CAPTURE(above, below);
  const ScratchFolder folder;
  const auto table = folder.write("t.csv", "n,x (min),y (max)\nA,1,2\nB,3,4\n");
  const auto path = folder.write("p.toml", above + below);
  folder.write("p.toml.bak", "mine");
  const io::Upgrade done = io::upgrade(path, table);
  CHECK(done.backup.filename() == "p.toml.2.bak");
  CHECK(io::read_file(folder.path() / "p.toml.bak") == "mine");

  const std::string text = io::read_file(path);
  REQUIRE((text.starts_with(above) && text.ends_with(below)));
  const std::string added = text.substr(above.size(), text.size() - above.size() - below.size());
  CHECK(detail::trim(added).starts_with("ranges = \"observed\""));
  CHECK(detail::trim(added).find('\n') == std::string::npos);
  CHECK(added.ends_with("\r\n") == above.ends_with("\r\n"));
  CHECK_NOTHROW(io::additive_problem(io::read_problem(path, table)));
}

TEST_CASE("a file that cannot be opened is not upgraded, and gets no backup", "[io]") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(io::upgrade(folder.path() / "gone.json"), mentions("no such file"));
  CHECK_THROWS_WITH(io::upgrade(folder.write("p.toml", "table = 'gone.csv'")), mentions("gone.csv"));
  CHECK_THROWS_WITH(io::upgrade(folder.write("q.toml", "version = 2")), mentions("version 2"));
  CHECK_THROWS_WITH(io::upgrade(folder.write("f.json", R"({"format": "rankwise-srmp", "version": 2})")),
                    mentions("version 2"));
  CHECK_THROWS_WITH(io::upgrade(folder.write("g.json", "{}")), mentions("not a file of the format"));
  CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 4);
}

}  // namespace rankwise::test::stored_files_test
