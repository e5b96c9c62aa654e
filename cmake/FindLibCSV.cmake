# Defines LibCSV::LibCSV.
include("${CMAKE_CURRENT_LIST_DIR}/FindPlainLibrary.cmake")
rankwise_find_plain_library(LibCSV csv.h csv)
