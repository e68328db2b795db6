cmake_minimum_required(VERSION 4.4)
project(my_program LANGUAGES CXX)

# Give -DKITH_URL=ADDRESS, and pin a commit in place of HEAD.
include(FetchContent)
FetchContent_Declare(Kith GIT_REPOSITORY ${KITH_URL} GIT_TAG HEAD)
FetchContent_MakeAvailable(Kith)

add_executable(predict ../embedding/predict.cpp)
target_link_libraries(predict PRIVATE Kith::runtime)
