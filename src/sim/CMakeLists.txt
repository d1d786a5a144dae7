shoal_folder(sim USES shoal_check shoal_interpret shoal_codegen OpenSSL::Crypto)
add_library(shoal::shoal ALIAS shoal_sim)
set_source_files_properties(shipped.cpp PROPERTIES COMPILE_DEFINITIONS SHOAL_VERSION="${PROJECT_VERSION}")

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.pet)
shoal_embed(shoal_sim model_files ${models})
