# Two install components: `dev` is the library, whatever packages this machine has, and `cli` is the command line.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)

install(DIRECTORY include/rankwise DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE README.md DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/rankwise")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/rankwise")

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/rankwise")
configure_package_config_file(cmake/rankwiseConfig.cmake.in rankwiseConfig.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(rankwiseConfigVersion.cmake
  VERSION ${RANKWISE_VERSION} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
file(GLOB find_modules cmake/Find*.cmake)
install(FILES "${PROJECT_BINARY_DIR}/rankwiseConfig.cmake" "${PROJECT_BINARY_DIR}/rankwiseConfigVersion.cmake"
              cmake/Components.cmake cmake/Compiled.cmake cmake/CheckGLPK.cmake ${find_modules}
        DESTINATION "${package_dir}")

# Installs NAME.pc, which finds the headers from its own place, so that an installation can be moved.
function(rankwise_install_pc name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HOLDS;REQUIRES;CFLAGS;LIBS" "")
  file(RELATIVE_PATH include_dir "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/rankwise.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
endfunction()

# GLPK, CaDiCaL and libcsv have no .pc file to require.
rankwise_install_pc(rankwise-core HOLDS "tables, models, risk and zones"
                    REQUIRES eigen3 CFLAGS [[-I${includedir} -pthread]] LIBS -pthread)
if(RANKWISE_SOLVER STREQUAL "highs")
  rankwise_install_pc(rankwise HOLDS "the methods" REQUIRES "rankwise-core highs" CFLAGS -DRANKWISE_SOLVER_HIGHS)
else()
  rankwise_install_pc(rankwise HOLDS "the methods" REQUIRES rankwise-core LIBS -lglpk)
endif()
rankwise_install_pc(rankwise-srmp HOLDS "the fast SRMP learner" REQUIRES rankwise LIBS -lcadical)
rankwise_install_pc(rankwise-io HOLDS "files and reports"
                    REQUIRES "rankwise tomlplusplus nlohmann_json pugixml icu-uc libzip expat xlsxwriter" LIBS -lcsv)

if(TARGET rankwise_cli)
  # The program must still find libraries that are outside the system's folders.
  set_target_properties(rankwise_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS rankwise_cli COMPONENT cli OPTIONAL)
  install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/rankwise" RENAME copyright COMPONENT cli)
  # It lists the licences of the libraries in the program.
  install(FILES docs/install.md DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/rankwise" COMPONENT cli)
endif()
