add_library(bolt_mpi communicator.cpp exchange.cpp)
bolt_companion(bolt_mpi mpi)
target_include_directories(bolt_mpi PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt_mpi PUBLIC Bolt::bolt MPI::MPI_CXX)
