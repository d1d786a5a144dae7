shoal_folder(lab USES shoal_io NATIVELY Boost::headers)

if(EMSCRIPTEN)
  # Emscripten's own way to make an ES module names engine.wasm, which the page's bundler would then take in twice.
  file(CONFIGURE OUTPUT export.js CONTENT "export default Module;\n")
  shoal_wasm_program(engine program/worker.cpp shoal_lab -sENVIRONMENT=worker -sFILESYSTEM=0 --no-entry
                     --extern-post-js=${CMAKE_CURRENT_BINARY_DIR}/export.js)
  return()
endif()

set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_files ${page}/index.html ${page}/lab.js ${page}/lab.css ${page}/manual.json ${page}/licences.txt)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/* ${web}/manual/* ${PROJECT_SOURCE_DIR}/docs/*.md)

add_custom_command(
  OUTPUT ${web}/node_modules/.package-lock.json
  COMMAND ${NPM} ci --loglevel error
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Installing the lab page's packages")
add_custom_target(page_packages DEPENDS ${web}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${page_files}
  COMMAND ${CMAKE_COMMAND} -E env SHOAL_PAGE_DIR=${page} ${NPM} run --silent build -- --logLevel warn
  DEPENDS page_packages ${web}/package-lock.json ${web}/index.html ${web}/vite.config.ts ${page_sources}
  WORKING_DIRECTORY ${web}
  COMMENT "Building the lab page")
shoal_embed(shoal_lab page_files ${page_files})
