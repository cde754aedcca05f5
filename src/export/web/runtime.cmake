embed_runtime(web WASM wasm PRODUCTS template.html ARRAYS page_template)
