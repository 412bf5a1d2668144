const domNode = document.getElementById("docs");

// With no validatorUrl, the page asks nothing of another host.
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  validatorUrl: null,
  syntaxHighlight: false,
  defaultModelsExpandDepth: 0,
});
