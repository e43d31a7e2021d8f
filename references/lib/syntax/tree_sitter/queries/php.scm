[(function_definition name: (_) @name) (method_declaration name: (_) @name)] @function
[(class_declaration name: (_) @name) (trait_declaration name: (_) @name) (enum_declaration name: (_) @name)] @class
(interface_declaration name: (_) @name) @type
(const_declaration (const_element . (name) @name)) @constant
[(property_declaration (property_element name: (_) @name)) (enum_case name: (_) @name)] @field
[(if_statement) (else_if_clause) (else_clause) (namespace_definition)] @condition
[(anonymous_class) (anonymous_function)] @local

((visibility_modifier) @private.parent (#any-of? @private.parent "private" "protected"))
((comment) @hides (#match? @hides "[*] *@internal\\b"))

(namespace_use_declaration) @import
(namespace_use_group (_) @imported)

(program . (php_tag) @opening)
(program (text_interpolation) @closing .)
(comment) @comment
[(string) (encapsed_string) (heredoc) (nowdoc) (shell_command_expression) (text_interpolation)] @verbatim
; The two quotes are alike only round text with no escape and nothing to interpolate.
([(string) (encapsed_string)] @string (#not-match? @string "[\\\\$]"))
[(arguments) (formal_parameters) (match_block)] @list
; Elsewhere in an array, a comma may skip a place.
(array_creation_expression "," @optional . "]")

((function_call_expression function: (name) @_call
  arguments: (_ . (argument [(string) (encapsed_string)] @name) . (argument (_ body: (_) @body))?)) @test
  (#any-of? @_call "it" "test"))
((function_call_expression function: (name) @_call
  arguments: (_ . (argument [(string) (encapsed_string)] @name) . (argument (_ body: (_) @body)))) @suite
  (#eq? @_call "describe"))
(attribute_list) @attribute
([(attribute) (comment)] @is_test (#match? @is_test "^(\\S*\\\\)?Test$|@test\\b"))
([(attribute) (comment)] @skip_if (#match? @skip_if "^Requires(Php|Operating|Function|Method|Setting|Environment)|@requires\\b"))
([(member_call_expression name: (name) @skip) (scoped_call_expression name: (name) @skip)]
  (#any-of? @skip "markTestSkipped" "markTestIncomplete"))
; Pest's chains. A first argument that is no string is a condition.
((member_call_expression name: (name) @_call) @skip
  (#any-of? @_call "skip" "todo") (#match? @skip "^(it|test|describe|beforeEach)[(]"))
((member_call_expression name: (name) @_call arguments: (_) @_given) @skip_if
  (#eq? @_call "skip") (#match? @_given "^[(]\\s*(?![\\s\"')]|true\\b)") (#match? @skip_if "^(it|test|describe|beforeEach)[(]"))
((member_call_expression name: (name) @_call) @skip_if
  (#match? @_call "^(skip[A-Z]|onlyOn)") (#match? @skip_if "^(it|test|describe|beforeEach)[(]"))
((member_call_expression name: (name) @_call) @focus (#eq? @_call "only") (#match? @focus "^(it|test|describe)[(]"))
