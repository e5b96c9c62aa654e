# Defines GLPK::GLPK. Debian's GLPK ships no CMake package.
include("${CMAKE_CURRENT_LIST_DIR}/FindPlainLibrary.cmake")
rankwise_find_plain_library(GLPK glpk.h glpk)
