# kith_add_plugin(NAME SOURCE...) builds libkith_NAME.so as the target kith_NAME.
function(kith_add_plugin name)
  add_library(kith_${name} MODULE ${ARGN})
  target_link_libraries(kith_${name} PRIVATE Kith::sdk)
  set_target_properties(kith_${name} PROPERTIES
    PREFIX lib SUFFIX .so C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    CXX_SCAN_FOR_MODULES OFF)
  # With no build type, CMake would not optimise at all.
  target_compile_options(kith_${name} PRIVATE $<$<CONFIG:>:-O3>)
  # Hidden visibility alone still exports the standard library's templates.
  target_link_options(kith_${name} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map" "LINKER:--as-needed")
  # Clang leaves a sanitizer's symbols for the program to supply.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(kith_${name} PRIVATE "LINKER:-z,defs")
  endif()
endfunction()
