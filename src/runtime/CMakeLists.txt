target_sources(bolt PRIVATE
  allocation.cpp
  buffer_pool.cpp
  coherent_buffer.cpp
  command_line.cpp
  control.cpp
  device.cpp
  device_storage.cpp
  discovery.cpp
  environment.cpp
  error.cpp
  host_view.cpp
  page_cache.cpp
  pinned_transfer.cpp
  print_platforms.cpp
  target.cpp
  transfer.cpp
  wait.cpp)
