find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.12 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
# Not for size: it has loops over every edge.
nanobind_add_module(_kith STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
# nanobind's own sources are compiled here too, and are not written for Kith's warnings.
get_directory_property(nanobind_library BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM nanobind_library _kith)
target_compile_options(${nanobind_library} PRIVATE -w)
target_link_libraries(_kith PRIVATE Kith::kith fmt::fmt)
target_compile_definitions(_kith PRIVATE KITH_VERSION="${PROJECT_VERSION}")

if(SKBUILD)
  # In a wheel, the package's folder is the prefix.
  set_target_properties(_kith PROPERTIES INSTALL_RPATH $ORIGIN/${CMAKE_INSTALL_LIBDIR})
  install(TARGETS _kith DESTINATION .)
  return()
endif()

# With build/python on PYTHONPATH, the package works from the build folder.
set(package ${PROJECT_BINARY_DIR}/python/kith)
set_target_properties(_kith PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/../../lib)
file(MAKE_DIRECTORY ${package})
file(GLOB linked CONFIGURE_DEPENDS kith/*.py kith/*.pyi)
foreach(file IN LISTS linked ITEMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
