# Static, so that the program has no further library to load when it starts.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(kith-conformance STATIC ${sources})
target_include_directories(kith-conformance PUBLIC include)
target_link_libraries(kith-conformance PUBLIC Kith::runtime PRIVATE Kith::io fmt::fmt)
