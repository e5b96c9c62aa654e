// Reads a problem file, and writes its report to report.html. Run it in the folder that holds examples/.
// Link rankwise::io.
#include <iostream>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/output_file.hpp>
#include <rankwise/io/report_analysis.hpp>

namespace io = rankwise::io;

int main() {
  const io::ProblemFile file = io::read_problem("examples/cars.toml");
  const std::string page = io::html_report(io::additive_problem(file), {.smaa = io::smaa_options(file)});
  io::write_file("report.html", [&](std::ostream& out) { out << page; });
  std::cout << "Wrote report.html, on " << file.table.rows() << " alternatives\n";
}
