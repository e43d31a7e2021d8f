[
  (class_declaration name: (_) @name)
  (record_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
] @class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @type
[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name)] @method
[
  (field_declaration declarator: (_ name: (_) @name))
  (constant_declaration declarator: (_ name: (_) @name))
  (enum_constant name: (_) @name)
] @field
[(block) (constructor_body)] @local

(_ (modifiers "public")) @public
(_ (modifiers "private")) @private
(interface_body (_) @public)
(enum_constant) @public

[(line_comment) (block_comment)] @comment

(import_declaration) @import

[(string_literal) (character_literal)] @verbatim
[(array_initializer) (element_value_array_initializer) (enum_body)] @list

[(annotation) (marker_annotation)] @attribute
([(annotation) (marker_annotation)] @is_test
  (#match? @is_test "^@([a-z.]+[.])?(Parameterized|Repeated)?Test(Factory)?\\b"))
([(annotation) (marker_annotation)] @skip (#match? @skip "^@([a-z.]+[.])?(Disabled|Ignore\\b)"))
