target_sources(bolt PRIVATE bolt.cpp statistical_timer.cpp)
