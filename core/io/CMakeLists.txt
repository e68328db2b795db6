find_package(pugixml CONFIG REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kith_add_library(io bytes rows tables graph_formats table_formats attributes networks writing)
target_link_libraries(kith-io PUBLIC Kith::runtime
  PRIVATE Boost::headers Iconv::Iconv nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::xxhash
    PkgConfig::utf8proc)

# kith_add_module(NAME LIBRARY...) wraps a library that is slow to load, so that only the files that need it pay for it.
add_custom_target(kith-modules)
function(kith_add_module name)
  add_library(kith-module-${name} MODULE modules/${name}.cpp)
  target_include_directories(kith-module-${name} PRIVATE .)
  target_link_libraries(kith-module-${name} PRIVATE Kith::io fmt::fmt ${ARGN})
  set_target_properties(kith-module-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${KITH_BUILT_FOLDER}/modules INSTALL_RPATH $ORIGIN/../..)
  add_dependencies(kith-modules kith-module-${name})
  install(TARGETS kith-module-${name} DESTINATION ${KITH_INSTALLED_FOLDER}/modules)
endfunction()

pkg_check_modules(kith_archive REQUIRED IMPORTED_TARGET GLOBAL libarchive zlib)
pkg_check_modules(kith_http REQUIRED IMPORTED_TARGET libcurl>=7.85)
pkg_check_modules(kith_sha256 REQUIRED IMPORTED_TARGET libcrypto)
# Not pkg-config: conda-forge's file for matio names one for HDF5 that does not exist.
find_library(MATIO_LIBRARY matio REQUIRED)
find_path(MATIO_INCLUDE_DIR matio.h REQUIRED)
add_library(kith-matio INTERFACE)
target_link_libraries(kith-matio INTERFACE ${MATIO_LIBRARY})
target_include_directories(kith-matio SYSTEM INTERFACE ${MATIO_INCLUDE_DIR})

kith_add_module(archive PkgConfig::kith_archive)
kith_add_module(matlab kith-matio)
kith_add_module(http PkgConfig::kith_http)
kith_add_module(sha256 PkgConfig::kith_sha256)
