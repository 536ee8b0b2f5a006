add_subdirectory(ranking)
add_subdirectory(records)
