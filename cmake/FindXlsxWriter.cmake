# Defines XlsxWriter::XlsxWriter.
include("${CMAKE_CURRENT_LIST_DIR}/FindPlainLibrary.cmake")
rankwise_find_plain_library(XlsxWriter xlsxwriter.h xlsxwriter)
