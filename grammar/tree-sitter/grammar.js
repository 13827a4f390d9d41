/**
 * @file HLSL for tree-sitter: tree-sitter-hlsl, with what real shaders need. Run `./generate` after a change.
 *
 * It is meant for text as people write it, so it also takes macros where they commonly stand.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

const baseWithout = require("./base.js");

/** What tree-sitter-hlsl inherits and HLSL does not have. Keywords and punctuation are in single quotes. */
const NOT_HLSL = `
  pointer_declarator pointer_field_declarator pointer_type_declarator abstract_pointer_declarator pointer_expression
  reference_declarator reference_field_declarator reference_type_declarator abstract_reference_declarator
  parenthesized_declarator parenthesized_field_declarator parenthesized_type_declarator
  abstract_parenthesized_declarator abstract_function_declarator function_type_declarator structured_binding_declarator ref_qualifier
  constructor_or_destructor_definition constructor_or_destructor_declaration destructor_name friend_declaration
  default_method_clause delete_method_clause pure_virtual_clause explicit_function_specifier virtual_specifier
  union_specifier linkage_specification trailing_return_type noexcept decltype_auto alignas_qualifier
  attribute_specifier ms_declspec_modifier ms_call_modifier gnu_asm_expression
  module_declaration export_declaration import_declaration global_module_fragment_declaration
  private_module_fragment_declaration concept_definition requires_clause requires_expression
  labeled_statement goto_statement for_range_loop try_statement seh_try_statement seh_leave_statement init_statement
  lambda_expression compound_literal_expression generic_expression alignof_expression offsetof_expression
  initializer_pair raw_string_literal user_defined_literal null _assignment_expression_lhs
  'new' 'delete' 'throw' 'virtual' 'co_await' 'co_return' 'co_yield' '__extension__' '->' '->*' '.*' '<=>' '...' '""'
  'and' 'or' 'not' 'xor' 'bitand' 'bitor' 'compl' 'and_eq' 'or_eq' 'xor_eq' 'not_eq' 'signed' 'long' 'short'
  'sample' _top_level_statement
`;

/** Conditionals that enclose whole items. Shaders have them in parameter lists and expressions too. */
const NESTED_CONDITIONALS = [
  "",
  "_in_field_declaration_list",
  "_in_enumerator_list",
  "_in_enumerator_list_no_comma",
].flatMap((place) => ["if", "ifdef", "else", "elif", "elifdef"].map((directive) => `preproc_${directive}${place}`));

/** Directives that the base takes only between items. */
const DIRECTIVES = ["preproc_include", "preproc_def", "preproc_function_def", "preproc_call"];

const SCALARS = /bool|u?int|dword|half|float|double|min1[06]float|min1[26]int|min16uint|(u?int|float)(16|32|64)_t/;

/** Lexical precedences. A directive could start inside another, so the parts of the open one must win. */
const PREC = { KNOWN_DIRECTIVE: 1, DIRECTIVE_ARGUMENT: 2, DIRECTIVE_PUNCTUATION: 3 };

