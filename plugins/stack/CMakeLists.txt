option(KITH_WITH_XGBOOST "Build the index stack, if XGBoost is found" ON)
# Not find_package: Debian's XGBoost package for CMake fails unless the xgboost program is installed too.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h)
find_library(XGBOOST_LIBRARY xgboost)
if(NOT KITH_WITH_XGBOOST OR NOT XGBOOST_INCLUDE_DIR OR NOT XGBOOST_LIBRARY)
  message(STATUS "Leaving out the index stack, which needs XGBoost (libxgboost-dev) and KITH_WITH_XGBOOST")
  # The program would go on loading one from an earlier build.
  file(REMOVE ${KITH_BUILT_FOLDER}/plugins/libkith_stack.so)
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kith_add_bundled_plugin(stack ${sources})
target_include_directories(kith_stack SYSTEM PRIVATE ${XGBOOST_INCLUDE_DIR})
target_link_libraries(kith_stack PRIVATE ${XGBOOST_LIBRARY} Eigen3::Eigen nlohmann_json::nlohmann_json)
