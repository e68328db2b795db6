set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3 COMPONENTS CXX)
if(NOT MPI_FOUND)
  return()
endif()

kith_add_program(kith-mpi main.cpp mpi_executor.cpp)
target_link_libraries(kith-mpi PRIVATE MPI::MPI_CXX)
install(TARGETS kith-mpi)
