actors:
  buyer:
    basic: [buyer, "{{secret.SHOP_PASSWORD}}"]
    login:
      - open: /login
      - { fill: textbox "Email", with: buyer@example.com }
      - { fill: label "Password", with: "{{secret.SHOP_PASSWORD}}" }
      - { click: button "Sign in", sends: POST /login 303 }
    whoami: { api: GET /api/me, json: { $.name: buyer } }
  admin:
    basic: [admin, "{{secret.SHOP_PASSWORD}}"]
fixtures:
  cart:
    setup:
      - api: POST /api/carts
        body: { name: "qa-{{uid}}", items: [{ sku: kettle, quantity: 2 }] }
        status: 201
        save: { cart: $.id, before: $.total }
    teardown:
      - api: DELETE /api/carts/{{cart}}
defaults: { as: buyer, timeout: 30s }
scenarios:
  - id: coupon-applies
    covers: FR-1
    effect: A coupon that is entered on the cart page lowers the total
    use: cart
    steps:
      - open: /carts/{{cart}}
      - { fill: textbox "Coupon", with: TEN }
      - { click: button "Apply", sends: POST /api/carts/*/coupon 200 }
      - { see: region "Summary", text: [Coupon TEN, "Total: €{{before - 10}}"] }
      - { api: "GET /api/carts/{{cart}}", json: { $.total: "{{before - 10}}" } }

  - id: coupon-once
    covers: FR-2
    effect: A coupon lowers the total once, however often it is sent
    priority: Critical
    use: cart
    given:
      - { api: "POST /api/carts/{{cart}}/coupon", body: { code: TEN } }
    steps:
      - open: /carts/{{cart}}
      - { fill: textbox "Coupon", with: TEN }
      - { click: button "Apply", sends: POST /api/carts/*/coupon }
      - { see: region "Summary", text: "Total: €{{before - 10}}", within: 5s }
      - { api: "GET /api/carts/{{cart}}", json: { $.total: "{{before - 10}}", $.coupons: [TEN] } }
      - { see: alert, text: already applied, within: 5s }

  - id: coupon-unknown
    covers: FR-3
    effect: An unknown code is refused, and the total stays
    use: cart
    unchanged: GET /api/carts/{{cart}}
    steps:
      - open: /carts/{{cart}}
      - { fill: textbox "Coupon", with: NOPE }
      - { click: button "Apply", sends: POST /api/carts/*/coupon 422 }
      - { see: alert, text: Unknown coupon }
      - { see: region "Summary", text: "Total: €{{before}}" }

  - id: admin-creates-coupon
    covers: FR-4
    effect: An admin can create a coupon
    as: admin
    steps:
      - { api: POST /api/coupons, body: { code: "qa-{{uid}}", amount: 3 }, status: 201 }
      - { api: GET /api/coupons, json: { "$[*].code": { contains: "qa-{{uid}}" } } }
    cleanup:
      - api: DELETE /api/coupons/qa-{{uid}}

  - id: buyer-cannot-create-coupon
    covers: FR-4
    effect: A buyer cannot create a coupon
    steps:
      - { api: POST /api/coupons, body: { code: "qa-{{uid}}", amount: 3 }, status: 403 }
      - { api: GET /api/coupons, as: admin, json: { "$[*].code": { not: { contains: "qa-{{uid}}" } } } }
