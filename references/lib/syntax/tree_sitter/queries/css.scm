(comment) @comment
(string_value) @string
(declaration ";" @optional)
; `a :hover` is not `a:hover`, nor `1px -2px` a subtraction.
[(class_selector) (id_selector) (pseudo_class_selector) (pseudo_element_selector)
 (attribute_selector) (namespace_selector) (binary_expression) (call_expression) (integer_value)
 (float_value) (color_value) (binary_query) (unary_query)] @spaced
