# The build under Emscripten: the engine of the lab's site, and the command that runs it under Node.

# These need Chrome 95, Firefox 100 or Safari 16.4, which is less than the page does.
add_compile_options(-fwasm-exceptions -msimd128)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

include(cmake/WasmLibraries.cmake)

# Emscripten wants to see a definition of each import, even of those that the host supplies.
file(CONFIGURE OUTPUT host.js CONTENT "addToLibrary({ decode() {}, load() {}, unload() {}, send() {}, sha256() {} });\n")

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
                OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(WASM_OPT wasm-opt HINTS ${binaryen}/bin REQUIRED)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types
             sign-ext simd)
list(TRANSFORM features PREPEND --enable-)

# shoal_wasm_program(NAME source library options...) makes NAME.wasm, and NAME.js, which starts it.
function(shoal_wasm_program name source library)
  add_executable(${name} ${source})
  shoal_compile_settings(${name})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE
    ${ARGN} -fwasm-exceptions -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
    --js-library=${PROJECT_BINARY_DIR}/host.js
    # Above this level the link gives Binaryen options that conda-forge's is too old for, so that is run below.
    -O0 -Wl,--strip-all -Wl,--compress-relocations
    -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    # Each model's code is added to the table of functions.
    -sALLOW_TABLE_GROWTH)
  set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.wasm)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${WASM_OPT} ${features} -Os ${program} -o ${program})
endfunction()

# The first visit waits for every byte, so only what runs in each tick is optimised for speed.
foreach(folder base maths space abi world runner)
  add_subdirectory(src/${folder})
  target_compile_options(shoal_${folder} PRIVATE -O2)
endforeach()
foreach(folder syntax ir check backend interpret plan lower wasmgen sim io tracks lab cli)
  add_subdirectory(src/${folder})
  target_compile_options(shoal_${folder} PRIVATE -Oz)
endforeach()

# The long names of their lambdas would be kept for nothing.
foreach(folder space world runner syntax ir check interpret plan lower)
  target_compile_options(shoal_${folder} PRIVATE -fno-rtti)
endforeach()
