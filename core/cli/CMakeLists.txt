find_package(CLI11 2.1 CONFIG REQUIRED)

# A folder includes only from itself and from those before it. The files beside this one come last.
set(folders terminal options commands)

# All but main.cpp, so that kith-mpi has the same objects.
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(kith-cli OBJECT ${sources} program.cpp)
target_include_directories(kith-cli PUBLIC .)
target_link_libraries(kith-cli PUBLIC Kith::kith fmt::fmt PRIVATE kith-conformance Boost::headers CLI11::CLI11)
target_compile_definitions(kith-cli PRIVATE KITH_VERSION="${PROJECT_VERSION}")

kith_add_program(kith main.cpp)
add_executable(Kith::program ALIAS kith)
set_target_properties(kith PROPERTIES EXPORT_NAME program)
install(TARGETS kith EXPORT Kith)
