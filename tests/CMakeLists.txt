find_package(doctest 2.4 CONFIG REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(test_writers REQUIRED IMPORTED_TARGET libarchive matio)

# Libraries for the loader to accept or refuse.
set(fixtures ${CMAKE_CURRENT_BINARY_DIR}/fixtures)
kith_add_plugin(plain_c fixtures/plain_c.c)
kith_add_plugin(faulty fixtures/faulty.cpp)
foreach(fault wrong_abi no_entry missing_symbol)
  add_library(kith_${fault} MODULE fixtures/unloadable.c)
  target_link_libraries(kith_${fault} PRIVATE Kith::sdk)
  string(TOUPPER ${fault} macro)
  target_compile_definitions(kith_${fault} PRIVATE ${macro})
endforeach()
set(fixture_targets kith_plain_c kith_faulty kith_wrong_abi kith_no_entry kith_missing_symbol)
set_target_properties(${fixture_targets} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${fixtures} C_STANDARD 11 C_EXTENSIONS OFF)

# Each folder of *_test.cpp files is a suite.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp */*_test.cpp)
set(suites ${sources})
list(TRANSFORM suites REPLACE ".*/([^/]+)/[^/]+$" "\\1")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites support)
add_executable(kith-tests ${sources})
target_include_directories(kith-tests PRIVATE .)
target_link_libraries(kith-tests PRIVATE
  Kith::kith doctest::doctest Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json PkgConfig::test_writers)
target_compile_definitions(kith-tests PRIVATE
  KITH_PROGRAM="$<TARGET_FILE:kith>" KITH_FIXTURES="${fixtures}" KITH_SOURCE="${PROJECT_SOURCE_DIR}")
# The tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(kith-tests PRIVATE -Og)
add_dependencies(kith-tests kith kith-plugins ${fixture_targets})

foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND kith-tests --source-file=*/tests/${suite}/*)
  set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 600)
endforeach()

add_subdirectory(fuzz)
