#include "rankwise/io/output_file.hpp"

#include <filesystem>
#include <string>
#include <thread>

#include "support/catch.hpp"
#include "support/folder_contents.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::output_file_test {

namespace fs = std::filesystem;

io::Writer text(const std::string& contents) {
  return [contents](std::ostream& out) { out << contents; };
}

TEST_CASE("A folder holds the last run's results and the user's other files", "[io]") {
  const ScratchFolder folder;
  folder.write("notes.csv", "mine");
  io::write_folder(folder.path(), {{"a.csv", text("1")}, {"b c.csv", text("1")}});
  io::write_folder(folder.path(), {{"a.csv", text("2")}, {"d.csv", text("2")}});
  CHECK(visible_files(folder.path()) == Files{{"a.csv", "2"}, {"d.csv", "2"}, {"notes.csv", "mine"}});

  folder.write("b c.csv", "1");  // Once removed, the name is free for the user.
  fs::remove(folder.path() / "d.csv");
  io::write_folder(folder.path(), {});
  CHECK(visible_files(folder.path()) == Files{{"b c.csv", "1"}, {"notes.csv", "mine"}});
}

TEST_CASE("A user's file or edit is never taken for an earlier result", "[io]") {
  const ScratchFolder folder;
  io::write_folder(folder.path(), {{"a.csv", text("1")}});
  std::string named = "b.csv";
  SECTION("a file with a result's name") { folder.write("b.csv", "mine"); }
  SECTION("a link with a result's name") {
    fs::create_symlink(folder.write("x", "mine"), folder.path() / "b.csv");
  }
  SECTION("an edit of the same length") { folder.write(named = "a.csv", "7"); }
  const Files before = files_in(folder.path());
  CHECK_THROWS_WITH(io::write_folder(folder.path(), {{"c.csv", text("2")}, {"b.csv", text("2")}}),
                    mentions(named) && mentions("choose another folder"));
  CHECK(files_in(folder.path()) == before);
}

TEST_CASE("A run that fails leaves no new file and no new folder", "[io]") {
  const ScratchFolder folder;
  io::RunFiles files;
  files.add_to_folder(folder.path() / "new/out", {{"a.csv", text("1")}});
  files.add(folder.path() / "new/first.html", text("1"));
  files.add(folder.path() / "second.html", [](std::ostream&) { throw InputError{"no"}; });
  CHECK_THROWS_AS(files.commit(), InputError);
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("An output that is an input is refused by any path or link, in either order", "[io]") {
  const ScratchFolder folder;
  const fs::path& here = folder.path();
  const fs::path input = folder.write("t.csv", "data");
  fs::create_symlink("t.csv", here / "soft");
  fs::create_hard_link(input, here / "hard");
  fs::create_directory_symlink(".", here / "loop");
  for (const char* alias : {"t.csv", "./t.csv", "soft", "hard", "loop/t.csv", "missing/../soft"}) {
    CAPTURE(alias);
    io::RunFiles read_first;
    read_first.reads(input);
    CHECK_THROWS_WITH(read_first.will_write(here / alias), mentions("this run reads that file"));
    io::RunFiles written_first;
    written_first.will_write(input);
    CHECK_THROWS_WITH(written_first.reads(here / alias), mentions("this run reads that file"));
  }
  io::RunFiles files;
  files.reads(input);
  files.will_fill(here, {"other.csv"});
  CHECK_THROWS_WITH(files.will_fill(here / "loop/", {"t.csv"}), mentions("a result would replace it"));
}

TEST_CASE("Runs into one folder at once leave the results of one of them", "[io]") {
  const ScratchFolder folder;
  const auto run = [&](const std::string& name) {
    for (int round = 0; round < 10; ++round)
      io::write_folder(folder.path(), {{"both.csv", text(name)}, {name, text(name)}});
  };
  std::thread other{run, "a"};
  run("b");
  other.join();
  const Files left = visible_files(folder.path());
  const std::string last = left.at("both.csv");
  CHECK(left == Files{{"both.csv", last}, {last, last}});
}

}  // namespace rankwise::test::output_file_test
