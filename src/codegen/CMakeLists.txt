shoal_folder(codegen USES shoal_runner)
target_include_directories(shoal_codegen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

set(llvm_parts LLVM)
if(SHOAL_STATIC_LLVM)
  llvm_map_components_to_libnames(llvm_parts orcjit native passes)
endif()
target_link_libraries(shoal_codegen PRIVATE ${llvm_parts})
