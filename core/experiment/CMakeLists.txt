find_package(yaml-cpp CONFIG REQUIRED)

kith_add_library(experiment config data cache run)
# The target was renamed in yaml-cpp 0.8.
target_link_libraries(kith-experiment PUBLIC Kith::results
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_compile_definitions(kith-experiment PRIVATE KITH_VERSION="${PROJECT_VERSION}")
# As for the results library, which says why.
target_link_options(kith-experiment PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/../results/exports.map)
