import { caught, twins, works } from './define.ts';

// Controls that are hard to find, to reach or to use.

const OUT = '<p id="out" role="status"></p>';
const says = (text) => `onclick="out.textContent = '${text}'"`;
const said = (text) => `see: status, text: ${text}`;
const BUY = `<button ${says('Bought')}>Buy</button>`;
const buy = ['click: button "Buy", SOON', said('Bought')];

const reaching = [
  ...works(
    'below-the-fold',
    `<header style="position: fixed; inset: 0 0 50%; background: white">Top</header>${OUT}<div style="height: 5000px"></div>${BUY}`,
    buy,
  ),
  ...twins(
    'under-an-overlay',
    (ok) => `${BUY}${OUT}<div id="veil" style="position: fixed; inset: 0; ${ok ? 'pointer-events: none' : ''}"></div>`,
    buy,
    ['blocked', 'is covered by div#veil'],
  ),
  ...twins('button-gone', (ok) => (ok ? BUY : BUY.replace('Buy', 'Buy now')) + OUT, buy, [
    'blocked',
    'is not on the page',
  ]),
  ...caught('button-has-a-twin', BUY + BUY + OUT, buy, ['blocked', 'matches 2 elements']),
  ...works('twin-is-hidden', `<div hidden>${BUY}</div>${BUY}${OUT}`, buy),
  ...caught('button-disabled', BUY.replace('<button', '<button disabled') + OUT, buy, ['blocked', 'is disabled']),
  ...caught('button-aria-disabled', BUY.replace('<button', '<button aria-disabled="true"') + OUT, buy, [
    'blocked',
    'is disabled',
  ]),
  ...works(
    'button-comes-late-and-slides',
    `<style>@keyframes slide { from { margin-left: 600px } } button { animation: slide 400ms }</style>${OUT}
    <template id="late">${BUY}</template><script>setTimeout(() => document.body.append(late.content), 300)</script>`,
    buy,
  ),
  ...works(
    'shown-on-hover',
    `<style>li button { visibility: hidden } li:hover button { visibility: visible }</style>${OUT}
    <ul><li>Ann <button ${says('Ann')}>Edit</button></li><li>Bob <button ${says('Bob')}>Edit</button></li></ul>`,
    [
      'click: listitem has "Bob" >> button "Edit"',
      said('Bob'),
      'hover: listitem has "Ann"',
      'see: listitem has "Ann" >> button "Edit"',
      'see: button "Edit", count: 1',
    ],
  ),
  ...works(
    'every-target-form',
    `<label>Town <input placeholder="Where?" data-testid="town" value="Oslo"></label>${OUT}
    <table><tr><td>Ann</td><td><button ${says('Ann')}><svg width="9" height="9" class="icon-trash"></svg></button></td></tr>
    <tr><td>Bob</td><td><button ${says('Bob')}><svg width="9" height="9"><title>Pencil</title></svg></button></td></tr></table>`,
    [
      ...[
        'label "Town"',
        'label ~"Tow"',
        'placeholder "Where?"',
        'testid "town"',
        'css "label input"',
        'textbox ~"own"',
      ].map((target) => `see: ${target}, value: Oslo`),
      'see: row nth -1, text: Bob',
      'see: row nth 1, text: Ann',
      'click: button icon "trash"',
      said('Ann'),
      'click: row has "Bob" >> button',
      said('Bob'),
    ],
  ),
  ...works(
    'quote-in-a-variable',
    `<button ${says('Bought')}>5" nail</button><input aria-label="Name">${OUT}`,
    [
      `click: 'button "{{name}}"'`,
      'fill: textbox "Name", with: "{{name}}"',
      `see: textbox "Name", value: '5" nail'`,
      said('Bought'),
    ],
    { keys: { vars: { name: '5" nail' } } },
  ),
];

const fill = ['fill: textbox "Code", with: new, SOON', 'see: textbox "Code", value: new'];

