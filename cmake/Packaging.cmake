# `cpack` makes one archive, and `cpack -G DEB` a package for each install component.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_VERSION ${RANKWISE_VERSION})
set(CPACK_PACKAGE_VENDOR "The rankwise authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
string(JOIN "\n" CPACK_PACKAGE_DESCRIPTION
       "Ranks alternatives on several criteria when only part of the preferences is known."
       "rankwise is under the MIT licence. It uses Eigen (MPL 2.0), GLPK (GPL 3 or later), libcsv (LGPL 2.1 or later),"
       "CLI11, libzip and libxlsxwriter (BSD), ICU (Unicode licence),"
       "and CaDiCaL, toml++, nlohmann/json, pugixml, Expat and fast_float (MIT)."
       "A program that links GLPK, as the command line does, falls under the GPL.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# Package what has been built. Told of Makefiles, CPack would first build everything, the tests included.
set(CPACK_CMAKE_GENERATOR Ninja)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackagingOptions.cmake")
set(CPACK_RANKWISE_PROGRAM_DIR "${PROJECT_BINARY_DIR}/bin")

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME librankwise-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_ARCHITECTURE all)
string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libeigen3-dev (>= 3.4)" libglpk-dev libcadical-dev
       "libtomlplusplus-dev (>= 3.3)" nlohmann-json3-dev libcsv-dev libfast-float-dev
       libicu-dev libzip-dev libexpat1-dev libxlsxwriter-dev "libpugixml-dev (>= 1.11)")
set(CPACK_DEBIAN_CLI_PACKAGE_NAME rankwise)
set(CPACK_DEBIAN_CLI_PACKAGE_SECTION math)
set(CPACK_DEBIAN_CLI_PACKAGE_SHLIBDEPS ON)
include(CPack)
