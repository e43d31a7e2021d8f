; Only a call has a method. Each pattern that spelt out `call` would take 15 ms to compile.
; Tree-sitter ignores `!receiver` on a wildcard unless the next step is one too.
[(method name: (_) @name) (singleton_method name: (_) @name)] @function
[(class name: (_) @name) (module name: (_) @name)] @class
[(module) (class !superclass)] @reopenable
(assignment left: (constant) @name) @constant
((_ method: (identifier) @_call arguments: (_ . (_) @name) block: (_)) @suite
  (#match? @_call "^([xf]?(describe|context|feature)|shared_(examples(_for)?|context))$"))
((_ !receiver method: (_) @_call arguments: (_ . (string) @name) block: (_)) @test (#eq? @_call "skip"))
((_ method: (identifier) @_call arguments: (_ . (string) @name)) @test
  (#match? @_call "^([xf]?(it|specify|scenario|example)|test)$"))
[(if) (unless) (elsif) (else) (case) (when) (if_modifier) (unless_modifier) (singleton_class)] @condition
((_ method: (_) @_call block: (_)) @condition
  (#not-match? @_call "^[xf]?(describe|context|feature|it|specify|scenario|example|test|skip|shared_(examples(_for)?|context))$"))

(comment) @comment
[(string) (heredoc_body) (regex) (subshell) (string_array) (symbol_array) (delimited_symbol)] @verbatim
; The two quotes are alike only round text with no escape and nothing to interpolate.
((string) @string (#not-match? @string "[\\\\#]"))
[(array) (hash) (argument_list)] @list

; Only where the text has /\b(?:private|protected|public\b|module_function)/
((body_statement (identifier) @heading) (#any-of? @heading "public" "private" "protected" "module_function"))

; Only where the text has /\bpr(?:ivate|otected)\w*(?:\(| +(?:def |:|\\))/
((_ method: (identifier) @_call arguments: (_ [(method) (singleton_method)] @private)) (#match? @_call "^pr(ivate|otected)"))
((_ method: (identifier) @_call arguments: (_ (simple_symbol) @private_name)) (#match? @_call "^pr(ivate|otected)"))

; Only where the text has /\bskip *(?:[\r\n#;}]|$|(?:if|unless|end|els\w+|when|rescue|ensure)\b)/
([(body_statement (identifier) @skip) (block_body (identifier) @skip) (then (identifier) @skip)
  (if_modifier body: (identifier) @skip) (unless_modifier body: (identifier) @skip)] (#eq? @skip "skip"))

; Only where the text has /\b(?:skip|focus|[xf](?:it|specify|scenario|example|describe|context|feature))\b|^(?=[^]*\b(?:if|unless): )[^]*\b(?:describe|context|feature|it|specify|scenario)[ (]+["'{:A-Z]/
((_ !receiver method: (_) @skip) (#match? @skip "^(skip|x(it|specify|scenario|example|describe|context|feature))$"))
((_ !receiver method: (_) @focus block: (_)) (#match? @focus "^f(it|describe|context)$"))
; To ask for a block too would hold a match open for each argument, and take cubic time.
((_ method: (identifier) @_call arguments: (_ (_) @skip))
  (#match? @_call "^(describe|context|feature|it|specify|scenario)$") (#match? @skip "^(:skip$|skip: (true$|[\"']))"))
((_ method: (identifier) @_call arguments: (_ (_) @skip_if))
  (#match? @_call "^(describe|context|feature|it|specify|scenario)$") (#match? @skip_if "^(skip|if|unless): (?!(true|false|nil)$|[\"'])"))
((_ method: (identifier) @_call arguments: (_ (_) @focus))
  (#match? @_call "^(describe|context|feature|it|specify|scenario)$") (#match? @focus "^(:focus$|focus: true)"))
