(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(class_definition body: (block (expression_statement (assignment left: (identifier) @name)) @field))
((expression_statement (assignment left: (identifier) @name)) @constant
  (#match? @name "^[A-Z][A-Z\\d_]*$"))
(expression_statement (assignment left: [
  (identifier) @name (attribute) @name (subscript) @name
  (pattern_list (_) @name) (tuple_pattern (_) @name) (list_pattern (_) @name)
])) @variable
(decorated_definition definition: (_) @wrapped)
(comment) @comment

[(if_statement) (elif_clause) (else_clause) (try_statement) (except_clause) (finally_clause)
 (with_statement) (for_statement) (while_statement) (match_statement) (case_clause)] @condition
([(import_statement) (import_from_statement)] @import (#not-match? @import "[*]"))
(import_statement name: (_) @imported)
(import_from_statement name: (_) @imported)

[(module (_) @statement) (block (_) @statement) (decorated_definition (_) @statement)]
[(elif_clause) (else_clause) (except_clause) (finally_clause)] @statement
(string) @string
[(integer) (float)] @caseless
(line_continuation) @optional
(import_from_statement ["(" ")"] @optional)
[(argument_list) (parameters) (list) (set) (dictionary) (import_from_statement)] @list
; With one item, a last comma is what makes a tuple.
[(subscript value: (_) . subscript: (_) . subscript: (_)) (type_parameter . (type) . (type))] @list
([(tuple) (expression_list) (pattern_list) (with_clause)] @tuple (#not-match? @tuple ":=|yield"))
; Python 2 alone has this without its brackets.
(raise_statement (expression_list) @verbatim)
((tuple_pattern . (_) . (_)) @tuple (#not-match? @tuple "#"))
; Only round a whole value, where no rule of precedence can matter.
([
  (assignment right: (parenthesized_expression) @grouping)
  (augmented_assignment right: (parenthesized_expression) @grouping)
  (return_statement (parenthesized_expression) @grouping)
  (assert_statement (parenthesized_expression) @grouping)
  (if_statement condition: (parenthesized_expression) @grouping)
  (elif_clause condition: (parenthesized_expression) @grouping)
  (while_statement condition: (parenthesized_expression) @grouping)
  (for_statement right: (parenthesized_expression) @grouping)
  (with_item (parenthesized_expression) @grouping)
  (keyword_argument value: (parenthesized_expression) @grouping)
  (default_parameter value: (parenthesized_expression) @grouping)
  (typed_default_parameter value: (parenthesized_expression) @grouping)
  (pair value: (parenthesized_expression) @grouping)
  (type (parenthesized_expression) @grouping)
  (argument_list (parenthesized_expression) @grouping)
  (list (parenthesized_expression) @grouping)
  (tuple (parenthesized_expression) @grouping)
  (list_comprehension body: (parenthesized_expression) @grouping)
  (generator_expression body: (parenthesized_expression) @grouping)
] (#not-match? @grouping ":=|yield|^[(]\\s*[*]"))
; In brackets, the grammar gives an annotation another tree.
(type) @flat

((assignment left: (identifier) @_all right: (_) @export_list) (#eq? @_all "__all__"))
((augmented_assignment left: (identifier) @_all right: (_) @export_list) (#eq? @_all "__all__"))
((aliased_import name: (_) @_own alias: (_) @export) (#eq? @_own @export))
(import_from_statement module_name: (relative_import) name: (dotted_name) @package_export)

((decorator) @fixture (#match? @fixture "^@(\\w+[.])*(yield_)?fixture\\b"))
((decorator) @skip (#match? @skip "^@(\\w+[.])*(skip\\b|xfail[(][^]*\\brun *= *False)"))
((decorator) @skip_if (#match? @skip_if "^@(\\w+[.])*(skip\\w|xfail[(](?!\\s*\\w+ *=[^=])[^]*\\brun *= *False)|marks *=.*\\bskip"))
((assignment left: (identifier) @_mark right: (_) @skip) (#eq? @_mark "pytestmark") (#match? @skip "mark[.]skip\\b"))
((assignment left: (identifier) @_mark right: (_) @skip_if) (#eq? @_mark "pytestmark") (#match? @skip_if "mark[.]skipif\\b"))
((assignment left: (identifier) @_mark right: (false) @skip) (#eq? @_mark "__test__"))
((call function: (attribute) @skip) (#any-of? @skip "pytest.skip" "self.skipTest"))
((call function: (attribute) @skip_if) (#eq? @skip_if "pytest.importorskip"))
((raise_statement) @skip (#match? @skip "^raise (\\w+[.])*SkipTest\\b"))
