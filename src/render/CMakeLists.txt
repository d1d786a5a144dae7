shoal_folder(render USES shoal_io PkgConfig::cairo)
shoal_embed(shoal_render style_files ${PROJECT_SOURCE_DIR}/web/src/world/style.json)
