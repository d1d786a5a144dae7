shoal_folder(io USES shoal_sim nlohmann_json::nlohmann_json)
# Cairo brings libpng with it.
find_package(PNG 1.6 REQUIRED)
target_link_libraries(shoal_io PRIVATE HDF5::HDF5 PNG::PNG ZLIB::ZLIB ${CMAKE_DL_LIBS})
set_source_files_properties(modules.cpp PROPERTIES
  COMPILE_DEFINITIONS SHOAL_MODULES="$<$<BOOL:${SHOAL_HASH}>:hash>,$<$<BOOL:${SHOAL_MPI}>:mpi>")
