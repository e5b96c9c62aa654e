// Catch2 2 needs one file that holds its implementation. Catch2 3 ships that as a library.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
