cmake_minimum_required(VERSION 4.4)
project(@NAME@ LANGUAGES CXX)

# The hint is the Kith that wrote this file; -DCMAKE_PREFIX_PATH chooses another.
find_package(Kith REQUIRED HINTS "@PACKAGE@")
kith_add_plugin(@NAME@ @NAME@.cpp)

enable_testing()
add_test(NAME check COMMAND Kith::program plugin check $<TARGET_FILE:kith_@NAME@>)
add_test(NAME experiment
  COMMAND Kith::program run ${PROJECT_SOURCE_DIR}/experiment.yaml --plugins $<TARGET_FILE_DIR:kith_@NAME@>)
