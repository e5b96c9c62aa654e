file(GLOB suites CONFIGURE_DEPENDS suite/*.cpp)
rankwise_add_program(rankwise_bench SOURCES ${suites} LINK rankwise::io rankwise::srmp)
rankwise_add_program(information_study SOURCES studies/information_study.cpp LINK rankwise::io)
rankwise_add_program(srmp_study SOURCES studies/srmp_study.cpp LINK rankwise::io rankwise::srmp)

foreach(program IN ITEMS rankwise_bench information_study srmp_study)
  if(TARGET ${program})
    target_include_directories(${program} PRIVATE ../tests)  # The baselines are the tests' oracles.
  endif()
endforeach()
if(TARGET rankwise_bench AND TARGET rankwise_cli)
  add_dependencies(rankwise_bench rankwise_cli)
endif()
