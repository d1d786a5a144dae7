# A library, because the Python package carries the command too.
shoal_folder(cli USES shoal_lab shoal_render shoal_sweep CLI11::CLI11)
shoal_embed(shoal_cli completion_files ${CMAKE_CURRENT_SOURCE_DIR}/completion.bash)

add_executable(shoal program/main.cpp)
shoal_compile_settings(shoal)
target_link_libraries(shoal PRIVATE shoal_cli)

if(SHOAL_MPI)
  add_dependencies(shoal shoal_mpi)
endif()
