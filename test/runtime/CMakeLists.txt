bolt_add_test(runtime_test
  device_iterator_test.cpp)
