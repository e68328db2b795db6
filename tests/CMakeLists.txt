find_package(doctest 2.4 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_subdirectory(fixtures)

# Each folder of *_test.cpp files is a suite.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp */*_test.cpp)
if(NOT TARGET kith-mpi)
  list(FILTER sources EXCLUDE REGEX "/tests/mpi/[^/]+$")
endif()
set(suites ${sources})
list(TRANSFORM suites REPLACE ".*/([^/]+)/[^/]+$" "\\1")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites support)
add_executable(kith-tests ${sources})
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(kith-tests PRIVATE .)
target_link_libraries(kith-tests PRIVATE
  Kith::kith doctest::doctest Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json PkgConfig::kith_archive kith-matio)
set(program $<TARGET_FILE:kith>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT emulated/kith CONTENT "#!/bin/sh\nexec '${emulator}' '${program}' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated/kith)
endif()
target_compile_definitions(kith-tests PRIVATE
  KITH_PROGRAM="${program}" KITH_FIXTURES="${CMAKE_CURRENT_BINARY_DIR}/fixtures"
  KITH_SOURCE="${PROJECT_SOURCE_DIR}" KITH_HAS_FOREIGN=$<TARGET_EXISTS:kith-foreign>
  KITH_HAS_XGBOOST=$<IN_LIST:KITH_WITH_XGBOOST,$<TARGET_PROPERTY:kith_stack,COMPILE_DEFINITIONS>>)
# The tests spend their time in the libraries, so optimising them would only slow the build. So would UBSan.
target_compile_options(kith-tests PRIVATE -Og -fno-sanitize=undefined)
# doctest's macros use __COUNTER__.
target_compile_options(kith-tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
add_dependencies(kith-tests kith kith-plugins kith-fixtures)
if(TARGET kith-mpi)
  add_dependencies(kith-tests kith-mpi)
endif()

foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND kith-tests --source-file=*/tests/${suite}/*)
  set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 1200)
endforeach()

if(TARGET _kith)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 1200)
endif()

add_subdirectory(fuzz)

# scripts/test-install builds and runs these; here they only get the flags that clang-tidy needs.
file(GLOB examples CONFIGURE_DEPENDS ../docs/examples/*/*.c ../docs/examples/*/*.cpp ../sdk/template/*.cpp
  install/*.cpp)
add_library(kith-examples-for-lint OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(kith-examples-for-lint PRIVATE Kith::kith Eigen3::Eigen)
set_target_properties(kith-examples-for-lint PROPERTIES UNITY_BUILD OFF)
