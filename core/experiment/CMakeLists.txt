find_package(yaml-cpp CONFIG REQUIRED)

kith_add_library(experiment)
# The target was renamed in yaml-cpp 0.8.
target_link_libraries(kith-experiment PUBLIC Kith::io
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_compile_definitions(kith-experiment PRIVATE KITH_VERSION="${PROJECT_VERSION}")
