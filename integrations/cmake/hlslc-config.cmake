# For find_package(hlslc), in lib/cmake/hlslc of an archive. It gives hlslc_add_shaders and these targets:
#
#   hlslc::hlslc                  the program
#   hlslc::shared, hlslc::static  the library, with hlslc.h

if(CMAKE_VERSION VERSION_LESS 3.21)
    # cmake-lint: disable=C0103
    set(hlslc_FOUND FALSE)
    set(hlslc_NOT_FOUND_MESSAGE "hlslc needs CMake 3.21")
    return()
endif()
cmake_policy(VERSION 3.21...3.31)

# Sets `variable` to the first of the files that exists.
function(_hlslc_first_file variable)
    set(${variable} "" PARENT_SCOPE)
    foreach(path IN LISTS ARGN)
        if(EXISTS "${prefix}/${path}")
            set(${variable} "${prefix}/${path}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Adds the library hlslc::`name`.
function(_hlslc_import name kind location)
    add_library(hlslc::${name} ${kind} IMPORTED)
    set_target_properties(
        hlslc::${name}
        PROPERTIES IMPORTED_LOCATION "${location}" INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    )
endfunction()

# Adds a target for each part that the archive has.
function(_hlslc_add_targets)
    get_filename_component(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" REALPATH)
    get_filename_component(prefix "${folder}/../../.." ABSOLUTE)
    _hlslc_first_file(program bin/hlslc.exe bin/hlslc)
    _hlslc_first_file(shared bin/dxcompiler.dll lib/libdxcompiler.dylib lib/libdxcompiler.so)
    _hlslc_first_file(import lib/dxcompiler.dll.lib lib/libdxcompiler.dll.a)
    _hlslc_first_file(static lib/dxcompiler.lib lib/libdxcompiler.a)

    # The variable follows the package to another folder, unless the user has chosen a program.
    if(NOT HLSLC_EXECUTABLE OR HLSLC_EXECUTABLE STREQUAL "$CACHE{_HLSLC_PACKAGED_EXECUTABLE}")
        set(HLSLC_EXECUTABLE "${program}" CACHE FILEPATH "The hlslc shader compiler" FORCE)
    endif()
    set(_HLSLC_PACKAGED_EXECUTABLE "${program}" CACHE INTERNAL "")
    add_executable(hlslc::hlslc IMPORTED)
    set_target_properties(hlslc::hlslc PROPERTIES IMPORTED_LOCATION "${HLSLC_EXECUTABLE}")

    if(shared)
        _hlslc_import(shared SHARED "${shared}")
        if(import)
            set_target_properties(hlslc::shared PROPERTIES IMPORTED_IMPLIB "${import}")
        endif()
    endif()
    if(static)
        _hlslc_import(static STATIC "${static}")
        if(WIN32)
            target_link_libraries(hlslc::static INTERFACE ole32 oleaut32 ntdll userenv ws2_32 dbghelp)
        elseif(APPLE)
            target_link_libraries(hlslc::static INTERFACE iconv)
        else()
            target_link_libraries(hlslc::static INTERFACE m pthread dl rt util)
        endif()
    endif()
endfunction()

if(NOT TARGET hlslc::hlslc)
    _hlslc_add_targets()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Hlslc.cmake")
