cmake_minimum_required(VERSION 4.4)
project(my_plugins LANGUAGES C CXX)

find_package(Kith REQUIRED)
kith_add_plugin(my_ra my_ra.cpp)
kith_add_plugin(strong_ties strong_ties.cpp)
kith_add_plugin(closest closest.cpp)
kith_add_plugin(core_ra core_ra.cpp)
kith_add_plugin(degree_sum degree_sum.c)
