# Kith::kith is the whole library, Kith::runtime its core, Kith::sdk the headers for plugins, and Kith::program `kith`.
include("${CMAKE_CURRENT_LIST_DIR}/KithTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KithPlugin.cmake")