const LINE_TEXT = /([^/\\\r\n]|\\(.|\r?\n)|\/[^*/\r\n])*/;
const BLOCK_COMMENT = /\/\*[^*]*\*+([^/*][^*]*\*+)*\//;
const REST_OF_DIRECTIVE = seq(LINE_TEXT, repeat(seq(BLOCK_COMMENT, LINE_TEXT)));
const LINE_END = token.immediate(prec(PREC.DIRECTIVE_PUNCTUATION, /[ \t]*\r?\n/));

/** @type {(rule: RuleOrLiteral) => SeqRule} */
const commaSep1 = (rule) => seq(rule, repeat(seq(",", rule)));

/** @type {(...parts: RuleOrLiteral[]) => TokenRule} */
const directive = (...parts) => token(prec(PREC.KNOWN_DIRECTIVE, seq(/#[ \t]*/, ...parts)));

const DEFINE = alias(directive("define"), "#define");

module.exports = grammar(baseWithout([...NOT_HLSL.trim().split(/\s+/), ...NESTED_CONDITIONALS, ...DIRECTIVES]), {
  name: "hlsl",

  externals: () => [],
  precedences: ($) => [[$._expression_not_binary, $._class_name]],
  extras: ($) => [
    /\s|\\\r?\n/,
    $.comment,
    ...DIRECTIVES.map((name) => $[name]),
    $.preproc_if,
    $.preproc_else,
    $.preproc_endif,
  ],

  conflicts: ($) => [
    [$.type_specifier, $.expression],
    [$.type_specifier, $._declaration_modifiers],
    [$.attributed_statement],
    [$._declaration_modifiers, $.attributed_statement],
    [$.template_function, $.template_type],
    [$.template_function, $.template_type, $.expression],
    [$.template_function, $.template_type, $.qualified_identifier],
    [$.template_function, $.template_type, $._declarator],
    [$.qualified_type_identifier, $.qualified_identifier],
    [$.field_expression, $.template_method, $.template_type],
    [$.qualified_field_identifier, $.template_method, $.template_type],
    [$.semantics, $.expression],
    [$._declaration_modifiers, $.expression],
  ],

  rules: {
    // Items

    _top_level_item: ($, original) => choice(original, $.cbuffer_specifier, $.technique, $.macro_call, ";"),
    _block_item: ($) =>
      choice(
        $.function_definition,
        $.declaration,
        $.statement,
        $.type_definition,
        $._empty_declaration,
        $.cbuffer_specifier,
        $.namespace_alias_definition,
        $.using_declaration,
        $.alias_declaration,
        $.static_assert_declaration,
      ),
    _field_declaration_list_item: ($, original) =>
      choice(original, $.cbuffer_specifier, $.namespace_definition, $.macro_call),
    declaration_list: ($) => seq("{", repeat($._top_level_item), "}"),
    macro_call: ($) => seq(field("name", $.identifier), field("arguments", $.argument_list)),

    // Declarations

    function_definition: ($) =>
      seq(
        $._declaration_specifiers,
        field("declarator", $._declarator),
        repeat($._annotation),
        field("body", $.compound_statement),
      ),
    inline_method_definition: ($) =>
      seq(
        $._declaration_specifiers,
        field("declarator", $._field_declarator),
        repeat($._annotation),
        field("body", $.compound_statement),
      ),
    function_declarator: ($) => seq(field("declarator", $._declarator), $._function_declarator_seq),
    _function_declarator_seq: ($) => prec.right(seq(field("parameters", $.parameter_list), optional($.type_qualifier))),
    declaration: ($) =>
      seq(
        $._declaration_specifiers,
        commaSep1(
          choice(
            seq(field("declarator", $._declarator), repeat($._annotation), optional($.effect_annotation)),
            field("declarator", $.init_declarator),
          ),
        ),
        ";",
      ),
    init_declarator: ($) =>
      seq(
        field("declarator", $._declarator),
        repeat($._annotation),
        optional($.effect_annotation),
        choice(
          seq("=", field("value", choice($.initializer_list, $.expression))),
          seq(optional(seq("=", "sampler_state")), field("value", $.effect_block)),
        ),
      ),
    field_declaration: ($) => seq($._declaration_specifiers, optional(commaSep1($._field)), ";"),
    _field: ($) =>
      choice(
        seq(
          field("declarator", $._field_declarator),
          repeat($._annotation),
          optional($.bitfield_clause),
          optional(seq("=", field("default_value", choice($.expression, $.initializer_list)))),
        ),
        $.bitfield_clause,
      ),
    parameter_declaration: ($) => $._parameter,
    optional_parameter_declaration: ($) =>
      seq($._parameter, "=", field("default_value", choice($.expression, $.initializer_list))),
    _parameter: ($) =>
      seq(
        $._declaration_specifiers,
        optional(field("declarator", choice($._declarator, $._abstract_declarator))),
        repeat($._annotation),
      ),
    cbuffer_specifier: ($) =>
      seq(
        repeat($._declaration_modifiers),
        choice("cbuffer", "tbuffer"),
        field("name", alias($.identifier, $.type_identifier)),
        repeat($._annotation),
        optional($.effect_annotation),
        field("body", $.field_declaration_list),
      ),
    class_specifier: ($, original) => choice(original, seq("interface", $._class_declaration)),
    _class_declaration: ($) =>
      seq(repeat(choice($.hlsl_attribute, $.attribute_declaration)), $._class_declaration_item),
    using_declaration: ($) =>
      seq("using", optional(choice("namespace", "typename")), choice($.identifier, $.qualified_identifier), ";"),
    namespace_definition: ($) =>
      seq(
        "namespace",
        optional(field("name", choice($._namespace_identifier, $.nested_namespace_specifier))),
        field("body", $.declaration_list),
      ),
    template_instantiation: ($) =>
      seq("template", $._declaration_specifiers, optional(field("declarator", $._declarator)), ";"),
    static_assert_declaration: ($) => seq(choice("static_assert", "_Static_assert"), $.argument_list, ";"),

    // Types and modifiers

    // A modifier that is also a usable name (`sample`, `vertices`, `payload`), or a macro, is an identifier here.
    _declaration_modifiers: ($, original) => choice(original, $.hlsl_attribute, alias($.identifier, $.qualifiers)),
    _declaration_specifiers: ($) =>
      prec.right(seq(repeat($._declaration_modifiers), field("type", $.type_specifier), repeat($._type_modifier))),
    _type_modifier: ($) => choice($.type_qualifier, $.qualifiers),
    _type_definition_type: ($) =>
      seq(repeat($._type_modifier), field("type", $.type_specifier), repeat($._type_modifier)),
    type_descriptor: ($) =>
      prec.right(seq($._type_definition_type, optional(field("declarator", $._abstract_declarator)))),
    operator_cast: ($) => seq("operator", $._type_definition_type, $._function_declarator_seq),
    operator_cast_definition: ($) => seq($._conversion, field("body", $.compound_statement)),
    operator_cast_declaration: ($) => seq($._conversion, ";"),
    _conversion: ($) =>
      seq(
        repeat($._declaration_modifiers),
        field(
          "declarator",
          choice($.operator_cast, alias($.qualified_operator_cast_identifier, $.qualified_identifier)),
        ),
      ),
    qualifiers: (_, original) => choice(original, "reordercoherent"),
    storage_class_specifier: () => choice("extern", "static", "inline", "export"),
    type_qualifier: () => choice("const", "constexpr", "volatile"),
    primitive_type: () => token(choice("void", /u?int8_t4_packed/, seq(SCALARS, optional(/[1-4](x[1-4])?/)))),
    sized_type_specifier: ($) => prec.right(seq("unsigned", optional(field("type", $.primitive_type)))),
    placeholder_type_specifier: ($) => $.auto,
    decltype: ($) => seq(choice("decltype", "__decltype"), "(", $.expression, ")"),

    // Attributes, and what follows a colon

    hlsl_attribute: ($) => seq("[", commaSep1($.attribute), "]"),
    _annotation: ($) => choice($.semantics, $.register_binding, $.pack_offset, $.payload_access),
    semantics: ($) => prec.dynamic(1, seq(":", $.identifier, optional($.argument_list))),
    register_binding: ($) => seq(":", "register", $.argument_list),
    pack_offset: ($) => seq(":", "packoffset", $.argument_list),
    payload_access: ($) => seq(":", choice("read", "write"), $.argument_list),

    // The effects framework, whose contents compilers skip

    technique: ($) =>
      seq(
        choice("technique", "Technique", "technique10", "technique11"),
        optional(field("name", $.identifier)),
        optional($.effect_annotation),
        field("body", $.effect_block),
      ),
    effect_annotation: ($) => seq("<", repeat1($.declaration), alias(token(prec(1, ">")), ">")),
    effect_block: ($) => prec.dynamic(-1, seq("{", repeat(choice($.effect_block, $._effect_text)), "}")),
    _effect_text: () => token(prec(-2, /[^{}\s]/)),

    // Statements and expressions

    _non_case_statement: ($) =>
      choice(
        $.attributed_statement,
        $.compound_statement,
        $.expression_statement,
        $._control_statement,
        $.return_statement,
        $.break_statement,
        $.continue_statement,
        $.discard_statement,
      ),
    _control_statement: ($) =>
      choice($.if_statement, $.switch_statement, $.do_statement, $.while_statement, $.for_statement),
    // Engines write `UNROLL for` and `BRANCH if`.
    attributed_statement: ($) =>
      choice(
        seq(repeat1(choice($.hlsl_attribute, $.attribute_declaration)), $.statement),
        seq(alias($.identifier, $.attribute), $._control_statement),
      ),
    // The base lets these two start with one attribute. Here any statement may have any number.
    if_statement: (_, original) => /** @type {SeqRule} */ (original).members[1],
    for_statement: (_, original) => /** @type {SeqRule} */ (original).members[1],
    // A macro may take a type.
    argument_list: ($) => seq("(", optional(commaSep1(choice($.expression, $.primitive_type))), ")"),
    parenthesized_expression: ($) => seq("(", choice($.expression, $.comma_expression), ")"),
    number_literal: () =>
      token(
        choice(
          /0[xX][0-9a-fA-F]+[uUlL]*/,
          /0[xX][0-9a-fA-F.]+[pP][-+]?\d+([hHlL]|[fF](16|32|64)?)?/,
          /0[bB][01]+[uUlL]*/,
          /\d+[uUlL]+/,
          /(\d+\.?\d*|\.\d+)([eE][-+]?\d+|#INF)?([hHlL]|[fF](16|32|64)?)?/,
          // A swizzle of an integer, whose dot would otherwise end a floating-point literal.
          /\d+\.(x+|r+)/,
        ),
      ),

    // Directives, which may stand between any two tokens

    preproc_include: ($) =>
      seq(
        alias(directive("include"), "#include"),
        field("path", choice(alias(/"[^"\n]*"/, $.string_literal), $.system_lib_string, $.identifier)),
      ),
    preproc_def: ($) => seq(DEFINE, field("name", $.identifier), optional(field("value", $.preproc_arg)), LINE_END),
    preproc_function_def: ($) =>
      seq(
        DEFINE,
        field("name", $.identifier),
        field("parameters", $.preproc_params),
        optional(field("value", $.preproc_arg)),
        LINE_END,
      ),
    preproc_params: ($) =>
      seq(
        token.immediate(prec(PREC.DIRECTIVE_PUNCTUATION, "(")),
        optional(commaSep1(choice($.identifier, "..."))),
        ")",
      ),
    preproc_call: ($) =>
      seq(field("directive", $.preproc_directive), optional(field("argument", $.preproc_arg)), LINE_END),
    preproc_arg: () => token(prec(PREC.DIRECTIVE_ARGUMENT, seq(/[^\s/\\]|\\\r?\n/, REST_OF_DIRECTIVE))),
    preproc_if: () => directive("if", REST_OF_DIRECTIVE),
    preproc_else: () => directive(/else|elif/, REST_OF_DIRECTIVE),
    preproc_endif: () => directive("endif", REST_OF_DIRECTIVE),
  },
});
