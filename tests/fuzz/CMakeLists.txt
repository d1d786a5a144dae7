# Each target is a libFuzzer program. As a test it only replays its seeds; `./dev fuzz` searches.
# libFuzzer looks at every branch of the program after each input, so each links as little as it can.
function(shoal_fuzz_target name)
  add_executable(fuzz_${name} ${name}.cpp)
  shoal_compile_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -runs=0 ${CMAKE_CURRENT_BINARY_DIR}/seeds/${name})
endfunction()

shoal_fuzz_target(csv shoal_tracks)
shoal_fuzz_target(edges shoal_io)
shoal_fuzz_target(json shoal_io)
shoal_fuzz_target(lab shoal_lab)
shoal_fuzz_target(maps shoal_io)
shoal_fuzz_target(pets shoal_check shoal_lower)
shoal_fuzz_target(runs shoal_sim)
set_target_properties(fuzz_csv fuzz_edges fuzz_json fuzz_lab fuzz_maps PROPERTIES SHOAL_WITHOUT_LLVM ON)

add_library(model_mutator OBJECT model_mutator.cpp)
shoal_compile_settings(model_mutator)
target_compile_options(model_mutator PRIVATE -fno-sanitize=fuzzer-no-link)
target_link_libraries(fuzz_pets PRIVATE model_mutator)
target_link_libraries(fuzz_runs PRIVATE model_mutator)

# `runs` starts from the shipped models, and `pets` from the conformance cases, which are shorter.
file(COPY seeds DESTINATION .)
file(COPY ${PROJECT_SOURCE_DIR}/models/ DESTINATION seeds/runs)
execute_process(COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/split_cases.py seeds/pets
                WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
