# The settings that all of the project's own code is compiled with.
function(shoal_compile_settings target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    # A fused multiply-add rounds once where compiled models round twice, which would change bits.
    -ffp-contract=off
    -fno-math-errno)
endfunction()

# shoal_folder(NAME USES libraries... NATIVELY libraries...) makes the library shoal_NAME from the current folder's
# sources, and from those of its native/ or its wasm/. WebAssembly does without the second list of libraries.
function(shoal_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;NATIVELY")
  if(EMSCRIPTEN)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp wasm/*.cpp)
  else()
    file(GLOB sources CONFIGURE_DEPENDS *.cpp native/*.cpp)
    list(APPEND arg_USES ${arg_NATIVELY})
  endif()
  add_library(shoal_${name} STATIC ${sources})
  shoal_compile_settings(shoal_${name})
  target_link_libraries(shoal_${name} PUBLIC ${arg_USES})
endfunction()

# shoal_module(NAME sources...) makes lib/shoal/shoal_NAME.so, which the program loads only when it needs it.
function(shoal_module name)
  add_library(shoal_${name} MODULE ${ARGN})
  shoal_compile_settings(shoal_${name})
  set_target_properties(shoal_${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/shoal)
endfunction()

# shoal_embed(TARGET FUNCTION files...) defines `std::span<const EmbeddedFile> shoal::FUNCTION()`.
function(shoal_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
