kith_add_library(results model files)
target_link_libraries(kith-results PUBLIC Kith::io PRIVATE nlohmann_json::nlohmann_json)
# Every command loads this library, so it exports no other library's templates and leaves little to resolve.
target_link_options(kith-results PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_property(TARGET kith-results APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
