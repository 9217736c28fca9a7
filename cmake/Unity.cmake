option(BOLT_UNITY_BUILD "Compile several files at a time, which more than halves a whole build" ON)

# bolt_unity(target [files]): joins a target's files, up to so many at a time. They then parse the
# headers, and instantiate each algorithm, only once. Their private names must differ.
function(bolt_unity target)
  if(BOLT_UNITY_BUILD)
    set(batch ${ARGN} 0)
    list(GET batch 0 batch)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch})
  endif()
endfunction()

# bolt_unity_by_folder(target): joins the files of each folder, so that private names need to differ
# only within a folder.
function(bolt_unity_by_folder target)
  if(BOLT_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
endfunction()
