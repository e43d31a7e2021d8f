(function_declaration name: (_) @name) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name) @method
[(type_spec name: (_) @name) (type_alias name: (_) @name)] @type
([(const_spec (identifier) @name) (var_spec (identifier) @name)] @constant
  (#not-eq? @name "_"))
[(field_declaration name: (_) @name) (method_elem name: (_) @name)] @field
(func_literal) @local
; Nothing can import a program, so its list is empty.
((package_clause (package_identifier) @export_list) (#eq? @export_list "main"))

; A lone one takes in its keyword, so that the comment above it is its own.
(type_declaration . (_) @wrapped .)
(const_declaration . (_) @wrapped .)
(var_declaration . (var_spec) @wrapped .)
(comment) @comment

((import_spec) @import (#not-match? @import "^_|\"C\""))
; Cgo compiles the comment above this import.
((import_spec) @comments_are_code (#eq? @comments_are_code "\"C\""))

[(source_file (_) @statement) (statement_list (_) @statement) (interface_type (_) @statement)]
[(import_spec) (const_spec) (var_spec) (type_spec) (type_alias) (field_declaration)] @statement
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @verbatim
[(argument_list) (parameter_list) (literal_value)] @list
(statement_list ";" @optional)

((call_expression
  function: (selector_expression) @_run
  arguments: (_ . [(interpreted_string_literal) (raw_string_literal)] @name . (func_literal body: (_) @body))) @test @subtest
  (#match? @_run "^(t|tt|s|suite)[.]Run$"))
; The rows of a table of subtests.
((composite_literal
  type: (slice_type element: (struct_type))
  body: (_ (_ (literal_value . (keyed_element key: (_) @_key value: (_ (interpreted_string_literal) @name))) @test @subtest)))
  (#any-of? @_key "name" "desc" "description" "title"))
((call_expression function: (selector_expression) @skip) (#match? @skip "^(t|f|tb|\\w+[.]T[(][)])[.]Skip(f|Now)?$"))
((call_expression function: (_) @skip_if arguments: (_ . (identifier) @_t)) (#eq? @_t "t") (#match? @skip_if "^(\\w+[.])?[sS]kip[A-Z]"))
((source_file (comment) @skip) (#match? @skip "^//(go:| [+])build ignore\\s*$"))
((source_file (comment) @skip_if) (#match? @skip_if "^//(go:| [+])build (?!ignore\\s*$)"))
