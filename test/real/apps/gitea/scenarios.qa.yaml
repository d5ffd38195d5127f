vars:
  repo: /api/v1/repos/owner/project
actors:
  writer:
    basic: [writer, "{{secret.GITEA_PASSWORD}}"]
    login:
      - open: /user/login
      - { fill: textbox ~"Username", with: writer }
      - { fill: label ~"Password", with: "{{secret.GITEA_PASSWORD}}" }
      - { click: button "Sign In", sends: POST /user/login 303 }
    whoami: { api: GET /api/v1/user, json: { $.login: writer } }
  reader:
    basic: [reader, "{{secret.GITEA_PASSWORD}}"]
    login:
      - open: /user/login
      - { fill: textbox ~"Username", with: reader }
      - { fill: label ~"Password", with: "{{secret.GITEA_PASSWORD}}" }
      - { click: button "Sign In", sends: POST /user/login 303 }
    whoami: { api: GET /api/v1/user, json: { $.login: reader } }
fixtures:
  milestone:
    setup:
      - { api: "POST {{repo}}/milestones", as: writer, body: { title: "qa-{{uid}}" }, save: { milestone: $.id } }
    teardown:
      - { api: "DELETE {{repo}}/milestones/{{milestone}}", as: writer, status: [204, 404] }
  issue:
    setup:
      - {
          api: "POST {{repo}}/issues",
          body: { title: "qa-{{uid}}", milestone: "{{milestone}}" },
          save: { issue: $.number },
        }
targets:
  card: listitem has "qa-{{uid}}"
defaults: { as: writer, timeout: 60s }
scenarios:
  - id: create
    covers: AC1
    effect: A writer creates a milestone, and the list shows it
    steps:
      - open: /owner/project/milestones/new
      - { fill: textbox "Title", with: "qa-{{uid}}" }
      - { fill: textbox ~"Due Date", with: 2031-03-14 }
      - { click: button "Create Milestone", sends: POST /owner/project/milestones/new 303 }
      - { see: card, text: "Mar 14, 2031" }
      - { api: "GET {{repo}}/milestones/qa-{{uid}}", json: { $.due_on: { contains: 2031-03-14 } } }
    cleanup:
      - { api: "DELETE {{repo}}/milestones/qa-{{uid}}", status: [204, 404] }

  - id: progress
    covers: AC2
    effect: Closing an issue completes its milestone
    use: [milestone, issue]
    steps:
      - open: /owner/project/milestones?q=qa-{{uid}}
      - { see: card, text: [0%, 1 Open] }
      - { api: "PATCH {{repo}}/issues/{{issue}}", body: { state: closed } }
      - reload: true
      - { see: card, text: [100%, 1 Closed] }
      - { api: "GET {{repo}}/milestones/{{milestone}}", json: { $.open_issues: 0, $.closed_issues: 1 } }

  - id: reader-api
    covers: AC3
    effect: The API refuses a reader's changes to milestones
    as: reader
    use: milestone
    unchanged: GET {{repo}}/milestones/{{milestone}}
    steps:
      - { api: "POST {{repo}}/milestones", body: { title: "qa-{{uid}}-new" }, status: 403 }
      - { api: "PATCH {{repo}}/milestones/{{milestone}}", body: { title: "qa-{{uid}}-new" }, status: 403 }
      - { api: "GET {{repo}}/milestones?name=qa-{{uid}}", json: { "$[*].title": ["qa-{{uid}}"] } }

  - id: reader-pages
    covers: AC3
    effect: The pages offer a reader no way to change milestones
    as: reader
    use: milestone
    steps:
      - open: /owner/project/milestones?q=qa-{{uid}}
      - { absent: link "New Milestone", anchor: card, control: writer }
      - { absent: card >> link "Edit", anchor: card, control: writer }
      - { open: /owner/project/milestones/new, status: 404 }

  - id: blank-title
    covers: AC4
    effect: A milestone with a blank title is refused
    matrix: { title: ["", "   "] }
    steps:
      - api: POST {{repo}}/milestones
        body: { title: "{{title}}", description: "qa-{{uid}}" }
        status: 422
        json: { $.message: { matches: "\\w" } }
        save: { made: $.id }
      - { api: "GET {{repo}}/milestones?limit=50", json: { "$[?@.description == 'qa-{{uid}}']": { absent: true } } }
    cleanup:
      - api: DELETE {{repo}}/milestones/{{made}}

  - id: delete-keeps-issues
    covers: AC5
    effect: The issues of a deleted milestone stay
    use: [milestone, issue]
    steps:
      - open: /owner/project/milestones?q=qa-{{uid}}
      - click: card >> link "Delete"
      - { click: button "Yes", sends: POST /owner/project/milestones/delete 200 }
      - { api: "GET {{repo}}/issues/{{issue}}", json: { $.title: "qa-{{uid}}", $.milestone: null } }

  - id: due-date
    covers: AC6
    effect: The due date reads the same in every time zone
    matrix: { timezone: [Pacific/Kiritimati, Pacific/Pago_Pago] }
    use: milestone
    steps:
      - open: /owner/project/milestones/{{milestone}}/edit
      - { fill: textbox ~"Due Date", with: 2031-03-14 }
      - { click: button "Update Milestone", sends: POST /owner/project/milestones/*/edit 303 }
      - open: /owner/project/milestones?q=qa-{{uid}}
      - { see: card, text: "Mar 14, 2031" }
