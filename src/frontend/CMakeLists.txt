# The front end is a target of its own so that it cannot come to depend on OpenCL.
