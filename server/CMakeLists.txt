add_subdirectory(ranking)
add_subdirectory(records)
add_subdirectory(store)
