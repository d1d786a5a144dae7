shoal_folder(codegen USES shoal_plan shoal_world PkgConfig::sleef ${CMAKE_DL_LIBS})
target_include_directories(shoal_codegen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

set(llvm_parts LLVM)
if(SHOAL_STATIC_LLVM)
  llvm_map_components_to_libnames(llvm_parts orcjit native passes)
endif()
target_link_libraries(shoal_codegen PRIVATE ${llvm_parts})

if(SHOAL_SANITIZE)
  # This check reads a mark before each function that is called, and generated code has none.
  target_compile_options(shoal_codegen PRIVATE -fno-sanitize=function)
endif()
