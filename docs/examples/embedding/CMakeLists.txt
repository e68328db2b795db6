cmake_minimum_required(VERSION 4.4)
project(my_programs LANGUAGES CXX)

find_package(Kith REQUIRED)
find_package(Eigen3 REQUIRED)

foreach(program predict service evaluate matrix)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE Kith::runtime)
endforeach()
target_link_libraries(matrix PRIVATE Eigen3::Eigen)

add_executable(files files.cpp)
target_link_libraries(files PRIVATE Kith::kith)
