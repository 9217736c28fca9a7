#include <bolt/cl/algorithm.h>

#include <iostream>

// Plain C++, compiled now for the host and at run time for the device.
BOLT_FUNCTOR(
    Saxpy, struct Saxpy {
      float a;
      float operator()(float x, float y) const { return a * x + y; }
    };)

int main(int argc, char** argv) {
  bolt::cl::apply_command_line(argc, argv);  // --device, --debug

  bolt::cl::device_vector<float> x(1'000'000, 1.0F);
  bolt::cl::device_vector<float> y(1'000'000, 3.0F);

  bolt::cl::transform(x.begin(), x.end(), y.begin(), y.begin(), Saxpy{2.0F});
  const float sum = bolt::cl::reduce(y.begin(), y.end());

  std::cout << "sum = " << static_cast<int>(sum) << '\n';  // 5000000
}
