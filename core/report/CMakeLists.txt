find_path(KAINJOW_MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

# The page's template is compiled in, so that a report needs no file beside the library.
file(READ document/page.html page_template)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS document/page.html)
file(CONFIGURE OUTPUT page_template.inc CONTENT "R\"page(@page_template@)page\"\n" @ONLY)

kith_add_library(report analysis escaping drawing document sections files)
target_include_directories(kith-report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(kith-report SYSTEM PRIVATE ${KAINJOW_MUSTACHE_INCLUDE_DIR})
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# Kith::experiment is for write_results_with_report alone.
target_link_libraries(kith-report PUBLIC Kith::results Kith::experiment PRIVATE Boost::headers PkgConfig::utf8proc)
# Every command loads this library, so it exports only its public headers' functions and leaves little to resolve.
target_link_options(kith-report PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_property(TARGET kith-report APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
