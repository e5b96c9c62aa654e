# Read when cpack runs, since only then is it known whether the command line has been built.
file(GLOB_RECURSE program "${CPACK_RANKWISE_PROGRAM_DIR}/rankwise")
if(NOT program)
  message(STATUS "The target rankwise_cli has not been built, so only the library is packaged")
  set(CPACK_COMPONENTS_ALL dev)
endif()
