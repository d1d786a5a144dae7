execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
# nanobind heeds STABLE_ABI only when pyproject.toml asks for it, which is from Python 3.12 on.
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
shoal_compile_settings(_native)
target_link_libraries(_native PRIVATE shoal_cli shoal_measures)
# Other modules bring their own LLVM or C++ library, as Numba does, and those must not meet the ones in here.
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: PyInit__native; local: *; };\n")
target_link_options(_native PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)

if(SKBUILD)
  install(TARGETS _native LIBRARY DESTINATION shoal COMPONENT python)
  return()
endif()

# For the tests, the build folder holds a whole package.
set(package ${CMAKE_CURRENT_BINARY_DIR}/shoal)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shoal shoal/*.py)
foreach(script IN LISTS scripts)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/shoal/${script} ${package}/${script} SYMBOLIC)
endforeach()
