(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(class_definition body: (block (expression_statement (assignment left: (_) @name)) @field))
((expression_statement (assignment left: (identifier) @name)) @constant
  (#match? @name "^[A-Z][A-Z\\d_]*$"))
(expression_statement (assignment left: (_) @name)) @variable
(decorated_definition definition: (_) @wrapped)
(comment) @comment

[(if_statement) (elif_clause) (else_clause) (try_statement) (except_clause) (finally_clause)
 (with_statement) (for_statement) (while_statement) (match_statement) (case_clause)] @guard
([(import_statement) (import_from_statement)] @import (#not-match? @import "[*]"))
(import_statement name: (_) @imported)
(import_from_statement name: (_) @imported)

(string) @string
[(integer) (float)] @caseless
(line_continuation) @optional
(import_from_statement ["(" ")"] @optional)
; Not a subscript or a pattern, where a last comma makes a tuple.
[(argument_list) (parameters) (list) (set) (dictionary) (tuple) (import_from_statement)] @list
; Only round a whole value, where no rule of precedence can matter.
([
  (assignment right: (parenthesized_expression) @grouping)
  (augmented_assignment right: (parenthesized_expression) @grouping)
  (return_statement (parenthesized_expression) @grouping)
  (assert_statement (parenthesized_expression) @grouping)
  (if_statement condition: (parenthesized_expression) @grouping)
  (elif_clause condition: (parenthesized_expression) @grouping)
  (while_statement condition: (parenthesized_expression) @grouping)
  (keyword_argument value: (parenthesized_expression) @grouping)
  (pair value: (parenthesized_expression) @grouping)
] (#not-match? @grouping ":=|yield"))

((assignment left: (identifier) @_all right: (_) @export_list) (#eq? @_all "__all__"))
((augmented_assignment left: (identifier) @_all right: (_) @export_list) (#eq? @_all "__all__"))
((aliased_import name: (_) @_own alias: (_) @export) (#eq? @_own @export))
(import_from_statement module_name: (relative_import) name: (dotted_name) @package_export)

((decorator) @skip (#match? @skip "^@([a-z.]+[.])?skip(if|If|Unless)?\\b"))
((call function: (attribute) @skip) (#any-of? @skip "pytest.skip" "self.skipTest"))
