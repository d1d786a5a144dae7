// In WebAssembly, the program imports a few functions from its host, which is web/wasm/host.ts.
#pragma once

#ifdef __wasm__
#define SHOAL_FROM_HOST(name) [[clang::import_module("host"), clang::import_name(#name)]]
#define SHOAL_FOR_HOST(name) [[clang::export_name(#name)]]
#else
#define SHOAL_FROM_HOST(name)
#define SHOAL_FOR_HOST(name)
#endif
