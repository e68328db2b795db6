# Kith through FetchContent, as the docs show it, with a program that scripts/test-install runs under ThreadSanitizer.
cmake_minimum_required(VERSION 4.4)
project(two_callers LANGUAGES CXX)
enable_testing()

add_subdirectory(../../docs/examples/fetching fetching)
add_executable(two_callers two_callers.cpp)
target_link_libraries(two_callers PRIVATE Kith::kith)
