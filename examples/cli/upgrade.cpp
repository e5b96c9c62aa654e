#include <rankwise/io/upgrade.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct UpgradeFile {
  std::string path;
  std::optional<std::string> table;

  void add_to(Parser& command) {
    command.add_option("FILE", path, "A problem file, or any other file that an earlier release stored")
        ->required();
    command.add_option("--table", table, "Read this table in place of the problem file's")->type_name("FILE");
  }

  int run() const {
    std::cout << io::describe(io::upgrade(path, table));
    return result;
  }
};

const Command<UpgradeFile> upgrade_command{
    "upgrade", "Rewrite a stored file for this release, keeping its meaning, its comments and a backup",
    "rankwise upgrade examples/cars.toml"};

}  // namespace
}  // namespace rankwise::cli
