; Each declaration is @definition.KIND, and holds its @name. Local variables are left out.

(namespace_definition name: (_) @name) @definition.namespace
(cbuffer_specifier name: (_) @name) @definition.buffer
(struct_specifier name: (_) @name body: (_)) @definition.struct
(class_specifier name: (_) @name body: (_)) @definition.class
(enum_specifier name: (_) @name body: (_)) @definition.enum
(enumerator name: (_) @name) @definition.enumerator
(alias_declaration name: (_) @name) @definition.type
(type_definition declarator: [(type_identifier) (primitive_type)] @name) @definition.type
(type_definition declarator: (array_declarator declarator: (_) @name)) @definition.type
(technique name: (_) @name) @definition.technique
(preproc_def name: (_) @name) @definition.macro
(preproc_function_def name: (_) @name) @definition.macro

(function_definition declarator: (function_declarator declarator: (_) @name)) @definition.function
(function_definition declarator: (array_declarator (function_declarator declarator: (_) @name))) @definition.function
(function_definition declarator: (operator_cast type: (_) @name)) @definition.function
(declaration declarator: (function_declarator declarator: (_) @name)) @definition.function
(field_declaration declarator: (function_declarator declarator: (_) @name)) @definition.function

(field_declaration
  declarator: [
    (field_identifier) @name
    (array_declarator declarator: (field_identifier) @name)
    (array_declarator declarator: (array_declarator declarator: (_) @name))
  ]) @definition.field

(translation_unit
  (declaration
    declarator: [
      (identifier) @name
      (array_declarator declarator: (_) @name)
      (init_declarator declarator: [(identifier) @name (array_declarator declarator: (_) @name)])
    ]) @definition.variable)

(declaration_list
  (declaration
    declarator: [
      (identifier) @name
      (array_declarator declarator: (_) @name)
      (init_declarator declarator: [(identifier) @name (array_declarator declarator: (_) @name)])
    ]) @definition.variable)
