find_package(CLI11 QUIET)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
rankwise_add_program(rankwise_cli SOURCES ${cli_sources} LINK rankwise::io rankwise::srmp CLI11::CLI11)
if(TARGET rankwise_cli)
  set_target_properties(rankwise_cli PROPERTIES OUTPUT_NAME rankwise)
  if(RANKWISE_DEFAULT_OPTIONS)
    target_compile_options(rankwise_cli PRIVATE -O1)  # Its own files only parse arguments and call the library.
  endif()
endif()

# Each example names the smallest target that it needs, and is built only on request, as example_NAME.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} line REGEX "^// Link rankwise::")
  if(NOT line MATCHES "::([a-z]+)")
    message(FATAL_ERROR "${source} lacks a line such as '// Link rankwise::core.'")
  endif()
  set(component ${CMAKE_MATCH_1})
  set_property(GLOBAL APPEND PROPERTY rankwise_${component}_EXAMPLES ${name})
  rankwise_add_program(example_${name} AS_A_CONSUMER SOURCES ${source} LINK rankwise::${component})
  if(TARGET example_${name})
    set_target_properties(example_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

# Nearly all of an example's compile time goes to the headers, so several become one unoptimised program, which runs the
# one that its argument names. Each is a test. Further arguments go to rankwise_add_program.
function(rankwise_bundle_examples program names suffix)
  set(bodies "")
  set(entries "")
  foreach(name IN LISTS names)
    # Only main() may end without a return, so `int main()` becomes a declaration and then a void function.
    string(APPEND bodies "#define main unused(); void example_${name}\n"
                         "#include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cpp\"\n#undef main\n")
    string(APPEND entries "  if (argc == 2 && std::string_view{argv[1]} == \"${name}\") return example_${name}(), 0;\n")
    add_test(NAME example_${name}${suffix} COMMAND ${program} ${name})
  endforeach()
  file(CONFIGURE OUTPUT ${program}.cpp @ONLY
       CONTENT "#include <string_view>\n@bodies@int main(int argc, char** argv) {\n@entries@  return 2;\n}\n")
  set(RANKWISE_DEFAULT_OPTIONS -O0)
  rankwise_add_program(${program} SOURCES "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp" ${ARGN})
endfunction()

# Runs each example header-only, and with no more of the compiled library than it names.
function(rankwise_test_examples)
  file(GLOB data "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.toml" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.csv")
  foreach(file IN LISTS data)
    cmake_path(GET file FILENAME name)
    configure_file("${file}" examples/${name} COPYONLY)
  endforeach()
  set(all "")
  foreach(component IN LISTS RANKWISE_COMPONENTS)
    get_property(names GLOBAL PROPERTY rankwise_${component}_EXAMPLES)
    list(APPEND all ${names})
    rankwise_bundle_examples(test_examples_${component} "${names}" _compiled LINK rankwise::${component})
  endforeach()
  rankwise_bundle_examples(test_examples "${all}" "" AS_A_CONSUMER LINK rankwise::io rankwise::srmp)
endfunction()
