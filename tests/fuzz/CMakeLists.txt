# Each target is a libFuzzer program. As a test it only replays its seeds; `./dev fuzz` searches.
foreach(name csv json lab pets runs)
  add_executable(fuzz_${name} ${name}.cpp)
  shoal_compile_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE shoal_lab shoal_lower shoal_tracks)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  if(NOT EXISTS ${seeds})
    set(seeds ${PROJECT_SOURCE_DIR}/models)
  endif()
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -runs=0 ${seeds})
endforeach()
