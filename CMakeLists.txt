cmake_minimum_required(VERSION 3.19)
project(benchdb VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "Measure commands, keep the results in SQLite and tell which is faster")

option(BENCHDB_TESTS "Build the tests" OFF)
option(BENCHDB_WERROR "Treat warnings as errors" OFF)
option(BENCHDB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BENCHDB_FUZZ "Build the libFuzzer targets (needs clang; implies the sanitizers)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE BENCHDB_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wconversion
                    -Wno-sign-conversion -Wwrite-strings -Wvla -Wundef $<$<BOOL:${BENCHDB_WERROR}>:-Werror>)
if(BENCHDB_SANITIZE OR BENCHDB_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(BENCHDB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET sqlite3>=3.40 smartcols)
pkg_check_modules(JSON REQUIRED json-c)
find_library(DEMANGLER_LIBRARY iberty REQUIRED)
find_path(ELFUTILS_HEADERS elfutils/libdwfl.h REQUIRED) # only the headers: --profile loads libdw itself
# Static where there is a choice: each shared library adds to the start-up of every command.
find_library(CSV_LIBRARY NAMES libcsv.a csv REQUIRED)
find_library(JSON_LIBRARY NAMES libjson-c.a json-c HINTS ${JSON_LIBRARY_DIRS} REQUIRED)
find_library(YAML_LIBRARY NAMES libyaml.a yaml REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)

include(cmake/Embed.cmake)

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM SOURCES ${PROJECT_SOURCE_DIR}/src/cli/main.c)
add_library(benchdb_core STATIC ${SOURCES} ${EMBEDDED_SOURCES})
target_include_directories(benchdb_core PUBLIC src include ${EMBEDDED_DIRECTORY})
target_link_libraries(benchdb_core PUBLIC PkgConfig::LIBRARIES ${CSV_LIBRARY} ${JSON_LIBRARY} Threads::Threads m)
target_link_libraries(benchdb_core PUBLIC ${YAML_LIBRARY} ${XXHASH_LIBRARY} ${ZLIB_LIBRARY} ${DEMANGLER_LIBRARY}
                      ${CMAKE_DL_LIBS})
target_include_directories(benchdb_core SYSTEM PUBLIC ${ELFUTILS_HEADERS} ${JSON_INCLUDE_DIRS})

add_executable(benchdb src/cli/main.c)
target_link_libraries(benchdb PRIVATE benchdb_core)
# Lazy binding would touch the dynamic linker's pages in the launcher, and a workload's max-rss starts at the launcher's.
target_link_options(benchdb PRIVATE LINKER:-z,now)

include(cmake/Install.cmake)

if(BENCHDB_TESTS OR BENCHDB_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BENCHDB_TESTS)
  file(GLOB drivers CONFIGURE_DEPENDS bench/*.c)
  foreach(source IN LISTS drivers)
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} ${source})
    target_link_libraries(bench_${name} PRIVATE benchdb_core)
    set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench)
  endforeach()
endif()
