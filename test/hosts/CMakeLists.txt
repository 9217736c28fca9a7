set(BOLT_CXX ON)

bolt_add_test(host_test host_test.cpp)
