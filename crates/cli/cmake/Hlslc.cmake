# Defines hlslc_add_shaders, which compiles HLSL to DXIL or SPIR-V as part of a build:
#
#   hlslc_add_shaders(<target> PROFILE <profile> SOURCES <file>...
#       [ENTRY <name>] [SUFFIX <text>] [DEFINES <macro>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <argument>...]
#       [OUTPUT_DIRECTORY <folder>] [SPIRV] [HEADERS] [OUTPUTS_VARIABLE <variable>])
#
# docs/cmake.md describes the arguments. HLSLC_EXECUTABLE names the compiler, if it is not on the path.

include_guard(GLOBAL)
# From this version on, every generator reads depfiles.
cmake_policy(VERSION 3.21...3.31)

find_program(HLSLC_EXECUTABLE hlslc REQUIRED DOC "The hlslc shader compiler")

# Appends each value of one list to another, joined to `flag`. A generator expression may give any number of values.
function(_hlslc_append_flags list_name flag values_name)
    foreach(value IN LISTS ${values_name})
        if(value MATCHES "^\\$<")
            string(REPLACE ";" "$<SEMICOLON>" value "${value}")
            list(APPEND ${list_name} "$<$<BOOL:${value}>:${flag}$<JOIN:${value},$<SEMICOLON>${flag}>>")
        else()
            if(flag STREQUAL "-I")
                cmake_path(ABSOLUTE_PATH value NORMALIZE)
            endif()
            list(APPEND ${list_name} "${flag}${value}")
        endif()
    endforeach()
    set(${list_name} "${${list_name}}" PARENT_SCOPE)
endfunction()

function(hlslc_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS;SPIRV" "PROFILE;ENTRY;SUFFIX;OUTPUT_DIRECTORY;OUTPUTS_VARIABLE"
        "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hlslc_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT DEFINED arg_PROFILE OR NOT DEFINED arg_SOURCES)
        message(FATAL_ERROR "hlslc_add_shaders needs PROFILE and SOURCES")
    endif()
    if(NOT DEFINED arg_ENTRY)
        set(arg_ENTRY main)
    endif()
    if(NOT DEFINED arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY shaders)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

    # The prefix maps make debug information the same in every checkout and build folder.
    set(flags -T ${arg_PROFILE} -E ${arg_ENTRY}
        "-fdebug-prefix-map=${CMAKE_BINARY_DIR}=build" "-fdebug-prefix-map=${CMAKE_SOURCE_DIR}=.")
    set(extension dxil)
    if(arg_SPIRV OR "-spirv" IN_LIST arg_OPTIONS)
        set(extension spv)
        list(APPEND flags -spirv)
    endif()
    _hlslc_append_flags(flags -D arg_DEFINES)
    _hlslc_append_flags(flags -I arg_INCLUDE_DIRECTORIES)

    set(all_outputs)
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source STEM LAST_ONLY stem)
        set(name "${stem}.${arg_ENTRY}${arg_SUFFIX}")
        set(base "${arg_OUTPUT_DIRECTORY}/${name}")
        set(outputs "${base}.${extension}")
        # The other files of the two targets get different names too, so that one source can be built for both.
        if(extension STREQUAL "spv")
            string(APPEND name ".spv")
            string(APPEND base ".spv")
        endif()
        set(output_flags -Fo "${outputs}" -MF "${base}.d")
        if(arg_HEADERS)
            string(MAKE_C_IDENTIFIER "g_${name}" array)
            list(APPEND outputs "${base}.h")
            list(APPEND output_flags -Fh "${base}.h" -Vn ${array})
        endif()
        add_custom_command(
            OUTPUT ${outputs}
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_DIRECTORY}"
            COMMAND "${HLSLC_EXECUTABLE}" ${flags} ${arg_OPTIONS} "${source}" ${output_flags}
            DEPENDS "${source}" "${HLSLC_EXECUTABLE}"
            DEPFILE "${base}.d"
            COMMENT "Compiling shader ${name}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND all_outputs ${outputs})
    endforeach()

    if(NOT TARGET ${target})
        add_custom_target(${target} ALL)
    endif()
    target_sources(${target} PRIVATE ${all_outputs})
    get_target_property(type ${target} TYPE)
    if(arg_HEADERS AND NOT type STREQUAL "UTILITY")
        target_include_directories(${target} PRIVATE "${arg_OUTPUT_DIRECTORY}")
    endif()
    if(DEFINED arg_OUTPUTS_VARIABLE)
        set(${arg_OUTPUTS_VARIABLE} "${all_outputs}" PARENT_SCOPE)
    endif()
endfunction()
