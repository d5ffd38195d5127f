actors:
  buyer:
    basic: [buyer, "{{secret.SHOP_PASSWORD}}"]
    login:
      - open: /login
      - { fill: textbox "Email", with: buyer@example.com }
      - { fill: label "Password", with: "{{secret.SHOP_PASSWORD}}" }
      - { click: button "Sign in", sends: POST /login 303 }
    whoami: { api: GET /api/me, json: { $.name: buyer } }
  other:
    basic: [other, "{{secret.SHOP_PASSWORD}}"]
fixtures:
  cart:
    setup:
      - { api: POST /api/carts, body: { name: "qa-{{uid}}" }, status: 201, save: { cart: $.id } }
    teardown:
      - api: DELETE /api/carts/{{cart}}
defaults: { as: buyer, use: cart, timeout: 30s }
scenarios:
  - id: order-placed
    covers: AC1
    effect: A placed order is listed with the total of its cart
    given:
      - { api: "POST /api/carts/{{cart}}/items", body: { sku: teapot }, save: { total: $.total } }
    steps:
      - open: /carts/{{cart}}
      - { click: button "Place order", sends: POST /api/carts/*/checkout 201 }
      - { see: 'row has "qa-{{uid}}"', text: "€{{total}}" }

  - id: empty-cart-refused
    covers: AC2
    effect: An empty cart is refused, and makes no order
    steps:
      - { api: "POST /api/carts/{{cart}}/checkout", status: 422, json: { $.error: The cart is empty } }
      - { api: GET /api/orders, json: { "$[?@.cart == 'qa-{{uid}}']": { absent: true } } }

  - id: order-is-private
    covers: AC3
    effect: A buyer cannot read the order of another buyer
    given:
      - { api: "POST /api/carts/{{cart}}/items", body: { sku: cup } }
      - { api: "POST /api/carts/{{cart}}/checkout", save: { order: $.id } }
    steps:
      - { api: "GET /api/orders/{{order}}", json: { $.cart: "qa-{{uid}}" } }
      - { api: "GET /api/orders/{{order}}", as: other, status: 404, json: { $.error: Not found } }
