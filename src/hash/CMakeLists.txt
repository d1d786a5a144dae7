set(modules ${PROJECT_SOURCE_DIR}/web/node_modules)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/runtime.js)
file(GLOB scripts CONFIGURE_DEPENDS js/*.js)
add_custom_command(
  OUTPUT ${bundle}
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${modules} ${modules}/.bin/esbuild js/main.js
          --bundle --tsconfig-raw={} --log-level=warning --outfile=${bundle}
  DEPENDS page_packages ${scripts}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the HASH runtime"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
shoal_module(hash ${sources})
shoal_embed(shoal_hash hash_files ${bundle})
target_link_libraries(shoal_hash PRIVATE shoal_io PkgConfig::javascriptcore)

if(SHOAL_SANITIZE)
  # JavaScriptCore has no type information, and its calls reach this module's copies of standard templates.
  target_compile_options(shoal_hash PRIVATE -fno-sanitize=vptr)
endif()
