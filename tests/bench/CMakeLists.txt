# Benchmarks are run by hand, not by CTest.
add_executable(solver_bench solver_bench.cpp)
target_link_libraries(solver_bench PRIVATE tilerace::engine fmt::fmt)
