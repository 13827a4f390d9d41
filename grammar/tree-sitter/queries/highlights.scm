; Of several patterns for one node, the last holds.

(identifier) @variable
(field_identifier) @variable.member
(type_identifier) @type
(namespace_identifier) @module
(this) @variable.builtin

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z0-9_]+$"))
(enumerator name: (identifier) @constant)

(parameter_declaration declarator: (identifier) @variable.parameter)
(optional_parameter_declaration declarator: (identifier) @variable.parameter)
(preproc_params (identifier) @variable.parameter)

; Types

[(primitive_type) (auto) "unsigned"] @type.builtin

((type_identifier) @type.builtin
  (#match? @type.builtin "^(RW|RasterizerOrdered|Feedback)?Texture(1D|2D|2DMS|3D|Cube)(Array)?$"))
((type_identifier) @type.builtin
  (#match? @type.builtin "^(RW|RasterizerOrdered|Append|Consume|Constant|Texture)?(Structured|ByteAddress)?Buffer$"))
((type_identifier) @type.builtin
  (#any-of? @type.builtin
    "vector" "matrix" "string" "sampler" "SamplerState" "SamplerComparisonState" "InputPatch" "OutputPatch"
    "PointStream" "LineStream" "TriangleStream" "RaytracingAccelerationStructure" "RayQuery" "RayDesc"
    "SubpassInput" "SubpassInputMS"))

; Functions

(function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @function)
(function_declarator declarator: (qualified_identifier name: (identifier) @function))
(call_expression function: (identifier) @function.call)
(call_expression function: (template_function name: (identifier) @function.call))
(call_expression function: (qualified_identifier name: (identifier) @function.call))
(call_expression function: (field_expression field: (field_identifier) @function.method.call))
(template_method name: (field_identifier) @function.method.call)

; Attributes, semantics and registers

(attribute) @attribute
(attribute (identifier) @attribute)
(semantics (identifier) @attribute)
(register_binding (argument_list (identifier) @constant.builtin))
(payload_access (argument_list (identifier) @constant.builtin))

; Keywords

[(qualifiers) (type_qualifier) (storage_class_specifier) (access_specifier) "in" "out" "inout"] @keyword.modifier
["struct" "class" "interface" "enum" "cbuffer" "tbuffer" "namespace" "typedef" "template" "typename"] @keyword.type
["if" "else" "switch" "case" "default"] @keyword.conditional
["for" "while" "do"] @keyword.repeat
["return" "discard"] @keyword.return
["sizeof" "operator"] @keyword.operator
[
  "break" "continue" "using" "register" "packoffset" "read" "write" "decltype" "__decltype" "static_assert"
  "_Static_assert" "technique" "Technique" "technique10" "technique11" "sampler_state"
] @keyword

; The preprocessor

[(preproc_if) (preproc_else) (preproc_endif) (preproc_directive) "#define" "#include"] @keyword.directive
(preproc_def name: (identifier) @constant.macro)
(preproc_function_def name: (identifier) @function.macro)
(macro_call name: (identifier) @function.macro)

; Literals and punctuation

(comment) @comment
(number_literal) @number
[(true) (false)] @boolean
[(string_literal) (system_lib_string)] @string
(char_literal) @character
(escape_sequence) @string.escape

[
  "+" "-" "*" "/" "%" "++" "--" "!" "~" "&" "|" "^" "<<" ">>" "&&" "||" "==" "!=" "<" "<=" ">" ">=" "?"
  "=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>="
] @operator
["(" ")" "[" "]" "[[" "]]" "{" "}"] @punctuation.bracket
(template_argument_list ["<" ">"] @punctuation.bracket)
(template_parameter_list ["<" ">"] @punctuation.bracket)
["," ";" ":" "::" "."] @punctuation.delimiter
