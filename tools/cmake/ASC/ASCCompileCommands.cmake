# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# cmake -P ASCCompileCommands.cmake -- <build dir> [<compile command>...]
#
# The Makefile generators leave languages that they do not know out of
# compile_commands.json. This records one command, if given, and then adds all
# recorded commands to that file. The command ends in -o <object> -c <source>.
cmake_minimum_required(VERSION 3.18)

function(quote variable text)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" text "${text}")
  set(${variable} "\"${text}\"" PARENT_SCOPE)
endfunction()

set(records "${CMAKE_ARGV4}/CMakeFiles/asc-commands")
set(database "${CMAKE_ARGV4}/compile_commands.json")
file(LOCK "${records}" DIRECTORY)

if(CMAKE_ARGC GREATER 5)
  math(EXPR last "${CMAKE_ARGC} - 1")
  set(arguments "")
  set(separator "")
  foreach(index RANGE 5 ${last})
    quote(word "${CMAKE_ARGV${index}}")
    string(APPEND arguments "${separator}${word}")
    set(separator ", ")
  endforeach()
  quote(directory "${CMAKE_CURRENT_BINARY_DIR}")
  math(EXPR object "${last} - 2")
  string(MD5 name "${directory}${CMAKE_ARGV${object}}")
  file(WRITE "${records}/${name}.json"
    "{\"directory\": ${directory}, \"file\": ${word}, \"arguments\": [${arguments}]}")
endif()

# CMake's own entries span several lines; each of ours is one.
set(text "[")
if(EXISTS "${database}")
  file(READ "${database}" text)
  string(REGEX REPLACE ",?\n{\"directory\"[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n?]\n*$" "" text "${text}")
endif()
file(GLOB entries "${records}/*.json")
foreach(path IN LISTS entries)
  file(READ "${path}" entry)
  if(NOT text STREQUAL "[")
    string(APPEND text ",")
  endif()
  string(APPEND text "\n${entry}")
endforeach()
file(WRITE "${database}" "${text}\n]\n")
