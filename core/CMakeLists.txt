find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)

# The built files get their installed search paths. CMake would otherwise pad those with empty entries, by which a
# program loads libraries from whatever folder it is run in.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# kith_add_library(NAME [SUBFOLDER...]) makes and installs Kith::NAME, from the sources in the current folder.
function(kith_add_library name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARGN})
  add_library(kith-${name} SHARED ${sources})
  add_library(Kith::${name} ALIAS kith-${name})
  target_include_directories(kith-${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_include_directories(kith-${name} PRIVATE .)
  target_link_libraries(kith-${name} PRIVATE fmt::fmt)
  set_target_properties(kith-${name} PROPERTIES
    EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} INSTALL_RPATH $ORIGIN)
  # Calls within a library need not go through the dynamic linker.
  set_target_properties(kith-${name} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(kith-${name} PRIVATE -fno-semantic-interposition $<$<CONFIG:>:-O3>)
  target_link_options(kith-${name} PRIVATE LINKER:-Bsymbolic-functions)
  # By this, a run knows the cells of another build.
  target_link_options(kith-${name} PRIVATE LINKER:--build-id)
  set_property(GLOBAL APPEND PROPERTY KITH_LIBRARIES kith-${name})
  if(SKBUILD)
    # A wheel holds no links, and a second copy of a library would be loaded beside the first.
    set_property(TARGET kith-${name} PROPERTY SOVERSION)
  endif()
  install(TARGETS kith-${name} EXPORT Kith)
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

add_subdirectory(runtime)
add_subdirectory(io)
add_subdirectory(results)
add_subdirectory(experiment)
add_subdirectory(report)
add_subdirectory(conformance)

# Kith::kith is the whole library.
add_library(kith-library INTERFACE)
add_library(Kith::kith ALIAS kith-library)
set_target_properties(kith-library PROPERTIES EXPORT_NAME kith)
target_include_directories(kith-library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(kith-library INTERFACE Kith::experiment Kith::report)
add_dependencies(kith-library kith-plugins kith-modules)
install(TARGETS kith-library EXPORT Kith)
install(DIRECTORY include/ TYPE INCLUDE)

function(kith_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE kith-cli)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${name} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/${to_libraries}")
endfunction()

add_subdirectory(cli)

# These leave the heavy work to the runtime and to io, so optimising them further would only slow the build.
foreach(part results report conformance)
  target_compile_options(kith-${part} PRIVATE $<$<CONFIG:Release,>:-O1>)
endforeach()
# These hold large Buffers, and at -O1 a Buffer's destructor counts through its elements.
foreach(part experiment cli)
  target_compile_options(kith-${part} PRIVATE $<$<CONFIG:Release,>:-Os>)
endforeach()
# Its long loops are vectorised by hand.
target_compile_options(kith-io PRIVATE $<$<CONFIG:Release,>:-O2>)

option(KITH_WITH_PYTHON "Build the Python package, with the nanobind of Python_EXECUTABLE" OFF)
if(KITH_WITH_PYTHON)
  add_subdirectory(python)
endif()

option(KITH_WITH_MPI "Build kith-mpi, if MPI is found" ${PROJECT_IS_TOP_LEVEL})
if(KITH_WITH_MPI)
  add_subdirectory(mpi)
endif()
