find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# kith_add_library(NAME [SUBFOLDER...]) makes Kith::NAME from the sources in the folder NAME.
function(kith_add_library name)
  list(TRANSFORM ARGN REPLACE ".+" "${name}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${ARGN})
  add_library(kith-${name} SHARED ${sources})
  add_library(Kith::${name} ALIAS kith-${name})
  target_include_directories(kith-${name} PUBLIC ${name}/include)
  target_link_libraries(kith-${name} PRIVATE fmt::fmt)
  # Calls within a library need not go through the dynamic linker.
  set_target_properties(kith-${name} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(kith-${name} PRIVATE -fno-semantic-interposition)
  target_link_options(kith-${name} PRIVATE LINKER:-Bsymbolic-functions)
endfunction()

kith_add_library(runtime)
target_link_libraries(kith-runtime PUBLIC Kith::sdk PRIVATE Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(kith-runtime PRIVATE BOOST_DLL_USE_STD_FS)

find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kith_add_library(io tables formats)
target_link_libraries(kith-io PUBLIC Kith::runtime
  PRIVATE Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::xxhash PkgConfig::utf8proc)

# kith_add_module(NAME PACKAGE) wraps a library that is slow to load, so that only the files that need it pay for it.
function(kith_add_module name package)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${package})
  add_library(kith-module-${name} MODULE io/modules/${name}.cpp)
  target_link_libraries(kith-module-${name} PRIVATE Kith::io fmt::fmt PkgConfig::${name})
  set_target_properties(kith-module-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kith/modules)
endfunction()

kith_add_module(archive libarchive)
kith_add_module(matlab matio)
kith_add_module(http libcurl>=7.85)
kith_add_module(sha256 libcrypto)

find_package(yaml-cpp CONFIG REQUIRED)
kith_add_library(experiment)
# The target was renamed in yaml-cpp 0.8.
target_link_libraries(kith-experiment PUBLIC Kith::io
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_compile_definitions(kith-experiment PRIVATE KITH_VERSION="${PROJECT_VERSION}")

find_package(CLI11 2.1 CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(kith ${sources})
target_link_libraries(kith PRIVATE Kith::experiment CLI11::CLI11 fmt::fmt)
target_compile_definitions(kith PRIVATE KITH_VERSION="${PROJECT_VERSION}")
add_dependencies(kith kith-plugins kith-module-archive kith-module-matlab kith-module-http kith-module-sha256)
