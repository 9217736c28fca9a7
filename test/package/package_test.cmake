# Installs Bolt, moves the prefix, then builds and runs a program against it in each documented way.
# With FROM_DEB, the files come from the Debian package.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(prefix ${WORK}/moved)
set(consumer ${CMAKE_CURRENT_LIST_DIR}/consumer)

file(REMOVE_RECURSE ${WORK})
if(FROM_DEB)
  run(${CMAKE_CPACK_COMMAND} --config ${BOLT_BUILD}/CPackConfig.cmake -B ${WORK})
  file(GLOB package ${WORK}/*.deb)
  run(apt-get install --simulate --quiet ${package})
  run(dpkg-deb --extract ${package} ${WORK}/installed)
else()
  run(${CMAKE_COMMAND} --install ${BOLT_BUILD} --config "${CONFIG}" --prefix ${WORK}/installed/usr)
endif()
file(RENAME ${WORK}/installed/usr ${prefix})

if(EXISTS ${prefix}/include/CL)
  message(FATAL_ERROR "include/CL would be seen by programs that do not use Bolt")
endif()
run(${prefix}/bin/bolt-info)

run(${CMAKE_COMMAND} -S ${consumer} -B ${WORK}/build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${prefix}
    -DCMAKE_CXX_COMPILER=${CXX} -DCMAKE_CXX_FLAGS=${CXX_FLAGS} -DCMAKE_EXE_LINKER_FLAGS=${LINKER_FLAGS})
run(${CMAKE_COMMAND} --build ${WORK}/build)
run(${WORK}/build/by_target)
run(${WORK}/build/plain_lambda)
run(${WORK}/build/by_variables)
run(${WORK}/build/companions)

set(ENV{PKG_CONFIG_PATH} ${prefix}/${LIBDIR}/pkgconfig:$ENV{PKG_CONFIG_PATH})
execute_process(COMMAND ${PKG_CONFIG} --cflags --libs bolt
                OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(flags UNIX_COMMAND "${CXX_FLAGS} ${LINKER_FLAGS} ${flags}")
run(${CXX} -std=c++20 ${consumer}/main.cpp ${consumer}/old_binding.cpp ${flags}
    -Wl,-rpath,${prefix}/${LIBDIR} -o ${WORK}/by_pkg_config)
run(${WORK}/by_pkg_config)
execute_process(COMMAND ${PKG_CONFIG} --variable=bolt_cxx bolt OUTPUT_VARIABLE step
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
run(${step} ${CXX} -std=c++20 ${consumer}/plain_lambda.cpp ${flags}
    -Wl,-rpath,${prefix}/${LIBDIR} -o ${WORK}/by_step)
run(${WORK}/by_step)

# Bolt after a binding without exceptions must say what is wrong.
file(WRITE ${WORK}/no_exceptions.cpp "#include <CL/opencl.hpp>\n#include <bolt/cl/bolt.h>\n")
execute_process(COMMAND ${CXX} -std=c++20 -E ${WORK}/no_exceptions.cpp ${flags}
                OUTPUT_QUIET ERROR_VARIABLE errors)
if(NOT errors MATCHES "define CL_HPP_ENABLE_EXCEPTIONS")
  message(FATAL_ERROR "no advice for a binding without exceptions:\n${errors}")
endif()
