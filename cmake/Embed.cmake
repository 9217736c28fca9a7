# bolt_embed(target output files...) writes `output`, which `target` can #include: the initialiser
# {"path", "text"sv}, for each file, with its path from the project's root.
function(bolt_embed target output)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    string(APPEND entries "{\"${file}\",")
    # MSVC takes no literal of more than 16 KiB, but joins several.
    string(LENGTH "${text}" length)
    foreach(start RANGE 0 ${length} 16000)
      string(SUBSTRING "${text}" ${start} 16000 piece)
      string(APPEND entries " R\"embedded(${piece})embedded\"")
    endforeach()
    # Counting so many characters would exceed the steps that Clang allows a constant expression.
    string(APPEND entries "sv},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${output} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
