"use strict";

const reference = document.getElementById("api-reference");
// Only the routes in view are drawn, so the browser's own search can't find the others.
SwaggerUIBundle({ domNode: reference, url: reference.dataset.schema, validatorUrl: null, filter: true });
