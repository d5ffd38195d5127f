import { caught, twins, works } from './define.ts';

// Pages that use the platform in less common ways.

const OUT = '<p id="out" role="status"></p>';
const said = (text) => `see: status, text: ${text}`;
const NO_ERROR = 'absent: text "Refused", anchor: heading "Mail", SOON';
const word = (ok) => (ok ? 'Sent' : 'Refused');

/** Takes the parser long enough for it to let other work in. */
const LONG = `<template>${'<p>Filler</p>'.repeat(150_000)}</template>`;

export const ODDITIES = [
  ...works(
    'form-leads-to-a-page-whose-script-comes-last',
    '<form action="SELF/next"><button>Next</button></form>',
    ['click: button "Next"', 'click: button "Send"', said('Sent')],
    {
      frames: { next: `<button>Send</button>${OUT}${LONG}<script>onclick = () => (out.textContent = 'Sent')</script>` },
    },
  ),
  ...twins(
    'frame-without-scripts',
    (ok) => `<h1>Mail</h1><iframe id="mail" sandbox srcdoc="<p>${word(ok)}</p>"></iframe>`,
    ['see: frame "#mail" >> paragraph, count: 1', NO_ERROR],
    ['fail', 'expected absent'],
  ),
  ...works(
    'editor-in-a-written-frame',
    `<iframe id="editor"></iframe>${OUT}<script>const inner = editor.contentDocument;
    inner.write('<body contenteditable><button onclick="parent.out.textContent = document.body.lastChild.textContent">Send</button><p>old</p></body>'); inner.close()</script>`,
    ['fill: frame "#editor" >> paragraph, with: Dear Ann', 'click: frame "#editor" >> button "Send"', said('Dear Ann')],
  ),
  ...works(
    'frame-in-a-frame',
    '<iframe id="outer" src="FRAME/outer" height="300"></iframe>',
    ['click: frame "#outer" >> frame "#inner" >> button "Go"', 'see: frame "#outer" >> frame "#inner" >> text "Gone"'],
    {
      frames: {
        outer: `<iframe id="inner" srcdoc="<button onclick='this.outerText = &quot;Gone&quot;'>Go</button>"></iframe>`,
      },
    },
  ),
  ...works(
    'strict-content-policy',
    `<h1>Mail</h1><script>document.head.insertAdjacentHTML('beforeend', \`<meta http-equiv="Content-Security-Policy" content="default-src 'none'">\`)</script>`,
    ['eval: document.title, is: Trap', NO_ERROR],
  ),
  ...works(
    'patched-built-ins',
    `<button onclick="out.textContent = 'Sent'">Send</button>${OUT}
    <script>Array.prototype.toJSON = () => 'broken'; Array.prototype.last = () => 1; console.debug = null; var JSON = { stringify: () => '', parse: () => 0 }</script>`,
    ['click: button "Send"', said('Sent'), 'eval: "[1, 2]", is: [1, 2]'],
  ),
  ...works(
    'drawn-on-demand',
    `<div style="height: 6000px"></div><section style="content-visibility: auto"><button onclick="this.after('Sent')">Send</button></section>`,
    ['see: button "Send"', 'click: button "Send"', 'see: text "Sent"'],
  ),
  ...twins(
    'folded-details',
    (ok) => `<details ${ok ? 'open' : ''}><summary>More</summary>Sent</details>`,
    [`see: 'text ~"Sent"', SOON`],
    ['fail', 'is not'],
  ),
  ...works(
    'popover-and-details',
    `<button popovertarget="menu">Menu</button><p id="menu" popover>Settings</p><details><summary>More</summary><p>Rest</p></details>`,
    [
      'click: text "More"',
      'see: text "Rest"',
      'click: button "Menu"',
      'see: text "Settings"',
      'press: Escape',
      'absent: text "Settings", anchor: text "Rest"',
    ],
  ),
  ...works(
    'popup-written-by-its-opener',
    `<button onclick="const { document } = window.open(); document.write('<h1>Receipt</h1>'); document.close()">Print</button>`,
    ['click: button "Print"', 'tab: popup', 'see: heading "Receipt"'],
  ),
  ...twins(
    'redraw-already-queued',
    (ok) => `<h1>Mail</h1><button onmouseup="field.focus()" onclick="shown = ${ok}; queue()">More</button>
      <input id="field" aria-label="Search" onfocus="queue()"><ul id="menu"><li>Open</li></ul><p id="out">0</p>
      <script>let shown, queued; const queue = () => (queued ??= setTimeout(() => {
        queued = null; out.textContent = Date.now(); menu.innerHTML = shown ? '<li>Delete</li>' : '<li>Open</li>' }))</script>`,
    ['click: button "More"', 'see: heading "Mail"'],
    ['inconclusive', 'caused nothing at all'],
  ),
  ...works(
    'check-another-radio',
    '<input type="radio" name="by" aria-label="Post" checked><input type="radio" name="by" aria-label="Courier">',
    ['check: radio "Courier"', 'see: radio "Courier", state: checked', 'see: radio "Post", state: unchecked'],
  ),
  ...twins(
    'seen-only-on-hover',
    (ok) =>
      `${ok ? '' : '<style>li button { visibility: hidden } li:hover button { visibility: visible }</style>'}
      <ul style="margin-top: 99px"><li>Ann <button>Edit</button></li></ul>`,
    ['see: listitem', 'see: button "Edit", SOON'],
    ['fail', 'shows on hover'],
  ),
  ...works('prompt-answered', `<button onclick="out.textContent = prompt('Name?')">Rename</button>${OUT}`, [
    'click: button "Rename", dialog: accept, answer: Oolong',
    said('Oolong'),
  ]),
  ...works('alert-while-loading', `<script>alert('Hello')</script><h1>Mail</h1>`, ['see: heading "Mail"']),
  ...works(
    'file-made-by-the-page',
    `<button onclick="Object.assign(document.createElement('a'), { download: 'tea.txt', href: window.URL.createObjectURL(new Blob(['green'])) }).click()">Export</button>`,
    ['click: button "Export", download: { name: tea.txt, text: green }'],
  ),
  ...twins(
    'validation-in-a-shadow-root',
    (ok) =>
      `<div><template shadowrootmode="open"><form onsubmit="return false"><input aria-label="Name" ${ok ? 'required' : ''}><button>Send</button></form></template></div>`,
    ['click: button "Send", invalid: textbox "Name", SOON'],
    ['fail', 'no objection'],
  ),
  ...caught(
    'enter-sends-a-form-that-gets-500',
    '<form method="post" action="/api/slow/500"><input aria-label="Name"></form>',
    ['press: Enter, in: textbox "Name"', 'url: /api/slow/500'],
    ['fail', 'POST /api/slow/500'],
  ),
  ...twins(
    'error-comes-later',
    (ok) =>
      `<h1>Mail</h1>${OUT}<script>onclick = () => setTimeout(() => (out.textContent = '${word(ok)}'), 1300)</script>`,
    ['click: heading', `${NO_ERROR}, stays: 2s`],
    ['fail', 'expected absent'],
  ),
];
