contract: 1
environments:
  local:
    url: http://127.0.0.1:3000
    start: node server.mjs --log shop.log
    build: GET /api/version
