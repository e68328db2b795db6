# With no version: asking for 3.4 rejects Eigen 5, and Eigen 3.4.0 fails on a range.
find_package(Eigen3 CONFIG REQUIRED)

set(KITH_PLUGINS "" CACHE STRING "The bundled plugins to build, such as ra;auc; empty for all")

# kith_add_bundled_plugin(NAME SOURCE...) builds and installs one of Kith's own plugins.
add_custom_target(kith-plugins)
function(kith_add_bundled_plugin name)
  kith_add_plugin(${name} ${ARGN})
  set_target_properties(kith_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${KITH_BUILT_FOLDER}/plugins)
  add_dependencies(kith-plugins kith_${name})
  install(TARGETS kith_${name} DESTINATION ${KITH_INSTALLED_FOLDER}/plugins)
endfunction()

add_library(kith-spectra STATIC EXCLUDE_FROM_ALL
  spectra/balance.cpp spectra/low_rank.cpp spectra/panels.cpp spectra/subspace.cpp)
target_link_libraries(kith-spectra PRIVATE Kith::sdk Eigen3::Eigen)
# Eigen vectorises by hand, so -O3 would only slow the build.
target_compile_options(kith-spectra PRIVATE $<$<CONFIG:Release,>:-O2>)
set_target_properties(kith-spectra PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# kith_add_family(NAME FOLDER...) makes a plugin of each source file in these folders, named after the file.
# A plugin is a few lines on top of a kernel, so the family is compiled as one, and its kernel once. Each library then
# links its own entry point, and only what that reaches.
function(kith_add_family family)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    if(NOT KITH_PLUGINS OR name IN_LIST KITH_PLUGINS)
      list(APPEND names ${name})
      string(APPEND joined "#define kith_entry entry_of_${name}\n"
        "extern \"C\" [[gnu::visibility(\"default\")]] const kith_library* kith_entry();\n"
        "#include \"${source}\"\n#undef kith_entry\n")
    endif()
  endforeach()
  if(NOT names)
    return()
  endif()
  file(CONFIGURE OUTPUT ${family}.cpp CONTENT "// NOLINTBEGIN\n#include <kith/abi.h>\n@joined@// NOLINTEND\n" @ONLY)
  add_library(kith-${family} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${family}.cpp)
  target_link_libraries(kith-${family} PRIVATE Kith::sdk Eigen3::Eigen)
  target_compile_options(kith-${family} PRIVATE -ffunction-sections -fdata-sections $<$<CONFIG:>:-O3>)
  set_target_properties(kith-${family} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
  foreach(name IN LISTS names)
    kith_add_bundled_plugin(${name} $<TARGET_OBJECTS:kith-${family}>)
    if(family STREQUAL solves)
      target_link_libraries(kith_${name} PRIVATE kith-spectra)
    endif()
    target_link_options(kith_${name} PRIVATE LINKER:--defsym=kith_entry=entry_of_${name},--gc-sections)
  endforeach()
endfunction()

kith_add_family(walks indices/paths indices/random_walks)
kith_add_family(solves indices/global indices/vectors)
kith_add_family(local indices/baselines indices/communities indices/degrees indices/neighbours metrics generators)
if(NOT KITH_PLUGINS OR stack IN_LIST KITH_PLUGINS)
  add_subdirectory(stack)
endif()

configure_file(auto.txt ${KITH_BUILT_FOLDER}/auto.txt COPYONLY)
install(FILES auto.txt DESTINATION ${KITH_INSTALLED_FOLDER})
