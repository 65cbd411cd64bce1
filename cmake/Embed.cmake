# Compiles text files into the binary. embed(SET FILE...) writes embedded/SET.h, which declares
# `const char SET_<file stem>[]` for each file, and the table `SET_files`, which ends with a NULL name.
set(EMBEDDED_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
set(EMBEDDED_SOURCES "")

function(embed set)
  set(declarations "#include \"base/embedded.h\"\nextern const struct embedded_file ${set}_files[];\n")
  foreach(path IN LISTS ARGN)
    get_filename_component(stem ${path} NAME_WLE)
    string(MAKE_C_IDENTIFIER "${set}_${stem}" symbol)
    string(APPEND declarations "extern const char ${symbol}[];\n")
  endforeach()
  file(CONFIGURE OUTPUT ${EMBEDDED_DIRECTORY}/embedded/${set}.h CONTENT "${declarations}")
  set(source ${EMBEDDED_DIRECTORY}/embedded/${set}.c)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DSET=${set} "-DFILES=${ARGN}" -DOUTPUT=${source}
            -P ${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake
    DEPENDS ${ARGN} ${EMBEDDED_DIRECTORY}/embedded/${set}.h ${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake
    VERBATIM)
  set(EMBEDDED_SOURCES ${EMBEDDED_SOURCES} ${source} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files CONFIGURE_DEPENDS src/store/sql/*.sql)
embed(sql ${files})

file(GLOB files CONFIGURE_DEPENDS migrations/*.sql)
embed(migration ${files})

file(GLOB files CONFIGURE_DEPENDS schema/*.sql)
list(FILTER files EXCLUDE REGEX "/tables\\.sql$")
embed(view ${files})

file(GLOB files CONFIGURE_DEPENDS queries/*.sql)
embed(question ${files})

file(GLOB files CONFIGURE_DEPENDS src/cli/starters/*)
embed(starter ${files})

find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB files CONFIGURE_DEPENDS src/output/assets/*)
embed(asset ${files} ${CHART_JS})
