include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/rankwise")
configure_package_config_file(cmake/rankwiseConfig.cmake.in rankwiseConfig.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(rankwiseConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
file(GLOB find_modules cmake/Find*.cmake)

install(DIRECTORY include/rankwise DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${PROJECT_BINARY_DIR}/rankwiseConfig.cmake" "${PROJECT_BINARY_DIR}/rankwiseConfigVersion.cmake"
              cmake/Components.cmake ${find_modules} DESTINATION "${package_dir}")
install(FILES LICENSE README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
if(TARGET rankwise_cli)
  install(TARGETS rankwise_cli OPTIONAL)
endif()
