#pragma once

#include <expat.h>
#include <zip.h>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/grid_options.hpp"

namespace rankwise::detail {

/// An element's start tag. Names are given without their namespace prefixes.
struct XmlTag {
  std::string_view name;
  const char** attributes;

  static std::string_view local(std::string_view whole) { return whole.substr(whole.find(':') + 1); }

  /// Empty if it is not there.
  std::string_view operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair != nullptr; pair += 2) {
      if (local(pair[0]) == attribute) return pair[1];
    }
    return {};
  }
};

/// The XML parts of a zip archive, each parsed as it is unpacked, so that none is ever whole in memory. Only
/// this class sees libzip and Expat. The bytes must outlive it.
class ZippedXml {
 public:
  using OnStart = std::function<void(const XmlTag&)>;
  /// `text` is what stands between the end tag and the tag before it.
  using OnEnd = std::function<void(std::string_view name, std::string_view text)>;

  explicit ZippedXml(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source == nullptr) throw std::bad_alloc{};
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    refuse_damage("it is cut short, or no zip archive");
  }

  [[noreturn]] static void refuse_damage(std::string_view cause) {
    refuse("the workbook is damaged (", cause, "); open it in a spreadsheet and save it again");
  }

  bool has(const std::string& part) const {
    return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
  }

  /// A handler may call this, and is then not called again for that part.
  void stop() { is_stopped_ = true; }

  void parse(const std::string& part, OnStart on_start, OnEnd on_end = {}) {
    zip_stat_t stated{};
    if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0)
      refuse_damage(concat(quote(part), " is missing"));
    if (stated.encryption_method != ZIP_EM_NONE)
      refuse("the workbook is encrypted; save it without a password");
    require_room(stated.size);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{
        zip_fopen_index(archive_.get(), stated.index, 0), zip_fclose};
    if (!file) refuse_damage(zip_strerror(archive_.get()));
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate(nullptr),
                                                                              XML_ParserFree};
    if (!parser) throw std::bad_alloc{};
    on_start_ = std::move(on_start);
    on_end_ = std::move(on_end);
    is_stopped_ = false;
    depth_ = 0;
    XML_SetUserData(parser.get(), this);
    XML_SetElementHandler(parser.get(), start_element, end_element);
    XML_SetCharacterDataHandler(parser.get(), add_text);
    XML_SetStartDoctypeDeclHandler(parser.get(), start_doctype);
    feed(*file, *parser, part, stated.size);
  }

 private:
  static constexpr int block_bytes = 1 << 16;
  /// A cell holds 32,767 characters at most. These two limits keep Expat's own memory small.
  static constexpr Index longest_item = 1 << 20;
  static constexpr Index deepest_nesting = 64;

  void require_room(zip_uint64_t bytes) {
    if (bytes > room_) {
      refuse("the workbook unpacks to more than the limit of ", limits::workbook_bytes,
             " bytes; save the sheet as CSV");
    }
    room_ -= bytes;
  }

  void feed(zip_file_t& file, XML_ParserStruct& parser, const std::string& part, zip_uint64_t stated_bytes) {
    std::string block(block_bytes, '\0');
    for (zip_int64_t size = 1; size > 0 && !is_stopped_;) {
      size = zip_fread(&file, block.data(), block.size());
      if (size < 0) refuse_damage(zip_file_strerror(&file));
      if (static_cast<zip_uint64_t>(size) > stated_bytes) refuse_damage("a part is larger than it says");
      stated_bytes -= static_cast<zip_uint64_t>(size);
      bytes_since_tag_ += size;
      if (bytes_since_tag_ > longest_item) refuse_damage("a cell or tag has no end");
      const XML_Status status = XML_Parse(&parser, block.data(), static_cast<int>(size), size == 0 ? 1 : 0);
      if (thrown_) std::rethrow_exception(thrown_);
      if (XML_GetErrorCode(&parser) == XML_ERROR_NO_MEMORY) throw std::bad_alloc{};
      if (status != XML_STATUS_OK)
        refuse_damage(concat(part, ": ", XML_ErrorString(XML_GetErrorCode(&parser))));
    }
  }

  /// No exception may pass through C.
  template <class Work>
  static void guarded(void* reader, const Work& work) {
    ZippedXml& self = *static_cast<ZippedXml*>(reader);
    try {
      if (!self.thrown_ && !self.is_stopped_) work(self);
    } catch (...) {
      self.thrown_ = std::current_exception();
    }
  }

  static void start_element(void* reader, const char* name, const char** attributes) {
    guarded(reader, [&](ZippedXml& self) {
      if (++self.depth_ > deepest_nesting) refuse_damage("its elements are nested too deeply");
      self.text_.clear();
      self.bytes_since_tag_ = 0;
      self.on_start_({XmlTag::local(name), attributes});
    });
  }

  static void end_element(void* reader, const char* name) {
    guarded(reader, [&](ZippedXml& self) {
      --self.depth_;
      if (self.on_end_) self.on_end_(XmlTag::local(name), self.text_);
    });
  }

  static void add_text(void* reader, const char* text, int size) {
    guarded(reader, [&](ZippedXml& self) { self.text_.append(text, static_cast<std::size_t>(size)); });
  }

  /// The format forbids them, and their entities could swell past any limit.
  static void start_doctype(void* reader, const char* /*name*/, const char* /*system*/, const char* /*id*/,
                            int /*has_subset*/) {
    guarded(reader, [](ZippedXml&) { refuse_damage("a part declares a document type"); });
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  zip_uint64_t room_ = limits::workbook_bytes;
  OnStart on_start_;
  OnEnd on_end_;
  std::string text_;
  zip_int64_t bytes_since_tag_ = 0;
  Index depth_ = 0;
  bool is_stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace rankwise::detail
