[
  (function_item name: (_) @name)
  (function_signature_item name: (_) @name)
  (macro_definition name: (_) @name)
] @function
[(struct_item name: (_) @name) (enum_item name: (_) @name) (union_item name: (_) @name)] @class
[(trait_item name: (_) @name) (type_item name: (_) @name) (associated_type name: (_) @name)] @type
[(const_item name: (_) @name) (static_item name: (_) @name)] @constant
[(field_declaration name: (_) @name) (enum_variant name: (_) @name)] @field
(mod_item name: (_) @name) @module
(impl_item type: (_) @name) @extension
((mod_item name: (_) @_name) @tests (#any-of? @_name "test" "tests"))

((visibility_modifier) @public.parent (#eq? @public.parent "pub"))
(enum_variant) @public @holder
(enum_variant body: (_ (field_declaration) @public))
((attribute_item) @hides (#match? @hides "^#.(doc[(][^\"]*\\bhidden|cfg[(]test[)])"))
; What is deprecated is often hidden too, and must still work.
((attribute_item) @keeps (#match? @keeps "^#.deprecated"))
((attribute_item) @shows (#match? @shows "^#.(unsafe.)?(macro_export|no_mangle|export_name)"))
(trait_item body: (_ (_) @public))

(attribute_item) @attribute
[(line_comment) (block_comment)] @comment

(foreign_mod_item) @condition
(use_declaration) @import
(use_list (_) @imported)

[(string_literal) (raw_string_literal) (char_literal)] @verbatim
[(arguments) (parameters) (array_expression) (use_list) (field_declaration_list)
 (field_initializer_list) (enum_variant_list) (ordered_field_declaration_list) (match_arm)
 (struct_pattern) (type_parameters) (type_arguments) (where_clause) (tuple_expression)
 (tuple_struct_pattern) (slice_pattern)] @list
; With one item, a last comma is what makes these tuples.
([(tuple_pattern . (_) . (_)) (tuple_type . (_) . (_))] @list (#not-match? @list "/"))
; A macro may tell one comma from none, but not in a derive, a vector or a borrowed array.
((attribute (identifier) @_derive . (token_tree) @tail) (#eq? @_derive "derive"))
((_ (identifier) @_macro . "!" . (token_tree) @tail) (#eq? @_macro "vec"))
((token_tree "&" . (token_tree) @tail) (#match? @tail "^\\["))
(closure_expression body: (block) @grouping)
(match_arm value: (block) @grouping)
(closure_expression body: (block . (expression_statement) @grouping .))
(match_arm value: (block . (expression_statement) @grouping .))
(expression_statement [(return_expression) (break_expression) (continue_expression)] ";" @optional) @grouping

((attribute_item) @is_test (#match? @is_test "^#.(\\w+::)*(test|rstest|test_case|wasm_bindgen_test)\\b"))
((attribute_item) @skip (#match? @skip "^#.ignore\\b"))
([(attribute_item) (inner_attribute_item)] @skip_if
  (#match? @skip_if "^#!?.(cfg[(](?!test[)])|cfg_attr[^\"]*(\"[^\"]*\"[^\"]*)*,\\s*ignore\\b)"))
