[
  (function_item name: (_) @name)
  (function_signature_item name: (_) @name)
  (macro_definition name: (_) @name)
] @function
[(struct_item name: (_) @name) (enum_item name: (_) @name) (union_item name: (_) @name)] @class
[(trait_item name: (_) @name) (type_item name: (_) @name)] @type
[(const_item name: (_) @name) (static_item name: (_) @name)] @constant
[(field_declaration name: (_) @name) (enum_variant name: (_) @name)] @field
(mod_item name: (_) @name body: (_)) @module
(impl_item type: (_) @name) @extension
((mod_item name: (_) @_name) @tests (#any-of? @_name "test" "tests"))

((_ (visibility_modifier) @_visibility) @public (#eq? @_visibility "pub"))
(enum_variant) @public
(trait_item body: (_ (_) @public))

(attribute_item) @attribute
[(line_comment) (block_comment)] @comment