const fields = [
  ...works(
    'fields-named-like-properties',
    `<form aria-label="Filter">${['labels', 'id', 'name', 'value', 'type', 'action', 'method', 'target', 'title', 'children', 'style', 'form'].map((name) => `<input name="${name}" aria-label="${name}">`).join('')}</form>`,
    ['fill: form "Filter" >> label "id", with: "7"', 'see: label "id", value: "7"'],
  ),
  ...twins('read-only-field', (ok) => `<input aria-label="Code" value="old" ${ok ? '' : 'readonly'}>`, fill, [
    'blocked',
    'is read-only',
  ]),
  ...caught('disabled-field', '<input aria-label="Code" value="old" disabled>', fill, ['blocked', 'is disabled']),
  ...caught('field-cuts-its-value', '<input aria-label="Code" maxlength="2">', fill, [
    'blocked',
    'holds "ne" after the fill',
  ]),
  ...works(
    'every-kind-of-field',
    `<input type="date" aria-label="Day"><input type="range" aria-label="Volume"><input type="number" aria-label="Amount">
    <textarea aria-label="Note">old</textarea><div contenteditable role="textbox" aria-label="Story">old</div>
    <select aria-label="Plan"><option>Free<option value="p">Pro</select>
    <select aria-label="Teas" multiple><option>Green<option>Black<option>White</select>`,
    [
      'fill: label "Day", with: 2030-01-31',
      'fill: slider "Volume", with: "70"',
      'fill: label "Amount", with: "007"',
      String.raw`fill: textbox "Note", with: "it's \"a\"\nb\\c"`,
      'fill: textbox "Story", with: Once',
      'select: combobox "Plan", with: Pro',
      'select: listbox "Teas", with: [Green, White]',
      'see: label "Day", value: 2030-01-31',
      'see: slider "Volume", value: "70"',
      'see: label "Amount", value: "007"',
      String.raw`see: textbox "Note", value: "it's \"a\"\nb\\c"`,
      'see: textbox "Story", text: { equals: Once }',
      'see: combobox "Plan", value: p',
      'see: listbox "Teas", value: [Green, White]',
      'fill: textbox "Note", with: ""',
      'see: textbox "Note", value: ""',
    ],
  ),
  ...caught(
    'no-such-option',
    '<select aria-label="Plan"><option>Free</select>',
    ['select: combobox "Plan", with: Pro, SOON', 'see: combobox'],
    ['blocked', 'has no option "Pro"; it has "Free"'],
  ),
  ...works(
    'styled-checkbox',
    `<label><input type="checkbox" style="display: none"> <span>Gift wrap</span></label>
    <div role="switch" aria-checked="true" onclick="this.ariaChecked = false">News</div>`,
    [
      'check: label "Gift wrap"',
      'check: label "Gift wrap"',
      'see: label "Gift wrap", state: checked',
      'uncheck: switch "News"',
      'see: switch "News", state: unchecked',
    ],
  ),
  ...caught(
    'uncheck-a-radio',
    '<input type="radio" aria-label="Post" checked>',
    ['uncheck: radio "Post", SOON', 'see: radio'],
    ['blocked', 'is a radio button'],
  ),
  ...caught(
    'check-a-plain-div',
    '<div>Agree</div>',
    ['check: text "Agree", SOON', 'see: text "Agree"'],
    ['blocked', 'is no checkbox'],
  ),
  ...twins(
    'browser-validation',
    (ok) =>
      `<form onsubmit="out.textContent = 'Sent'; return false"><input aria-label="Name" ${ok ? 'required' : ''}><button>Send</button></form>${OUT}`,
    ['click: button "Send", invalid: textbox "Name", SOON'],
    ['fail', 'no objection'],
  ),
  ...works(
    'keys',
    `<form onsubmit="out.textContent = 'Sent'; return false"><input aria-label="Name" onkeyup="keys.textContent += event.key"></form>
    <p id="keys"></p>${OUT}<script>onkeydown = ({ key, ctrlKey }) => { if (ctrlKey && key === 'k') out.textContent = 'Palette' }</script>`,
    [
      'type: textbox "Name", with: tea',
      'see: css "#keys", text: tea',
      'press: Enter, in: textbox "Name"',
      said('Sent'),
      'press: Control+k',
      said('Palette'),
    ],
  ),
];

