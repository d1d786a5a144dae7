shoal_folder(sweep USES shoal_tracks ZLIB::ZLIB)

if(SHOAL_MPI)
  shoal_module(mpi mpi/ranks.cpp)
  target_link_libraries(shoal_mpi PRIVATE MPI::MPI_CXX)
endif()
