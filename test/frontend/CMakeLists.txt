# The front end alone: no OpenCL.
