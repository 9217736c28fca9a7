target_sources(bolt PRIVATE
  device_log.cpp
  log.cpp
  log_record.cpp
  observation.cpp
  recording.cpp
  reports.cpp
  span.cpp)

# Without it, Boost 1.74's JSON header prints a note about its own use of Boost.Bind.
set_source_files_properties(reports.cpp TARGET_DIRECTORY bolt
  PROPERTIES COMPILE_DEFINITIONS BOOST_BIND_GLOBAL_PLACEHOLDERS)
