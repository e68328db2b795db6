add_executable(kith-bench api.cpp)
target_link_libraries(kith-bench PRIVATE Kith::kith)
