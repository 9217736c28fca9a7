target_sources(bolt PRIVATE
  definition.cpp
  fiber.cpp
  host_groups.cpp
  launch.cpp
  lookup.cpp
  schema_layout.cpp
  signature_check.cpp)
