# Finds all that the build needs. If anything is missing, one message names all of it, since whoever runs
# `pip install` would otherwise learn of one library at each try.
include(CheckLanguage)
include(CheckSourceCompiles)

set(missing_names "")
set(missing_packages "")

# shoal_need(CONDITION NAME PACKAGE) notes NAME, and the Debian package that has it, unless the variable CONDITION is true.
macro(shoal_need condition name package)
  if(NOT ${condition})
    list(APPEND missing_names "${name}")
    list(APPEND missing_packages ${package})
  endif()
endmacro()

# shoal_need_package(NAME PACKAGE arguments...) gives the arguments to find_package, which needs a compiler.
macro(shoal_need_package name package cmake_name)
  if(has_compiler)
    find_package(${cmake_name} ${ARGN} QUIET)
  endif()
  shoal_need(${cmake_name}_FOUND "${name}" ${package})
endmacro()

# shoal_need_module(NAME PACKAGE TARGET MODULE) asks pkg-config for MODULE, and makes it PkgConfig::TARGET.
macro(shoal_need_module name package target module)
  if(PkgConfig_FOUND)
    pkg_check_modules(${target} QUIET IMPORTED_TARGET ${module})
  endif()
  shoal_need(${target}_FOUND "${name}" ${package})
endmacro()

check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(C CXX)
  check_source_compiles(CXX [[
    #include <charconv>
    #include <ranges>
    int main() { double number = 0; std::from_chars(nullptr, nullptr, number); }
  ]] has_compiler)
else()
  unset(CMAKE_CXX_COMPILER CACHE)  # so that the next run looks again
endif()
shoal_need(has_compiler "A C++20 compiler, such as g++ 12 or Clang 19, without which no library can be found" g++)

shoal_need_package("The C library's threads" libc6-dev Threads)
shoal_need_package(pkg-config pkg-config PkgConfig)
shoal_need_package("Boost 1.81 or later" libboost1.81-dev Boost 1.81 CONFIG)
shoal_need_package(fmt libfmt-dev fmt)
shoal_need_package(oneTBB libtbb-dev TBB)
shoal_need_module(uchardet libuchardet-dev uchardet uchardet)
shoal_need_module(utf8proc libutf8proc-dev utf8proc libutf8proc)

if(SHOAL_ENGINE)
  shoal_need_module(Cairo libcairo2-dev cairo cairo)
  shoal_need_package(CLI11 libcli11-dev CLI11)
  shoal_need_package("HDF5 1.10.7 or later" libhdf5-dev HDF5 1.10.7 COMPONENTS C)
  shoal_need_package(libpng libpng-dev PNG 1.6)
  shoal_need_package(nlohmann_json nlohmann-json3-dev nlohmann_json)
  shoal_need_package(OpenSSL libssl-dev OpenSSL COMPONENTS Crypto)
  shoal_need_package(zlib zlib1g-dev ZLIB)

  find_program(NPM npm)
  execute_process(COMMAND node --version OUTPUT_VARIABLE node_version ERROR_QUIET)
  string(REGEX MATCH "[0-9.]+" node_version "${node_version}")
  if(NPM AND node_version VERSION_GREATER_EQUAL 18.18)
    set(has_node true)
  endif()
  shoal_need(has_node "Node 18.18 or later and npm, which build the lab's page" npm)

  if(SHOAL_LLVM)
    shoal_need_package("LLVM 19" llvm-19-dev LLVM 19.1 CONFIG HINTS /usr/lib/llvm-19/cmake)
  endif()
  if(SHOAL_LLVM AND SHOAL_STATIC_LLVM)
    shoal_need_module("Zstandard, which LLVM uses" libzstd-dev libzstd libzstd)
  endif()
  if(SHOAL_HASH)
    shoal_need_module("JavaScriptCore, unless SHOAL_HASH is off" libjavascriptcoregtk-4.1-dev
                      javascriptcore javascriptcoregtk-4.1)
  endif()
  if(SHOAL_MPI)
    set(MPI_CXX_SKIP_MPICXX true)
    shoal_need_package("MPI, unless SHOAL_MPI is off" libopenmpi-dev MPI COMPONENTS CXX)
  endif()
endif()

if(SHOAL_PYTHON)
  shoal_need_package("The headers of Python 3.10 or later" python3-dev
                     Python 3.10 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
endif()

if(missing_names)
  list(JOIN missing_names "\n    " names)
  list(JOIN missing_packages " " packages)
  message(FATAL_ERROR
    " Shoal cannot be built, because these were not found:\n"
    "    ${names}\n"
    " On Debian 12, this installs them:\n"
    "    sudo apt-get install ${packages}\n"
    " docs/install.md has other ways to install Shoal.")
endif()
