# Builds with the compiler and the libraries of libraries.txt, and with none of this machine's own.
set(prefix $ENV{SHOAL_TOOLCHAIN})

set(CMAKE_C_COMPILER ${prefix}/bin/x86_64-conda-linux-gnu-clang)
set(CMAKE_CXX_COMPILER ${prefix}/bin/x86_64-conda-linux-gnu-clang++)
set(CMAKE_FIND_ROOT_PATH ${prefix} ${prefix}/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_PREFIX_PATH ${prefix})
set(ENV{PKG_CONFIG_LIBDIR} ${prefix}/lib/pkgconfig:${prefix}/share/pkgconfig)
set(HDF5_ROOT ${prefix})
set(HDF5_C_COMPILER_EXECUTABLE ${prefix}/bin/h5cc CACHE FILEPATH "")
set(LLVM_DIR ${prefix}/lib/cmake/llvm CACHE PATH "")

# An old system's C++ library lacks C++20, so the module carries its own.
set(CMAKE_MODULE_LINKER_FLAGS -static-libstdc++ CACHE STRING "")

# A static library does not say what it needs. These are for Cairo and HDF5, and the iconv.h that comes with them.
set(CMAKE_CXX_STANDARD_LIBRARIES
    "-L${prefix}/lib -lfontconfig -lexpat -lfreetype -lpixman-1 -lpng -lsz -lz -liconv" CACHE STRING "")
