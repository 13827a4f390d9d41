# Defines hlslc_add_shaders, which compiles HLSL to DXIL or SPIR-V as part of a build:
#
#   hlslc_add_shaders(<target> PROFILE <profile> SOURCES <file>...
#       [ENTRY <name>] [SUFFIX <text>] [DEFINES <macro>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <argument>...]
#       [OUTPUT_DIRECTORY <folder>] [SPIRV] [HEADERS] [OUTPUTS_VARIABLE <variable>])
#
# The page "CMake" of hlslc's manual describes the arguments. HLSLC_EXECUTABLE names the compiler, if it is not on the
# path.
#
# All the shaders of a target go into one command list, which has each argument on a line of its own, after a tab. One
# run of `hlslc --batch` builds it, and skips what has not changed.

include_guard(GLOBAL)
# From this version on, every generator reads depfiles.
cmake_policy(VERSION 3.21...3.31)

find_program(HLSLC_EXECUTABLE hlslc REQUIRED DOC "The hlslc shader compiler")

# Appends a line for each value of a list, with `flag` in front. A generator expression may give any number of values.
function(_hlslc_append_lines text_name flag values_name)
    set(text "${${text_name}}")
    foreach(value IN LISTS ${values_name})
        if(value MATCHES "^\\$<")
            # $<1:...> keeps a comma in the value from ending a parameter.
            set(values "$<1:${value}>")
            string(APPEND text "\t$<$<NOT:$<STREQUAL:${values},>>:${flag}$<JOIN:${values},\n\t${flag}>>\n")
        elseif(NOT value STREQUAL "")
            if(flag STREQUAL "-I")
                cmake_path(ABSOLUTE_PATH value NORMALIZE)
            endif()
            string(APPEND text "\t${flag}${value}\n")
        endif()
    endforeach()
    set(${text_name} "${text}" PARENT_SCOPE)
endfunction()

# Runs at the end of the folder, when all the shaders of the target are known.
function(_hlslc_add_batch target)
    get_target_property(commands ${target} _HLSLC_COMMANDS)
    get_target_property(sources ${target} _HLSLC_SOURCES)
    get_target_property(outputs ${target} _HLSLC_OUTPUTS)
    set(base "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/hlslc/${target}")
    get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(has_configurations AND commands MATCHES "\\$<")
        string(APPEND base ".$<CONFIG>")
    endif()
    # The file would be generated for each language, and a target's properties may differ between them.
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    list(GET languages 0 language)
    file(GENERATE OUTPUT "${base}.commands" CONTENT "${commands}" CONDITION "$<COMPILE_LANGUAGE:${language}>")
    set(program "${HLSLC_EXECUTABLE}")
    if(NOT program MATCHES "[/\\<]" AND NOT TARGET "${program}")
        find_program(_hlslc_on_path "${program}" REQUIRED NO_CACHE)
        set(program "${_hlslc_on_path}")
    endif()
    # A shader that is right already keeps its timestamp, so the stamp tells when the batch last ran.
    add_custom_command(
        OUTPUT "${base}.stamp" ${outputs}
        COMMAND "${program}" --batch "${base}.commands" -MF "${base}.d" -MT "${base}.stamp"
        COMMAND "${CMAKE_COMMAND}" -E touch "${base}.stamp"
        DEPENDS ${sources} "${base}.commands" "${program}"
        DEPFILE "${base}.d"
        COMMENT "Compiling the shaders of ${target}"
        VERBATIM
    )
endfunction()

# Creates the target if there is none, and sees to it that it gets one batch.
function(_hlslc_prepare_target target)
    if(NOT TARGET ${target})
        add_custom_target(${target} ALL) # cmake-lint: disable=C0113
    endif()
    get_target_property(home ${target} BINARY_DIR)
    if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
        message(FATAL_ERROR "hlslc_add_shaders: ${target} is a target of another folder")
    endif()
    get_property(has_shaders TARGET ${target} PROPERTY _HLSLC_COMMANDS SET)
    if(NOT has_shaders)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _hlslc_add_batch [[${target}]])")
    endif()
endfunction()

# Sets `variable` to the lines that all sources of the calling hlslc_add_shaders have in common.
function(_hlslc_spell_flags variable)
    set(lines "-T\n\t${arg_PROFILE}\n\t-E\n\t${arg_ENTRY}\n")
    # These make debug information the same in every checkout and build folder.
    string(APPEND lines "\t-fdebug-prefix-map=${CMAKE_BINARY_DIR}=build\n\t-fdebug-prefix-map=${CMAKE_SOURCE_DIR}=.\n")
    _hlslc_append_lines(lines -D arg_DEFINES)
    _hlslc_append_lines(lines -I arg_INCLUDE_DIRECTORIES)
    _hlslc_append_lines(lines "" arg_OPTIONS)
    set(${variable} "${lines}" PARENT_SCOPE)
