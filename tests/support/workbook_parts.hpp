#pragma once

#include <zip.h>

#include <cstdio>
#include <map>
#include <string>
#include <string_view>

namespace rankwise::test {

using WorkbookParts = std::map<std::string, std::string>;

/// The least that a workbook with one sheet needs. Its styles are 0 for numbers, 1 for percentages and 2 for
/// dates.
inline WorkbookParts workbook_parts(std::string_view rows) {
  return {
      {"xl/workbook.xml", R"(<workbook><sheets><sheet name="Data" r:id="a"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels",
       R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/>)"
       R"(<Relationship Id="b" Type="x/styles" Target="/xl/styles.xml"/>)"
       R"(<Relationship Id="c" Type="x/sharedStrings" Target="strings.xml"/></Relationships>)"},
      {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd.mm.yyyy"/></numFmts>)"
                        R"(<cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
      {"xl/strings.xml",
       "<sst><si><t>car</t></si><si><r><t>price </t></r><r><t>(min)</t></r>"
       "<rPh><t>guide</t></rPh></si></sst>"},
      {"xl/sheet.xml", "<worksheet><sheetData>" + std::string{rows} + "</sheetData></worksheet>"}};
}

inline std::string zipped(const WorkbookParts& parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : parts) {
    const zip_int64_t at =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(at), ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_source_open(buffer);
  zip_source_seek(buffer, 0, SEEK_END);
  std::string bytes(static_cast<std::size_t>(zip_source_tell(buffer)), '\0');
  zip_source_seek(buffer, 0, SEEK_SET);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

}  // namespace rankwise::test
