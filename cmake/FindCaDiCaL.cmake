# Defines CaDiCaL::CaDiCaL.
include("${CMAKE_CURRENT_LIST_DIR}/FindPlainLibrary.cmake")
rankwise_find_plain_library(CaDiCaL cadical.hpp cadical)
