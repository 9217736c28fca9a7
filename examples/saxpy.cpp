#include <bolt/cl/algorithm.h>

#include <iostream>

int main(int argc, char** argv) {
  bolt::cl::apply_command_line(argc, argv);  // --device, --debug

  bolt::cl::device_vector<float> x(1'000'000, 1.0F);
  bolt::cl::device_vector<float> y(1'000'000, 3.0F);
  const float a = 2;

  // Compiled now for the host, and at run time for the device.
  bolt::cl::transform(x.begin(), x.end(), y.begin(), y.begin(),
                      [=](float u, float v) { return a * u + v; });
  const float sum = bolt::cl::reduce(y.begin(), y.end());

  std::cout << "sum = " << static_cast<int>(sum) << '\n';  // 5000000
}
