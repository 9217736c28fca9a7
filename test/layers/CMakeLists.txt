set(script ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${script})

# broken_tree(name file text complaint): the script must find fault with a tree of this one file.
function(broken_tree name file text complaint)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(WRITE ${root}/${file} "\n${text}\n")
  add_test(NAME layers_refuse_${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} -P ${script})
  set_tests_properties(layers_refuse_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${complaint})
endfunction()

broken_tree(src src/host/a.h "#include \"launchers/b.h\"" upward)
broken_tree(detail include/bolt/cl/detail/host/a.h "#include \"bolt/cl/detail/engines/b.h\"" upward)
broken_tree(kernels kernels/thread/a.cl "#include \"kernels/grid/b.h\"" upward)
broken_tree(user kernels/user/a.cl "#include \"kernels/grid/b.h\"" "a level")
broken_tree(unplaced src/new/a.h "" "no layer")
broken_tree(assembly kernels/group/a.cl "asm volatile(\"\")" "has asm")
