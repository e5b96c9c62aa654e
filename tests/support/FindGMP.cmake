# Defines GMP::GMP, for the oracle in exact arithmetic. It uses only the inline part of GMP's C++ interface.
include("${PROJECT_SOURCE_DIR}/cmake/FindPlainLibrary.cmake")
rankwise_find_plain_library(GMP gmpxx.h gmp)
