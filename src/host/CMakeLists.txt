target_sources(bolt PRIVATE radix_sort.cpp tasks.cpp)
