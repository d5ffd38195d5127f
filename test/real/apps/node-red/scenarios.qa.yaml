fixtures:
  flow:
    setup:
      - api: POST /flow
        body:
          label: "qa-{{uid}}"
          nodes:
            - {
                id: "in-{{uid}}",
                type: http in,
                name: Ask,
                url: "/qa-{{uid}}",
                method: get,
                x: 110,
                y: 60,
                wires: [[]],
              }
            - { id: "out-{{uid}}", type: http response, name: Answer, statusCode: "202", x: 400, y: 60, wires: [] }
            - id: "tick-{{uid}}"
              type: inject
              name: Tick
              props: [{ p: payload }]
              payload: before
              payloadType: str
              repeat: ""
              crontab: ""
              x: 130
              y: 140
              wires: [["log-{{uid}}"]]
            - { id: "log-{{uid}}", type: debug, name: Log, active: true, tosidebar: true, x: 400, y: 140, wires: [] }
        save: { flow: $.id }
    teardown:
      - api: DELETE /flow/{{flow}}
targets:
  canvas: css "#red-ui-workspace-chart"
  nodes: css ".red-ui-flow-node-group"
# A deploy replaces all flows, and interrupts every other open editor.
defaults: { use: flow, serial: true, timeout: 60s }
scenarios:
  - id: drag-from-palette
    covers: AC1
    effect: A node from the palette is part of the deployed flow
    steps:
      - open: /#flow/{{flow}}
      - see: canvas >> text "Tick"
      - { drag: 'css "#red-ui-palette" >> text "comment"', to: canvas }
      - see: canvas >> text "comment"
      - { click: link "Deploy", sends: POST /flows 200 }
      - { api: "GET /flow/{{flow}}", json: { "$.nodes[*].type": { contains: comment } } }

  - id: draw-a-wire
    covers: AC2
    effect: A wire that is drawn by hand carries requests
    steps:
      - open: /#flow/{{flow}}
      - drag: nodes has "Ask" >> css ".red-ui-flow-port-output"
        to: nodes has "Answer" >> css ".red-ui-flow-port-input"
      - { click: link "Deploy", sends: POST /flows 200 }
      - { api: "GET /flow/{{flow}}", json: { "$.nodes[?@.name == 'Ask'].wires[0][0]": { contains: "out-{{uid}}" } } }
      - { api: "GET /qa-{{uid}}", status: 202, within: 60s }

  - id: edit-and-inject
    covers: AC3
    effect: The debug sidebar shows the payload that was entered
    steps:
      - open: /#flow/{{flow}}
      - dblclick: canvas >> text "Tick"
      - { fill: 'css "#node-input-property-container" >> textbox nth 2', with: "after-{{uid}}" }
      - click: button "Done"
      - { click: link "Deploy", sends: POST /flows 200 }
      - click: link icon "fa-bug"
      - { click: nodes has "Tick" >> css ".red-ui-flow-node-button", sends: POST /inject/* 200 }
      - { see: css ".red-ui-debug-msg", text: [Log, "after-{{uid}}"] }

  - id: delete-and-undo
    covers: AC4
    effect: A node that was deleted by mistake comes back
    steps:
      - open: /#flow/{{flow}}
      - click: canvas >> text "Log"
      - press: Delete
      - { absent: canvas >> text "Log", anchor: canvas >> text "Tick" }
      - press: Control+z
      - { see: nodes, list: [Ask, Answer, Tick, Log] }

  - id: stale-revision
    covers: AC5
    effect: A deploy from an old copy overwrites nothing
    unchanged: GET /flows
    steps:
      - api: POST /flows
        headers: { Node-RED-API-Version: v2 }
        body: { rev: old, flows: [] }
        status: 409
        json: { $.code: version_mismatch }

  - id: blank-label
    covers: AC6
    effect: A flow cannot lose its label
    unchanged: GET /flow/{{flow}}
    steps:
      - { api: "PUT /flow/{{flow}}", body: { id: "{{flow}}", label: "", nodes: [] }, status: 400 }
