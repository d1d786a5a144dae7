shoal_folder(sim USES shoal_check shoal_interpret NATIVELY OpenSSL::Crypto)

if(EMSCRIPTEN)
  target_link_libraries(shoal_sim INTERFACE shoal_wasmgen)
else()
  # The program that is being linked chooses the back end, by its property SHOAL_WITHOUT_LLVM.
  set(without_llvm $<OR:$<NOT:$<BOOL:${SHOAL_LLVM}>>,$<BOOL:$<TARGET_PROPERTY:SHOAL_WITHOUT_LLVM>>>)
  target_link_libraries(shoal_sim INTERFACE $<IF:${without_llvm},shoal_fallback,shoal_codegen>)
endif()

add_library(shoal::shoal ALIAS shoal_sim)
set_source_files_properties(shipped.cpp PROPERTIES COMPILE_DEFINITIONS SHOAL_VERSION="${PROJECT_VERSION}")

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.pet)
shoal_embed(shoal_sim model_files ${models})
