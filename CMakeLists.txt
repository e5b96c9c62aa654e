cmake_minimum_required(VERSION 3.21)
project(rankwise VERSION 0.1.0 DESCRIPTION "Robust multi-criteria ranking" LANGUAGES CXX)

option(RANKWISE_BUILD_EXAMPLES "Build the command line and the examples" ${PROJECT_IS_TOP_LEVEL})
option(RANKWISE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RANKWISE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RANKWISE_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
set(RANKWISE_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
include(cmake/Components.cmake)
foreach(component IN LISTS RANKWISE_COMPONENTS)
  if(NOT TARGET rankwise::${component})
    message(STATUS "rankwise::${component} is left out, as it needs: ${rankwise_${component}_MISSING}")
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # The published figures are for plain -O2, as in a consumer's default build.
  set(RANKWISE_DEFAULT_OPTIONS -O2)
endif()

# Adds one of the project's own programs, in BUILD/bin. Its files are compiled as one, since most of the time
# goes to the headers that they share.
function(rankwise_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  foreach(library IN LISTS ARG_LINK)
    if(NOT TARGET ${library})
      message(WARNING "${target} is left out, as ${library} was not found")
      return()
    endif()
  endforeach()
  add_executable(${target} ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE ${ARG_LINK})
  target_compile_options(${target} PRIVATE ${RANKWISE_DEFAULT_OPTIONS}
                         $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra -Wconversion -Wshadow>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
                                             CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

if(RANKWISE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(RANKWISE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(RANKWISE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RANKWISE_INSTALL)
  include(cmake/Install.cmake)
endif()
