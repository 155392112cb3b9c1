pluck_add_program(pluck_errors errors_main.cpp)
target_compile_options(pluck_errors PRIVATE -O2 -fno-math-errno)
