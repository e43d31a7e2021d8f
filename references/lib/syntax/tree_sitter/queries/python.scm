(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(class_definition body: (block (expression_statement (assignment left: (_) @name)) @field))
((expression_statement (assignment left: (identifier) @name)) @constant
  (#match? @name "^[A-Z][A-Z\\d_]*$"))
(expression_statement (assignment left: (_) @name)) @variable
(decorated_definition definition: (_) @wrapped)
(comment) @comment
