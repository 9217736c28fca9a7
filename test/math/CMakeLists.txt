add_algorithm_test(math_tests zip_test.cpp math_test.cpp no_wait_test.cpp)
