shoal_folder(check USES shoal_syntax shoal_ir shoal_space)
shoal_embed(shoal_check prelude_files ${CMAKE_CURRENT_SOURCE_DIR}/prelude.pet)
