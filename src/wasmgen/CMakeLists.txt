shoal_folder(wasmgen USES shoal_runner)
