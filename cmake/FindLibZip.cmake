# Defines LibZip::LibZip.
include("${CMAKE_CURRENT_LIST_DIR}/FindPlainLibrary.cmake")
rankwise_find_plain_library(LibZip zip.h zip)
