option(BOLT_WITH_MPI "Build Bolt::mpi if MPI is found" ON)
if(BOLT_WITH_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.0 COMPONENTS CXX)
endif()

# bolt_add_mpi_test(name ranks command...): runs on this machine alone, however few its cores. The
# settings are Open MPI's; they keep it to shared memory and loopback, and let it run in a container.
function(bolt_add_mpi_test name ranks)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${ARGN})
  set(environment
    BOLT_CACHE_DIR=
    LSAN_OPTIONS=detect_leaks=0  # Open MPI leaks, from plug-ins that it unloads.
    OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_btl=self,vader
    OMPI_MCA_btl_vader_single_copy_mechanism=none
    OMPI_MCA_hwloc_base_binding_policy=none
    OMPI_MCA_mpi_yield_when_idle=1
    OMPI_MCA_oob_tcp_if_include=lo
    OMPI_MCA_plm_rsh_agent=false
    OMPI_MCA_pml=ob1
    OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()
