find_package(Eigen3 3.4 CONFIG REQUIRED)

# Each source file is one plugin, named after the file.
file(GLOB sources CONFIGURE_DEPENDS indices/*/*.cpp metrics/*.cpp generators/*.cpp)
add_custom_target(kith-plugins)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  kith_add_plugin(${name} ${source})
  set_target_properties(kith_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${KITH_PLUGIN_DIRECTORY})
  if(source MATCHES "/indices/global/[^/]+$")
    target_link_libraries(kith_${name} PRIVATE Eigen3::Eigen)
  endif()
  add_dependencies(kith-plugins kith_${name})
endforeach()

configure_file(auto.txt ${PROJECT_BINARY_DIR}/lib/kith/auto.txt COPYONLY)
