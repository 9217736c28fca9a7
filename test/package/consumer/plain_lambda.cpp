// It throws unless bolt-cxx compiled it.
#include <bolt/cl/transform.h>

int main(int argc, char** /*argv*/) {  // NOLINT(bugprone-exception-escape): that fails the test
  bolt::cl::control::getDefault().setForceRunMode(bolt::cl::control::OpenCL);
  bolt::cl::device_vector<int> items(1, 2);
  bolt::cl::transform(items.begin(), items.end(), items.begin(), [=](int x) { return x + argc; });
  return items[0] == 3 ? 0 : 1;
}
