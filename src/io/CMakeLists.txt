shoal_folder(io USES shoal_sim nlohmann_json::nlohmann_json)
target_link_libraries(shoal_io PRIVATE PNG::PNG ZLIB::ZLIB)

if(NOT EMSCRIPTEN)
  target_link_libraries(shoal_io PRIVATE HDF5::HDF5 ${CMAKE_DL_LIBS})
  set_source_files_properties(native/modules.cpp PROPERTIES
    COMPILE_DEFINITIONS SHOAL_MODULES="$<$<BOOL:${SHOAL_HASH}>:hash>,$<$<BOOL:${SHOAL_MPI}>:mpi>")
endif()
