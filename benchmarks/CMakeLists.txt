file(GLOB suites CONFIGURE_DEPENDS suite/*.cpp)
rankwise_add_program(rankwise_bench SOURCES ${suites} LINK rankwise::io rankwise::srmp)
if(TARGET rankwise_bench)
  # The baselines are the tests' oracles.
  target_include_directories(rankwise_bench PRIVATE ../tests)
  if(TARGET rankwise_cli)
    add_dependencies(rankwise_bench rankwise_cli)
  endif()
endif()
