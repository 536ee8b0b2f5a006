add_subdirectory(ranking)
add_subdirectory(records)
add_subdirectory(arena)
add_subdirectory(store)
