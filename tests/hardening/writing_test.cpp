#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "cli/program.hpp"
#include "rankwise/io/output_file.hpp"
#include "support/catch.hpp"
#include "support/folder_contents.hpp"

namespace rankwise::test::writing_test {

namespace fs = std::filesystem;

TEST_CASE("A kill in the middle of writing leaves the earlier file whole", "[hardening]") {
  const ScratchFolder folder;
  const fs::path path = folder.write("model.json", "good");
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    io::write_file(path, [](std::ostream& out) {
      out << "half" << std::flush;
      std::raise(SIGKILL);
    });
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WIFSIGNALED(status));
  Files left = files_in(folder.path());
  CHECK(left.extract("model.json").mapped() == "good");
  REQUIRE(left.size() == 1);
  CHECK(left.begin()->first.ends_with(".tmp"));
  CHECK(left.begin()->second == "half");
}

TEST_CASE("A writer that throws leaves the earlier file and nothing else", "[hardening]") {
  const ScratchFolder folder;
  const auto give_up = [](std::ostream& out) {
    out << "half" << std::flush;
    throw InputError{"no"};
  };
  CHECK_THROWS_AS(io::write_file(folder.write("a", "good"), give_up), InputError);
  CHECK(files_in(folder.path()) == Files{{"a", "good"}});
}

TEST_CASE("A replaced file keeps its links and its privacy, under the longest name too", "[hardening]") {
  const ScratchFolder folder;
  const fs::path path = folder.write(std::string(255, 'n'), "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
  const fs::perms before = fs::status(path).permissions();
  fs::create_symlink(path, folder.path() / "link");
  io::write_file(folder.path() / "link", [&](std::ostream& out) {
    for (const fs::directory_entry& entry : fs::directory_iterator{folder.path()})
      CHECK((entry.status().permissions() & fs::perms::others_all) == fs::perms::none);
    out << "new";
  });
  CHECK(io::read_file(path) == "new");
  CHECK(fs::is_symlink(folder.path() / "link"));
  CHECK(fs::status(path).permissions() == before);
}

TEST_CASE("Every file that a command writes survives a full disk", "[hardening]") {
  const std::string cars = example("cars.toml");
  const std::string orchard = example("orchard.bifxml");
  for (const std::string& command :
       {"analyze " + cars + " --csv out", "analyze " + cars + " --xmcda out",
        "analyze " + cars + " --report out/f", "analyze " + cars + " --dot out/f",
        "fit " + cars + " --save out/f", "decide " + orchard + " --csv out",
        "decide " + orchard + " --write-bifxml out/f", "srmp " + example("drone.toml") + " --save out/f",
        std::string{"ask out/t.csv"}}) {
    CAPTURE(command);
    const ScratchFolder folder;
    fs::create_directory(folder.path() / "out");
    folder.write("out/t.csv", "n,x (max),y (max)\nA,1,3\nB,2,2\nC,3,1\n");
    REQUIRE(run_in(folder, command, "s\n").status == 0);
    const Files good = files_in(folder.path() / "out");
    CHECK(good.size() > 1);
    CHECK(run_in(folder, command + " >/dev/null", "s\n", {"-f 0"}).status == 1);
    CHECK(files_in(folder.path() / "out") == good);
  }
}

TEST_CASE("A new problem that cannot be written whole leaves nothing in the way of a second try",
          "[hardening]") {
  const ScratchFolder folder;
  fs::create_directory(folder.path() / "out");
  folder.write("t.csv", "n,x (max)\nA,1\nB,2\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['B >" + std::string(2000, ' ') + "A']");
  CHECK_THAT(run_in(folder, "xmcda p.toml --to out/new.toml", {}, {"-f 1"}).errors,
             mentions("new.toml: writing failed"));
  CHECK(files_in(folder.path() / "out").empty());
  CHECK(run_in(folder, "init t.csv", {}, {"-f 0"}).status == 1);
  CHECK_FALSE(fs::exists(folder.path() / "t.toml"));
}

TEST_CASE("A folder of results that fails halfway keeps all the earlier run's", "[hardening]") {
  const ScratchFolder folder;
  const std::string command = "analyze t.csv --samples 2000 >/dev/null --csv ";
  const auto write_table = [&](const std::string& name) {
    std::string text = "n,x (max),y (max)";
    for (Index a = 0; a < 60; ++a) text += detail::concat('\n', name, a, ',', a, ',', a * 37 % 60);
    folder.write("t.csv", text);
  };
  write_table("old");
  REQUIRE(run_in(folder, command + "out").status == 0);
  const Files old = files_in(folder.path() / "out");
  write_table("new");

  const CommandRun run = run_in(folder, command + "out", {}, {"-f 7"});  // The square matrices do not fit.
  CHECK(run.status == 1);
  CHECK_THAT(run.errors,
             mentions("necessary.csv: writing failed (File too large); the earlier file is unchanged"));
  CHECK(files_in(folder.path() / "out") == old);
}

TEST_CASE("A result that standard output cannot take is a failure", "[hardening]") {
  if (!fs::exists("/dev/full")) return;
  const ScratchFolder folder;
  for (const std::string& command :
       {"analyze " + example("cars.toml"), "analyze --json " + example("cars.toml"), std::string{"lottery 5"},
        std::string{"--version"}, std::string{"fit --help"}}) {
    CAPTURE(command);
    const CommandRun run = run_in(folder, command + " >/dev/full");
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, mentions("could not be written"));
  }
}

}  // namespace rankwise::test::writing_test
