shoal_folder(sweep USES shoal_tracks ZLIB::ZLIB)

if(SHOAL_MPI)
  set(MPI_CXX_SKIP_MPICXX true)
  find_package(MPI REQUIRED COMPONENTS CXX)
  shoal_module(mpi mpi/ranks.cpp)
  target_link_libraries(shoal_mpi PRIVATE MPI::MPI_CXX)
endif()
