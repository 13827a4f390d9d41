[
  (compound_statement)
  (case_statement)
  (declaration_list)
  (field_declaration_list)
  (enumerator_list)
  (initializer_list)
  (parameter_list)
  (argument_list)
  (effect_block)
  (preproc_def)
  (preproc_function_def)
  (comment)
] @fold
