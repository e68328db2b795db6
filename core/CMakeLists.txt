find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# kith_add_library(NAME) makes Kith::NAME from the sources in the folder NAME.
function(kith_add_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(kith-${name} SHARED ${sources})
  add_library(Kith::${name} ALIAS kith-${name})
  target_include_directories(kith-${name} PUBLIC ${name}/include)
  target_link_libraries(kith-${name} PRIVATE fmt::fmt)
  # Calls within a library need not go through the dynamic linker.
  set_target_properties(kith-${name} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(kith-${name} PRIVATE -fno-semantic-interposition)
  target_link_options(kith-${name} PRIVATE LINKER:-Bsymbolic-functions)
endfunction()

kith_add_library(runtime)
target_link_libraries(kith-runtime PUBLIC Kith::sdk PRIVATE Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(kith-runtime PRIVATE BOOST_DLL_USE_STD_FS)
