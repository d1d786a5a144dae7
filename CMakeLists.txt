cmake_minimum_required(VERSION 3.25)
project(shoal VERSION 0.2.0 LANGUAGES NONE)

option(SHOAL_ENGINE "Build the Pets engine and the command" ON)
option(SHOAL_LLVM "Compile models to machine code with LLVM. Without it, they are interpreted" ON)
option(SHOAL_HASH "Build the module that runs HASH projects, which needs JavaScriptCore" ON)
option(SHOAL_MPI "Build the module that spreads a sweep over MPI ranks" ON)
option(SHOAL_PYTHON "Build the Python package, which needs nanobind" OFF)
option(SHOAL_STATIC_LLVM "Link in only the parts of LLVM that are used" OFF)
option(SHOAL_TESTS "Build the tests and examples" OFF)
set(SHOAL_SANITIZE "" CACHE STRING "The sanitizers to build with, as -fsanitize takes them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(SHOAL_SANITIZE)
  add_compile_options(-O1 -gline-tables-only -fsanitize=${SHOAL_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SHOAL_SANITIZE})
endif()
if(SHOAL_SANITIZE MATCHES "fuzzer")
  # Reporting every comparison to libFuzzer took more time than the parsers did. It still sees those of text.
  add_compile_options(-O2 -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()
if(SHOAL_SANITIZE STREQUAL "thread")
  add_compile_definitions(SHOAL_THREAD_SANITIZER)
endif()

include(cmake/Folders.cmake)

if(EMSCRIPTEN)
  enable_language(C CXX)
  include(cmake/WebAssembly.cmake)
  return()
endif()

include(cmake/Requirements.cmake)

add_subdirectory(src/base)
add_subdirectory(src/maths)
add_subdirectory(src/space)

if(SHOAL_ENGINE)
  foreach(folder syntax ir check abi world backend interpret fallback plan lower runner sim io tracks measures
                 sweep render lab cli)
    add_subdirectory(src/${folder})
  endforeach()
  add_subdirectory(src/wasmgen EXCLUDE_FROM_ALL)  # for editors and linters
  if(SHOAL_LLVM)
    add_subdirectory(src/codegen)
  endif()
  if(SHOAL_HASH)
    add_subdirectory(src/hash)
    add_dependencies(shoal shoal_hash)
  endif()
endif()

if(SHOAL_PYTHON)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/Install.cmake)
endif()

if(SHOAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
