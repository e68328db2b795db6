find_package(CLI11 2.1 CONFIG REQUIRED)

# All but main.cpp, so that kith-mpi has the same objects.
file(GLOB sources CONFIGURE_DEPENDS *.cpp check/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main[.]cpp$")
add_library(kith-cli OBJECT ${sources})
target_include_directories(kith-cli INTERFACE .)
target_link_libraries(kith-cli PUBLIC Kith::kith fmt::fmt PRIVATE Boost::headers CLI11::CLI11)
target_compile_definitions(kith-cli PRIVATE KITH_VERSION="${PROJECT_VERSION}")

kith_add_program(kith main.cpp)
add_executable(Kith::program ALIAS kith)
set_target_properties(kith PROPERTIES EXPORT_NAME program)
install(TARGETS kith EXPORT Kith)
