shoal_folder(runner USES shoal_backend shoal_lower)

if(SHOAL_SANITIZE)
  # This check reads a mark before each function that is called, and generated code has none.
  target_compile_options(shoal_runner PRIVATE -fno-sanitize=function)
endif()
