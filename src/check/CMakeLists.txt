shoal_folder(check USES shoal_syntax shoal_ir shoal_space)
file(GLOB parts CONFIGURE_DEPENDS */*.cpp)
target_sources(shoal_check PRIVATE ${parts})
shoal_embed(shoal_check prelude_files ${CMAKE_CURRENT_SOURCE_DIR}/prelude.pet)
