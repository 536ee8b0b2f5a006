# scripts/lint builds this, and has clang-tidy load it.
find_path(clang_headers clang/AST/ASTContext.h HINTS /usr/lib/llvm-19/include REQUIRED)
add_library(own_code_only MODULE own_code_only.cpp)
target_include_directories(own_code_only SYSTEM PRIVATE ${clang_headers})
