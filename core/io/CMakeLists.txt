find_package(pugixml CONFIG REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kith_add_library(io tables formats)
target_link_libraries(kith-io PUBLIC Kith::runtime
  PRIVATE Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::xxhash PkgConfig::utf8proc)

# kith_add_module(NAME PACKAGE) wraps a library that is slow to load, so that only the files that need it pay for it.
add_custom_target(kith-modules)
function(kith_add_module name package)
  pkg_check_modules(kith_${name} REQUIRED IMPORTED_TARGET ${package})
  add_library(kith-module-${name} MODULE modules/${name}.cpp)
  target_link_libraries(kith-module-${name} PRIVATE Kith::io fmt::fmt PkgConfig::kith_${name})
  set_target_properties(kith-module-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${KITH_BUILT_FOLDER}/modules INSTALL_RPATH $ORIGIN/../..)
  add_dependencies(kith-modules kith-module-${name})
  install(TARGETS kith-module-${name} DESTINATION ${KITH_INSTALLED_FOLDER}/modules)
endfunction()

kith_add_module(archive libarchive)
kith_add_module(matlab matio)
kith_add_module(http libcurl>=7.85)
kith_add_module(sha256 libcrypto)