endfunction()

# Makes the folder in `variable` absolute.
function(_hlslc_resolve_output_directory variable)
    set(folder "${${variable}}")
    if(folder MATCHES "\\$<TARGET_")
        message(FATAL_ERROR "hlslc_add_shaders: CMake allows no $<TARGET_...> in OUTPUT_DIRECTORY; use $<CONFIG>")
    endif()
    # A generator expression may choose among absolute paths.
    if(NOT folder MATCHES "^\\$<.*[:,]/")
        cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    endif()
    set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

# Makes the source in `variable` absolute. As for add_library, a generated one may be in the build folder.
function(_hlslc_resolve_source variable)
    set(source "${${variable}}")
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE built)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(NOT EXISTS "${source}")
        get_source_file_property(is_generated "${built}" GENERATED)
        if(is_generated)
            set(source "${built}")
        endif()
    endif()
    set(${variable} "${source}" PARENT_SCOPE)
endfunction()

# Fails if another shader has this output. Between two targets, CMake would silently keep the first rule.
function(_hlslc_claim_output output shader)
    get_property(owner GLOBAL PROPERTY "_HLSLC_OWNER ${output}")
    if(owner)
        set(advice "Give one of them another SUFFIX or OUTPUT_DIRECTORY.")
        message(FATAL_ERROR "hlslc_add_shaders: ${owner} and ${shader} would both write ${output}. ${advice}")
    endif()
    set_property(GLOBAL PROPERTY "_HLSLC_OWNER ${output}" "${shader}")
endfunction()

# Adds shaders to a target, as the top of this file shows.
function(hlslc_add_shaders target)
    cmake_parse_arguments(
        PARSE_ARGV 1
        arg
        "HEADERS;SPIRV"
        "PROFILE;ENTRY;SUFFIX;OUTPUT_DIRECTORY;OUTPUTS_VARIABLE"
        "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS"
    )
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hlslc_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT DEFINED arg_PROFILE OR NOT DEFINED arg_SOURCES)
        message(FATAL_ERROR "hlslc_add_shaders needs PROFILE and SOURCES")
    elseif(ARGV MATCHES "\n")
        message(FATAL_ERROR "hlslc_add_shaders: an argument has a line break")
    endif()
    if(NOT DEFINED arg_ENTRY)
        set(arg_ENTRY main)
    endif()
    if(NOT DEFINED arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY shaders)
    endif()
    _hlslc_resolve_output_directory(arg_OUTPUT_DIRECTORY)
    _hlslc_prepare_target(${target})

    set(extension dxil)
    if(arg_SPIRV OR "-spirv" IN_LIST arg_OPTIONS)
        set(extension spv)
        set(arg_OPTIONS "-spirv;${arg_OPTIONS}")
    endif()
    _hlslc_spell_flags(flags)

    set(outputs "")
    foreach(source IN LISTS arg_SOURCES)
        _hlslc_resolve_source(source)
        cmake_path(GET source STEM LAST_ONLY stem)
        set(name "${stem}.${arg_ENTRY}${arg_SUFFIX}")
        _hlslc_claim_output("${arg_OUTPUT_DIRECTORY}/${name}.${extension}" "${source} of ${target}")
        list(APPEND outputs "${arg_OUTPUT_DIRECTORY}/${name}.${extension}")
        set(command "${flags}\t${source}\n\t-Fo\n\t${arg_OUTPUT_DIRECTORY}/${name}.${extension}\n")
        if(arg_HEADERS)
            # The headers of the two targets get different names too, so that one source can be built for both.
            if(extension STREQUAL "spv")
                string(APPEND name ".spv")
            endif()
            string(MAKE_C_IDENTIFIER "g_${name}" array)
            list(APPEND outputs "${arg_OUTPUT_DIRECTORY}/${name}.h")
            string(APPEND command "\t-Fh\n\t${arg_OUTPUT_DIRECTORY}/${name}.h\n\t-Vn\n\t${array}\n")
        endif()
        set_property(TARGET ${target} APPEND_STRING PROPERTY _HLSLC_COMMANDS "${command}")
        set_property(TARGET ${target} APPEND PROPERTY _HLSLC_SOURCES "${source}")
    endforeach()
    set_property(TARGET ${target} APPEND PROPERTY _HLSLC_OUTPUTS ${outputs})

    target_sources(${target} PRIVATE ${outputs})
    get_target_property(type ${target} TYPE)
    if(arg_HEADERS AND NOT type STREQUAL "UTILITY")
        target_include_directories(${target} PRIVATE "${arg_OUTPUT_DIRECTORY}")
    endif()
    if(DEFINED arg_OUTPUTS_VARIABLE)
        set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
    endif()
endfunction()
