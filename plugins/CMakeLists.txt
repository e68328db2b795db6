# With no version: asking for 3.4 rejects Eigen 5, and Eigen 3.4.0 fails on a range.
find_package(Eigen3 CONFIG REQUIRED)

set(KITH_PLUGINS "" CACHE STRING "The bundled plugins to build, such as ra;auc; empty for all")

# kith_add_bundled_plugin(NAME SOURCE...) builds and installs one of Kith's own plugins.
add_custom_target(kith-plugins)
function(kith_add_bundled_plugin name)
  kith_add_plugin(${name} ${ARGN})
  set_target_properties(kith_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${KITH_BUILT_FOLDER}/plugins)
  if(KITH_PLUGINS AND NOT name IN_LIST KITH_PLUGINS)
    set_target_properties(kith_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_dependencies(kith-plugins kith_${name})
  install(TARGETS kith_${name} DESTINATION ${KITH_INSTALLED_FOLDER}/plugins)
endfunction()

# Its package file would ask for a version of Eigen.
find_path(SPECTRA_INCLUDE_DIR Spectra/SymEigsSolver.h REQUIRED)
add_library(kith-spectra STATIC spectra/balance.cpp spectra/low_rank.cpp)
target_include_directories(kith-spectra SYSTEM PRIVATE ${SPECTRA_INCLUDE_DIR})
target_link_libraries(kith-spectra PRIVATE Kith::sdk Eigen3::Eigen)
target_compile_options(kith-spectra PRIVATE $<$<CONFIG:>:-O3>)
set_target_properties(kith-spectra PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# A plugin is a few lines, and reading the SDK's headers would be much of its time.
add_library(kith-sdk-headers OBJECT sdk_headers.cpp)
target_link_libraries(kith-sdk-headers PRIVATE Kith::sdk)
target_precompile_headers(kith-sdk-headers PRIVATE <kith/plugin.hpp>)
target_compile_options(kith-sdk-headers PRIVATE $<$<CONFIG:>:-O3>)
set_target_properties(kith-sdk-headers PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# Each source file is one plugin, named after the file.
file(GLOB sources CONFIGURE_DEPENDS indices/*/*.cpp metrics/*.cpp generators/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  kith_add_bundled_plugin(${name} ${source})
  target_precompile_headers(kith_${name} REUSE_FROM kith-sdk-headers)
  if(source MATCHES "/indices/global/[^/]+$")
    target_link_libraries(kith_${name} PRIVATE Eigen3::Eigen)
  elseif(source MATCHES "/indices/vectors/[^/]+$")
    target_link_libraries(kith_${name} PRIVATE kith-spectra)
  endif()
endforeach()

add_subdirectory(stack)

configure_file(auto.txt ${KITH_BUILT_FOLDER}/auto.txt COPYONLY)
install(FILES auto.txt DESTINATION ${KITH_INSTALLED_FOLDER})
