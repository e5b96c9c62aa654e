include(CheckCXXSourceRuns)

# Each thread solves programs of its own, which GLPK allows only if it keeps its state in thread-local storage. A GLPK
# that cannot be run yet, because it is built with the consumer or for another machine, is taken to do so.
function(rankwise_check_glpk result)
  set(${result} TRUE PARENT_SCOPE)
  get_target_property(is_built GLPK::GLPK IMPORTED)
  if(NOT is_built OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
    return()
  endif()
  set(CMAKE_REQUIRED_LIBRARIES GLPK::GLPK)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_runs([[
    #include <glpk.h>
    int main() { return glp_config("TLS") == 0 ? 3 : 0; }
  ]] RANKWISE_GLPK_IS_THREAD_LOCAL)
  if(RANKWISE_GLPK_IS_THREAD_LOCAL_EXITCODE EQUAL 3)
    set(${result} FALSE PARENT_SCOPE)
    unset(RANKWISE_GLPK_IS_THREAD_LOCAL CACHE)  # So that another GLPK is tried afresh.
  endif()
endfunction()
