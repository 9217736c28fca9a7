# expect(STATUS n [ENV var=value...] [ARGS arg...] PRINTS regex...)
function(expect)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" STATUS "ENV;ARGS;PRINTS")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env --unset=BOLT_DEVICE --unset=BOLT_STRATEGY ${arg_ENV}
            ${BOLT_INFO} ${arg_ARGS}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  set(call "${arg_ENV} bolt-info ${arg_ARGS}")
  if(NOT status STREQUAL arg_STATUS)
    message(SEND_ERROR "${call}: status ${status}, not ${arg_STATUS}:\n${output}")
  endif()
  foreach(pattern IN LISTS arg_PRINTS)
    if(NOT output MATCHES "${pattern}")
      message(SEND_ERROR "${call}: '${pattern}' is not in:\n${output}")
    endif()
  endforeach()
endfunction()

file(MAKE_DIRECTORY ${WORK}/no_vendors)
set(no_driver --unset=OCL_ICD_FILENAMES OCL_ICD_VENDORS=${WORK}/no_vendors)

expect(STATUS 0 PRINTS "Platform 0: " "Device 0: " "Default device: [0-9]+:[0-9]+ " "Chosen because"
                       "Strategy: (nvidia|gpu|cpu)\n")
expect(STATUS 0 ENV BOLT_STRATEGY=gpu PRINTS "Strategy: gpu .from BOLT_STRATEGY")
expect(STATUS 1 ENV BOLT_STRATEGY=fast PRINTS "Platform 0: " "BOLT_STRATEGY.*nvidia, subgroup, gpu, cpu")
expect(STATUS 1 ENV BOLT_DEVICE=99:0 PRINTS "BOLT_DEVICE=99:0 matches no" "has [0-9]+:0 '")
expect(STATUS 0 ENV ${no_driver} PRINTS "No OpenCL platform" "pocl-opencl-icd" "Default device: none")
expect(STATUS 0 ENV ${no_driver} LD_LIBRARY_PATH=${DRIVER_DIR}:$ENV{LD_LIBRARY_PATH}
       PRINTS "libnvidia-opencl.so.1 is installed" "nvidia.icd")
expect(STATUS 0 ARGS --help PRINTS "usage: ")
expect(STATUS 2 ARGS --frobnicate PRINTS "usage: ")

expect(STATUS 0 ARGS --check transform gather
       PRINTS "Driver: " "transform +ok" "gather +ok" "2 of 2 agree")
expect(STATUS 1 ARGS --check frobnicate PRINTS "no call's name contains 'frobnicate'" "nth_element")
expect(STATUS 1 ENV ${no_driver} ARGS --check PRINTS "no OpenCL device")

file(REMOVE_RECURSE ${WORK}/cache)
set(tiles BOLT_STRATEGY=gpu BOLT_CACHE_DIR=${WORK}/cache)
expect(STATUS 0 ENV ${tiles} PRINTS "Tile shapes from --tune: 0")
expect(STATUS 0 ENV ${tiles} ARGS --tune --from-poor transform
       PRINTS "transform( +[0-9.]+)+ +[0-9]+/[0-9]+/1\n" "1 of 1 agree" "The cache now has [01] shapes")
expect(STATUS 0 ENV BOLT_STRATEGY=cpu ARGS --tune PRINTS "nothing to tune")
expect(STATUS 1 ENV BOLT_STRATEGY=gpu BOLT_CACHE_DIR= ARGS --tune PRINTS "cache, which is turned off")

file(WRITE ${WORK}/twice.h "template <class T> T twice(T x) { return x + x; }\n")
file(WRITE ${WORK}/good.cl "#include \"twice.h\"\nkernel void scale(global double* x) { *x = twice(*x); }\n")
file(WRITE ${WORK}/bad.cl "\nkernel void scale(global int* x) { *x = thrice(*x); }\n")
expect(STATUS 0 ENV ${no_driver} ARGS --translate ${WORK}/good.cl
       PRINTS "kernel void scale" "double [a-z_0-9]*twice")
expect(STATUS 0 ARGS --translate ${WORK}/twice.h PRINTS "has no kernel")
expect(STATUS 1 ARGS --translate ${WORK}/bad.cl PRINTS "bad.cl:2.*thrice")
expect(STATUS 1 ARGS --translate ${WORK}/absent.cl PRINTS "cannot read '.*absent.cl'")
expect(STATUS 2 ARGS --translate PRINTS "usage: ")
