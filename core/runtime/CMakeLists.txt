find_package(Threads REQUIRED)

kith_add_library(runtime support graph splits plugins scoring ranking prediction)
target_link_libraries(kith-runtime PUBLIC Kith::sdk PRIVATE Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(kith-runtime PRIVATE BOOST_DLL_USE_STD_FS)
# A project that fetches Kith may build nothing but its own program.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_dependencies(kith-runtime kith-plugins)
endif()
