# A project that depends on rankwise. .ci/consumers copies it out of the checkout and builds it in each way.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(rankwise GIT_REPOSITORY "${GIT_URL}" GIT_TAG "${GIT_TAG}")
  FetchContent_MakeAvailable(rankwise)
elseif(CHECKOUT)
  add_subdirectory("${CHECKOUT}" rankwise)
else()
  find_package(rankwise REQUIRED COMPONENTS ${COMPONENTS})
endif()

# rankwise must leave this project as it was.
file(GLOB own_programs "${rankwise_BINARY_DIR}/examples" "${rankwise_BINARY_DIR}/tests" "${rankwise_BINARY_DIR}/benchmarks")
if(own_programs OR CMAKE_PROJECT_VERSION OR CMAKE_BUILD_TYPE OR CMAKE_MODULE_PATH OR DEFINED CMAKE_INSTALL_LIBDIR)
  message(FATAL_ERROR "rankwise changed its consumer")
endif()

if(CORE_ONLY)
  add_executable(consumer core_only.cpp)
  target_link_libraries(consumer PRIVATE rankwise::core)
  target_compile_options(consumer PRIVATE ${PROGRAM_OPTIONS})
else()
  add_library(cars STATIC cars.cpp)
  target_link_libraries(cars PUBLIC rankwise::io)
  install(TARGETS cars EXPORT cars ARCHIVE DESTINATION lib)
  install(EXPORT cars DESTINATION lib/cmake/cars)

  add_executable(consumer main_job.cpp)
  target_link_libraries(consumer PRIVATE cars rankwise::rankwise rankwise::srmp)
endif()
