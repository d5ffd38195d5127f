vars:
  read: /recipes/default/tiddlers
  remove: /bags/default/tiddlers
actors:
  script:
    headers: { X-Requested-With: TiddlyWiki }
fixtures:
  note:
    setup:
      - { api: "PUT {{read}}/qa-{{uid}}", as: script, body: { text: '<<list-tagged-draggable tag:"qa-{{uid}}">>' } }
    teardown:
      - { api: "DELETE {{remove}}/qa-{{uid}}", as: script }
  tagged:
    setup:
      - { api: "PUT {{read}}/a-{{uid}}", as: script, body: { tags: "qa-{{uid}}" } }
      - { api: "PUT {{read}}/b-{{uid}}", as: script, body: { tags: "qa-{{uid}}" } }
    teardown:
      - { api: "DELETE {{remove}}/a-{{uid}}", as: script }
      - { api: "DELETE {{remove}}/b-{{uid}}", as: script }
targets:
  note: article has "qa-{{uid}}"
defaults: { timeout: 60s }
scenarios:
  - id: write-a-note
    covers: AC1
    effect: A new note is rendered and saved
    steps:
      - open: /
      - click: button "new tiddler"
      - { fill: region "Editor" >> textbox nth 1, with: "qa-{{uid}}" }
      - { fill: textbox "tag name", with: Minutes }
      - { press: Enter, in: textbox "tag name" }
      - { fill: frame "iframe.tc-edit-texteditor" >> textbox, with: "We ''agreed'' on tea." }
      - click: button "Confirm changes to this tiddler"
      - { see: note >> text "agreed", style: { font-weight: "700" } }
      - { api: "GET {{read}}/qa-{{uid}}", within: 60s, json: { $.text: "We ''agreed'' on tea.", $.tags: Minutes } }
    cleanup:
      - { api: "DELETE {{remove}}/qa-{{uid}}", as: script }

  - id: delete-asks-first
    covers: AC2
    effect: A note is deleted only after a yes
    use: note
    steps:
      - open: /#qa-{{uid}}
      - click: note >> button "more"
      - { click: button "Delete this tiddler", dialog: dismiss }
      - api: GET {{read}}/qa-{{uid}}
      - click: note >> button "more"
      - { click: button "Delete this tiddler", dialog: accept }
      - { api: "GET {{read}}/qa-{{uid}}", status: 404, within: 60s }

  - id: reorder-by-dragging
    covers: AC3
    effect: A dragged note keeps its new place
    use: [note, tagged]
    steps:
      - open: /#qa-{{uid}}
      - { see: note >> css ".tc-tiddler-body" >> link, list: ["a-{{uid}}", "b-{{uid}}"] }
      - { drag: 'note >> link "b-{{uid}}"', to: 'note >> link "a-{{uid}}"' }
      - { see: note >> css ".tc-tiddler-body" >> link, list: ["b-{{uid}}", "a-{{uid}}"] }
      - { api: "GET {{read}}/qa-{{uid}}", within: 60s, json: { $.fields.list: "b-{{uid}} a-{{uid}}" } }

  - id: import-a-file
    covers: AC4
    effect: A note from a file reaches the server
    given:
      - { api: "GET {{read}}/Recipe", status: 404 }
    steps:
      - open: /
      - click: tab "Tools"
      - { upload: 'css "input[type=file]"', with: recipe.json }
      - click: button "Import" nth 1
      - { api: "GET {{read}}/Recipe", within: 60s, json: { $.text: Steep for three minutes. } }
    cleanup:
      - { api: "DELETE {{remove}}/Recipe", as: script }

  - id: export-a-note
    covers: AC4
    effect: A note is downloaded as JSON
    use: note
    unchanged: GET {{read}}/qa-{{uid}}
    steps:
      - open: /#qa-{{uid}}
      - click: note >> button "more"
      - click: button "export tiddler"
      - { click: button "JSON file", download: { name: "qa-{{uid}}.json", text: list-tagged-draggable } }

  - id: write-needs-the-header
    covers: AC5
    effect: A form on another site cannot change a note
    use: note
    unchanged: GET {{read}}/qa-{{uid}}
    steps:
      - { api: "PUT {{read}}/qa-{{uid}}", body: { text: Changed }, status: 403 }

  - id: delete-the-unknown
    covers: AC6
    effect: A script learns that it named the wrong note
    steps:
      - { api: "DELETE {{remove}}/qa-{{uid}}", as: script, status: 404 }
