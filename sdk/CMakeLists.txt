add_library(kith-sdk INTERFACE)
add_library(Kith::sdk ALIAS kith-sdk)
set_target_properties(kith-sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(kith-sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(kith-sdk INTERFACE cxx_std_23)
# A fused multiply-add would give other low bits on other processors.
target_compile_options(kith-sdk INTERFACE -ffp-contract=off)
install(TARGETS kith-sdk EXPORT Kith)
install(DIRECTORY include/ TYPE INCLUDE)

include(cmake/KithPlugin.cmake)

# What `kith plugin new` copies.
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} template/*)
foreach(file IN LISTS templates)
  configure_file(${file} ${KITH_BUILT_FOLDER}/${file} COPYONLY)
endforeach()
install(DIRECTORY template DESTINATION ${KITH_INSTALLED_FOLDER})
