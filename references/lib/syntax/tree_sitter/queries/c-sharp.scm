[
  (class_declaration name: (_) @name)
  (struct_declaration name: (_) @name)
  (record_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
] @class
[(interface_declaration name: (_) @name) (delegate_declaration name: (_) @name)] @type
[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name)] @method
[
  (field_declaration (variable_declaration (variable_declarator name: (_) @name)))
  (property_declaration name: (_) @name)
  (enum_member_declaration name: (_) @name)
] @field
[(preproc_if) (preproc_elif) (preproc_else)] @condition

((modifier) @public.parent (#eq? @public.parent "public"))
((modifier) @reopenable.parent (#eq? @reopenable.parent "partial"))
(interface_declaration body: (_ (_) @public))
(enum_member_declaration) @public

(using_directive) @import

(comment) @comment
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)
 (character_literal)] @verbatim
[(initializer_expression) (enum_member_declaration_list) (switch_expression)
 (anonymous_object_creation_expression)] @list

(attribute_list) @attribute
((attribute) @is_test (#match? @is_test "^(\\w*(Fact|Theory)|Test(Case|CaseSource)?|(Data)?TestMethod)\\b"))
((attribute) @skip (#match? @skip "^(Ignore\\b|Explicit\\b|\\w*(Fact|Theory)[(][^]*\\b(Skip *=|Explicit *= *true))"))
((attribute) @skip_if (#match? @skip_if "^\\w*(Fact|Theory|Data|TestCase)[(][^]*\\bSkip(When|Unless) *=|^(InlineData|TestCase)[(].*\\b(Skip|Ignore) *="))
((invocation_expression function: (_) @skip) (#any-of? @skip "Assert.Ignore" "Assert.Inconclusive" "Assert.Skip"))
((invocation_expression function: (_) @skip_if) (#any-of? @skip_if "Assert.SkipWhen" "Assert.SkipUnless" "Assume.That" "Skip.If" "Skip.IfNot"))
