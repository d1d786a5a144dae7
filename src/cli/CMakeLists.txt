# A library, because the Python package carries the command too.
shoal_folder(cli USES shoal_tracks CLI11::CLI11 NATIVELY shoal_lab shoal_render shoal_sweep)
shoal_embed(shoal_cli completion_files ${CMAKE_CURRENT_SOURCE_DIR}/completion.bash)

if(EMSCRIPTEN)
  shoal_wasm_program(command program/main.cpp shoal_cli -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0
                     -sEXPORTED_RUNTIME_METHODS=callMain,FS)
  return()
endif()

add_executable(shoal program/main.cpp)
shoal_compile_settings(shoal)
target_link_libraries(shoal PRIVATE shoal_cli)

if(SHOAL_MPI)
  add_dependencies(shoal shoal_mpi)
endif()
