cmake_minimum_required(VERSION 3.25)
project(Kith VERSION 0.1.0 DESCRIPTION "Exact, fast link prediction" LANGUAGES C CXX)

option(KITH_BUILD_TESTS "Build Kith's tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# A unity build compiles several sources as one, and so reads the heavy headers less often.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# GCC 12 sees an overlap in "text" + std::string that is not there (its bug 105329).
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)

# The runtime finds its plugins and data in the folder `kith` beside itself, both here and once it is installed.
include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(KITH_BUILT_FOLDER ${PROJECT_BINARY_DIR}/lib/kith)
set(KITH_INSTALLED_FOLDER ${CMAKE_INSTALL_LIBDIR}/kith)

add_subdirectory(sdk)
add_subdirectory(plugins)
add_subdirectory(core)
add_subdirectory(packaging)

if(KITH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
