add_library(kith_sdk INTERFACE)
add_library(Kith::sdk ALIAS kith_sdk)
target_include_directories(kith_sdk INTERFACE include)
target_compile_features(kith_sdk INTERFACE cxx_std_20)
# A fused multiply-add would give other low bits on other processors.
target_compile_options(kith_sdk INTERFACE -ffp-contract=off)

include(cmake/KithPlugin.cmake)
