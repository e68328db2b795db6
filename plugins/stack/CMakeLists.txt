file(GLOB sources CONFIGURE_DEPENDS *.cpp features/*.cpp examples/*.cpp learning/*.cpp)
kith_add_bundled_plugin(stack ${sources})
# Or square roots would not vectorise.
target_compile_options(kith_stack PRIVATE -fno-math-errno)
target_link_libraries(kith_stack PRIVATE Eigen3::Eigen kith-spectra)

option(KITH_WITH_XGBOOST "Let stack fit boosted trees, if XGBoost is found" ON)
# Not find_package: Debian's XGBoost package for CMake fails unless the xgboost program is installed too.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h)
find_library(XGBOOST_LIBRARY xgboost)
if(NOT KITH_WITH_XGBOOST OR NOT XGBOOST_INCLUDE_DIR OR NOT XGBOOST_LIBRARY)
  message(STATUS "Leaving out stack's boosted trees, which need XGBoost (libxgboost-dev) and KITH_WITH_XGBOOST")
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
target_sources(kith_stack PRIVATE trees/boosting.cpp trees/saved_trees.cpp)
target_compile_definitions(kith_stack PRIVATE KITH_WITH_XGBOOST)
target_include_directories(kith_stack SYSTEM PRIVATE ${XGBOOST_INCLUDE_DIR})
target_link_libraries(kith_stack PRIVATE ${XGBOOST_LIBRARY} nlohmann_json::nlohmann_json)