const SORTABLE = `<ul id="list"><li>A</li><li>B</li><li>C</li></ul><style>li { height: 40px; user-select: none }</style>
  <script>let held, moves; list.onmousedown = ({ target }) => { held = target; moves = 0 }; onmouseup = () => (held = null);
  list.onmousemove = ({ target }) => held && ++moves > 3 && target !== held && target !== list && target.after(held)</script>`;

const pointer = [
  ...twins(
    'caption-on-a-shape',
    (
      ok,
    ) => `${OUT}<svg><g ${says('Picked')}><rect width="99" height="30" /><text y="20" pointer-events="none">Tick</text></g>
      ${ok ? '' : '<rect id="lid" width="99" height="30" />'}</svg>`,
    ['click: text "Tick", SOON', said('Picked')],
    ['blocked', 'is covered by rect#lid'],
  ),
  ...caught('button-takes-no-pointer', BUY.replace('<button', '<button style="pointer-events: none"') + OUT, buy, [
    'blocked',
    'takes no pointer events',
  ]),
  ...works('drag-with-many-moves', SORTABLE, [
    'drag: listitem has "A", to: listitem has "C"',
    'see: listitem, list: [B, C, A]',
  ]),
  ...works(
    'native-drag',
    `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'Card')">Card</p>${OUT}
    <p style="padding: 40px" ondragover="return false" ondrop="out.textContent = event.dataTransfer.getData('text')">Done</p>`,
    ['drag: text "Card", to: text "Done"', said('Card')],
  ),
  ...works(
    'double-click-and-position',
    `<p ondblclick="out.textContent = 'Twice'">Name</p>${OUT}
    <p style="width: 400px" onclick="out.textContent = Math.round(event.offsetX / 20) * 5 + ' percent'">Bar</p>`,
    ['dblclick: text "Name"', said('Twice'), 'click: text "Bar", at: 75%', said('75 percent')],
  ),
  ...works('scroll-into-view', '<h1>Top</h1><div style="height: 4000px"></div><p>End</p>', [
    'see: heading "Top", state: in-viewport',
    'scroll: text "End"',
    'see: text "End", state: in-viewport',
    'see: heading "Top", state: not in-viewport',
  ]),
];

const facts = [
  ...twins(
    'text-cut-off',
    (ok) => `<h1 style="overflow: hidden; white-space: nowrap; width: ${ok ? 900 : 40}px">A long heading</h1>`,
    ['see: heading, state: not clipped, SOON'],
    ['fail', 'got clipped'],
  ),
  ...twins(
    'attribute-and-style',
    (ok) => `<a href="/help" style="color: ${ok ? 'red' : 'blue'}">Help</a>`,
    ['see: link "Help", attr: { href: /help }, style: { color: "rgb(255, 0, 0)" }, SOON'],
    ['fail', 'style color'],
  ),
  ...works('saved-values', `<h1>96</h1><input aria-label="Copy">`, [
    'see: heading, save: total',
    'eval: 2 + 2, save: four',
    'fill: textbox "Copy", with: "{{total + four}}"',
    'see: textbox "Copy", value: "100"',
  ]),
  ...twins(
    'eval-value',
    (ok) => `<script>window.total = ${ok ? 96 : 114}</script>`,
    ['eval: window.total, is: 96, SOON'],
    ['fail', 'expected 96, got 114'],
  ),
  ...caught(
    'eval-that-changes-the-page',
    BUY + OUT,
    ['eval: document.body.remove() || true'],
    ['blocked', 'changed the page'],
  ),
  ...works('eval-declared-to-mutate', OUT, [`eval: "out.textContent = 'Set'", mutates: true`, said('Set')]),
];

export const CONTROLS = [...reaching, ...fields, ...pointer, ...facts];
