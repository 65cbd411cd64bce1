# What `cmake --install` and the .deb contain.
include(GNUInstallDirs)

install(TARGETS benchdb)
install(FILES include/benchdb.h TYPE INCLUDE)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME benchdb)
install(DIRECTORY queries DESTINATION ${CMAKE_INSTALL_DATADIR}/benchdb)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# The manual page is made from the binary's own help, which a cross-built one cannot give.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT benchdb.1
    COMMAND ${CMAKE_COMMAND} -DBINARY=$<TARGET_FILE:benchdb> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${PROJECT_SOURCE_DIR}/packaging/benchdb.1.in -P ${PROJECT_SOURCE_DIR}/cmake/WriteManual.cmake
    DEPENDS benchdb packaging/benchdb.1.in cmake/WriteManual.cmake)
  add_custom_target(manual ALL DEPENDS benchdb.1)
  install(FILES ${PROJECT_BINARY_DIR}/benchdb.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The benchdb project")
set(CPACK_PACKAGE_DESCRIPTION "benchdb runs a command under Linux performance counters, stores every measurement in one
SQLite file, and says whether one program is really faster than another.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.40), libdw1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, linux-perf, sqlite3")
include(CPack)
