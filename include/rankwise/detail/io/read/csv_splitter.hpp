#pragma once

#include <csv.h>

#include <cstddef>
#include <exception>
#include <new>
#include <string_view>

namespace rankwise::detail {

/// Splits delimited text, and calls `add_cell(std::string_view)` and `close_row()` on a sink. Only this class
/// sees libcsv.
template <class Sink>
class CsvSplitter {
 public:
  CsvSplitter(char separator, Sink& sink) : blanks_{separator == '\t' ? " " : " \t"}, sink_{sink} {
    csv_init(&state_, strict);
    csv_set_delim(&state_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&state_, std::size_t{1} << 20);  // Its buffer grows by this much, not by doubling.
  }
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter() { csv_free(&state_); }

  /// Takes whole lines. Lax parsing would let a stray opening quote swallow rows, and strict parsing refuses
  /// the inch mark in an unquoted 27" screen. So it is strict but for such marks. False at any other
  /// misplaced quote.
  bool feed(std::string_view lines) {
    for (std::size_t done = parse(lines); done < lines.size(); done += parse(lines.substr(done))) {
      if (csv_error(&state_) != CSV_EPARSE) throw std::bad_alloc{};
      const std::size_t before = lines.substr(0, done).find_last_not_of(blanks_);
      const bool follows_closing_quote = before == std::string_view::npos || lines[before] == '"';
      if (follows_closing_quote) return false;
      // All the marks in a row go at once, or the second would seem to follow a closing quote.
      std::size_t end = done;
      while (end < lines.size() && (lines[end] == '"' || blanks_.find(lines[end]) != std::string_view::npos))
        ++end;
      csv_set_opts(&state_, lax);
      done += parse(lines.substr(done, end - done));
      csv_set_opts(&state_, strict);
    }
    return true;
  }

  /// False if a quote is still open.
  bool finish() {
    const bool is_whole = csv_fini(&state_, end_cell, end_row, this) == 0;
    if (thrown_) std::rethrow_exception(thrown_);
    return is_whole;
  }

 private:
  static constexpr unsigned char lax = CSV_REPALL_NL;
  static constexpr unsigned char strict = lax | CSV_STRICT | CSV_STRICT_FINI;

  /// How many bytes came before a fault, or else all.
  std::size_t parse(std::string_view text) {
    const std::size_t done = csv_parse(&state_, text.data(), text.size(), end_cell, end_row, this);
    if (thrown_) std::rethrow_exception(thrown_);
    return done;
  }

  /// No exception may pass through C.
  template <class Work>
  static void guarded(void* splitter, const Work& work) {
    CsvSplitter& self = *static_cast<CsvSplitter*>(splitter);
    try {
      if (!self.thrown_) work(self.sink_);
    } catch (...) {
      self.thrown_ = std::current_exception();
    }
  }

  static void end_cell(void* bytes, std::size_t size, void* self) {
    guarded(self, [&](Sink& sink) { sink.add_cell({static_cast<const char*>(bytes), size}); });
  }
  static void end_row(int /*terminator*/, void* self) {
    guarded(self, [](Sink& sink) { sink.close_row(); });
  }

  std::string_view blanks_;
  Sink& sink_;
  csv_parser state_{};
  std::exception_ptr thrown_;
};

}  // namespace rankwise::detail
