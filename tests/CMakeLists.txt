add_executable(game_example ${PROJECT_SOURCE_DIR}/examples/game.cpp)
shoal_compile_settings(game_example)
target_link_libraries(game_example PRIVATE shoal::space)
add_test(NAME example.game COMMAND game_example)

if(NOT SHOAL_ENGINE)
  return()
endif()

add_executable(pond_example ${PROJECT_SOURCE_DIR}/examples/embed/pond.cpp)
shoal_compile_settings(pond_example)
target_link_libraries(pond_example PRIVATE shoal::shoal)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr)
find_package(Python REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

add_library(shoal_test_support STATIC
  generator/agreement.cpp generator/expressions.cpp generator/list_expressions.cpp
  generator/list_statements.cpp generator/networks.cpp generator/statements.cpp generator/terrain.cpp)
shoal_compile_settings(shoal_test_support)
target_include_directories(shoal_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(shoal_test_support PUBLIC shoal_io)

add_executable(generated_models generator/main.cpp)
shoal_compile_settings(generated_models)
target_link_libraries(generated_models PRIVATE shoal_test_support)
set(model_count 150)
if(SHOAL_SANITIZE)
  set(model_count 40)
endif()
add_test(NAME generated.models COMMAND generated_models 1 ${model_count})

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(shoal_tests ${sources})
shoal_compile_settings(shoal_tests)
target_compile_definitions(shoal_tests PRIVATE SHOAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(shoal_tests PRIVATE shoal_test_support shoal_lower GTest::gmock GTest::gtest_main rapidcheck PkgConfig::mpfr)
gtest_discover_tests(shoal_tests DISCOVERY_TIMEOUT 60 PROPERTIES
  ENVIRONMENT "RC_PARAMS=seed=1 max_success=400" ENVIRONMENT_MODIFICATION SHOAL_VERIFY=set:1)

set(run_cases ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run.py)
set(conformance ${run_cases} $<TARGET_FILE:shoal>)
add_test(NAME conformance.compiled COMMAND ${conformance})
add_test(NAME conformance.reference COMMAND ${conformance} -- --reference)
set_tests_properties(conformance.compiled conformance.reference PROPERTIES ENVIRONMENT SHOAL_VERIFY=1)

if(NOT SHOAL_SANITIZE)
  # The command as SHOAL_LLVM=OFF builds it.
  add_executable(shoal_interpreted ${PROJECT_SOURCE_DIR}/src/cli/program/main.cpp)
  shoal_compile_settings(shoal_interpreted)
  target_link_libraries(shoal_interpreted PRIVATE shoal_cli)
  set_target_properties(shoal_interpreted PROPERTIES SHOAL_WITHOUT_LLVM ON)
  add_test(NAME without_llvm.conformance COMMAND ${run_cases} $<TARGET_FILE:shoal_interpreted>)
  add_test(NAME without_llvm.symbols COMMAND ${CMAKE_NM} --demangle $<TARGET_FILE:shoal_interpreted>)
  set_tests_properties(without_llvm.symbols PROPERTIES FAIL_REGULAR_EXPRESSION "llvm::|shoal::plan::")
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT SHOAL_SANITIZE)
  add_test(NAME generated.sse2 COMMAND generated_models 151 30)
  set_tests_properties(generated.sse2 PROPERTIES ENVIRONMENT SHOAL_CPU=x86-64)
  file(READ /proc/cpuinfo processor)
  if(processor MATCHES " avx2 ")
    add_test(NAME generated.avx2 COMMAND generated_models 181 30)
    set_tests_properties(generated.avx2 PROPERTIES ENVIRONMENT SHOAL_CPU=x86-64-v3)
  endif()
endif()

set(pytest ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider)
set(environment SHOAL=$<TARGET_FILE:shoal> SHOAL_SANITIZE=${SHOAL_SANITIZE} SHOAL_VERIFY=1)
function(add_pytest name folder)
  add_test(NAME ${name} COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment};${ARGN}")
endfunction()

add_pytest(command.line cli
  LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/cli/known_leaks.txt:print_suppressions=0)
# The longest begin first, so that none is left running alone at the end.
set_tests_properties(command.line generated.models PROPERTIES COST 300)
# JavaScriptCore keeps its pointers in a heap of its own, where the leak checker does not look.
add_pytest(hash.projects hash ASAN_OPTIONS=detect_leaks=0)
add_pytest(lab.server lab)

if(SHOAL_SANITIZE MATCHES "address|fuzzer")
  add_subdirectory(fuzz)
endif()

# The rest test the page and the packages, in which a sanitizer has nothing more to see.
if(SHOAL_SANITIZE)
  return()
endif()

add_pytest(layers layers)
add_pytest(installed install)
if(SHOAL_PYTHON)
  add_pytest(python python PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
add_test(NAME lab.page COMMAND npm test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
add_test(NAME lab.browser COMMAND npm run test:browser WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
set_tests_properties(lab.browser PROPERTIES ENVIRONMENT "${environment}" RUN_SERIAL true)

# These need Emscripten, so only `./dev site test` runs them.
set(shoal_wasm ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/shoal-wasm)
add_test(NAME wasm.conformance CONFIGURATIONS site COMMAND ${run_cases} ${shoal_wasm})
add_test(NAME wasm.command CONFIGURATIONS site COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/wasm)
add_test(NAME site.browser CONFIGURATIONS site COMMAND npm run test:site WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
set_tests_properties(wasm.conformance wasm.command site.browser PROPERTIES LABELS site ENVIRONMENT "${environment}")
set_tests_properties(site.browser PROPERTIES RUN_SERIAL true)
