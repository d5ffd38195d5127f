import { caught, twins, works } from './define.ts';

// Frames, shadow roots, dialogs, other tabs, files, the network, the clock and the browser's settings.

const OUT = '<p id="out" role="status"></p>';
const said = (text) => `see: status, text: ${text}`;
const PAY = '<h1>Pay</h1><div style="height: 1500px"></div><iframe id="pay" src="FRAME/card"></iframe>';
const card = (script) => ({
  frames: { card: `<input id="card" aria-label="Card"><button onclick="${script}">Pay</button><p id="out"></p>` },
});
const pay = ['fill: frame "#pay" >> textbox "Card", with: "4242"', 'click: frame "#pay" >> button "Pay"'];
const shadow = (mode, html) => `<h1>Shop</h1><tea-box></tea-box>
  <script>document.querySelector('tea-box').attachShadow({ mode: '${mode}' }).innerHTML = '${html}'</script>`;

const walls = [
  ...works(
    'form-in-a-foreign-frame',
    PAY,
    [...pay, 'see: frame "#pay" >> text "Paid 4242"'],
    card(`out.textContent = 'Paid ' + card.value`),
  ),
  ...twins(
    'error-only-in-a-frame',
    () => PAY,
    [...pay, 'absent: text "Declined", anchor: heading "Pay", SOON'],
    ['fail', 'expected absent'],
    (ok) => card(`out.textContent = '${ok ? 'Paid' : 'Declined'}'`),
  ),
  ...works(
    'never-finishes-loading',
    `<img src="/api/never" alt=""><iframe src="/api/never?frame"></iframe><button onclick="out.textContent = 'Ready'">Go</button>${OUT}`,
    ['click: button "Go"', said('Ready')],
  ),
  ...caught(
    'absent-beside-unloaded-frame',
    '<h1>Pay</h1><iframe src="/api/never"></iframe>',
    ['see: heading', 'absent: text "Declined", anchor: heading "Pay", SOON'],
    ['inconclusive', 'has not loaded'],
  ),
  ...works(
    'workers',
    `<h1>Shop</h1><script>new SharedWorker('/api/script?shared'); new Worker('/api/script?own');
    navigator.serviceWorker.register('/api/script?service')</script>`,
    ['absent: alert, anchor: heading "Shop"', 'reload: true', 'see: heading, count: 1'],
  ),
  ...works(
    'nested-shadow-roots',
    `<div><template shadowrootmode="open"><div><template shadowrootmode="open"><label>Name <input></label>
    <button onclick="this.after('Hello, ' + this.getRootNode().querySelector('input').value)"><slot></slot></button>
    </template>Greet</div></template>Fallback</div>`,
    [
      'fill: textbox "Name", with: Ann',
      'click: button "Greet"',
      `see: 'text ~"Hello, Ann"'`,
      'absent: text "Fallback", anchor: button "Greet"',
    ],
  ),
  ...twins(
    'closed-shadow-root',
    (ok) => shadow(ok ? 'open' : 'closed', `<p>${ok ? 'Paid' : 'Declined'}</p>`),
    ['absent: text "Declined", anchor: heading "Shop"'],
    ['inconclusive', 'closed shadow root'],
  ),
  ...caught(
    'closed-shadow-root-in-the-html',
    '<h1>Shop</h1><div><template shadowrootmode="closed"><p>Declined</p></template></div>',
    ['absent: text "Declined", anchor: heading "Shop"'],
    ['inconclusive', 'closed shadow root'],
  ),
];

const asks = (question) => `<button onclick="out.textContent = ${question} ? 'Deleted' : 'Kept'">Delete</button>${OUT}`;
const CONFIRM = asks(`confirm('Delete Ann?')`);

const dialogs = [
  ...twins(
    'no-confirmation',
    (ok) => (ok ? CONFIRM : asks('true')),
    ['click: button "Delete", dialog: accept, SOON', said('Deleted')],
    ['fail', 'got none'],
  ),
  ...works('confirm-dismissed', CONFIRM, ['click: button "Delete", dialog: dismiss', said('Kept')]),
  ...works('confirm-undeclared', CONFIRM, ['click: button "Delete"', said('Kept')]),
  ...works(
    'leave-page-prompt',
    '<input aria-label="Name" autocomplete="off"><script>onbeforeunload = (event) => event.preventDefault()</script>',
    ['click: textbox "Name"', 'type: textbox "Name", with: a', 'reload: true', 'see: textbox "Name", value: ""'],
  ),
];

const tabs = [
  ...works(
    'sign-in-popup',
    `<button onclick="window.open('SELF/consent')">Sign in</button>${OUT}
    <script>onmessage = () => (out.textContent = 'Welcome'); out.textContent = document.cookie</script>`,
    [
      'click: button "Sign in"',
      'tab: popup',
      'click: button "Allow"',
      'tab: opener',
      said('Welcome'),
      'reload: true',
      said('user=ann'),
    ],
    {
      frames: {
        consent: `<button onclick="document.cookie = 'user=ann; path=/'; opener.postMessage(1); window.close()">Allow</button>`,
      },
    },
  ),
  ...twins(
    'no-popup',
    (ok) => `<a href="/blank" ${ok ? 'target="_blank"' : ''}>Help</a>`,
    ['click: link "Help"', 'tab: popup, SOON', 'see: heading "Blank"'],
    ['blocked', 'no popup is open'],
  ),
  ...works('there-and-back', '<h1>Start</h1><a href="/blank">On</a>', [
    'click: link "On"',
    'url: /blank',
    'back: true',
    'see: heading "Start"',
  ]),
];

const SHOW_FILE = `onchange="this.files[0].text().then((text) => (out.textContent = this.files[0].name + ' holds ' + text))"`;
const uploaded = (target) => [`upload: ${target}, with: résumé final.txt`, said('résumé final.txt holds green tea')];

const files = [
  ...works('file-field', `<input type="file" aria-label="Letter" ${SHOW_FILE}>${OUT}`, uploaded('label "Letter"')),
  ...works(
    'file-chooser',
    `<input id="pick" type="file" hidden ${SHOW_FILE}><button onclick="pick.click()">Attach</button>${OUT}`,
    uploaded('button "Attach"'),
  ),
  ...twins(
    'download-after-login',
    (ok) => `<a href="/api/export">Export</a><script>document.cookie = 'user=${ok ? 'ann' : 'bob'}; path=/'</script>`,
    ['click: link "Export", download: { name: orders.csv, text: user=ann }', 'see: link "Export"'],
    ['fail', 'text of the download'],
  ),
];

const LOADS = `<button onclick="out.textContent = 'Loading'; fetch('/api/status/200').then((reply) => reply.json())
  .then(({ status }) => (out.textContent = 'Got ' + status), () => (out.textContent = 'No network'))">Load</button>${OUT}`;
const load = 'click: button "Load"';

const network = [
  ...works('stubbed-reply', LOADS, ['stub: GET /api/status/*, body: { status: 7 }', load, said('Got 7')]),
  ...works('stubbed-abort', LOADS, ['stub: GET /api/status/*, abort: true', load, said('No network')]),
  ...works('stubbed-delay', LOADS, ['stub: GET /api/status/*, delay: 10m', load, said('Loading')]),
  ...works(
    'stubbed-500-on-a-write',
    `<button onclick="send('POST', '/api/status/200').then(({ status }) => (out.textContent = status))">Load</button>${OUT}`,
    ['stub: POST /api/status/200, status: 500', load, said('"500"')],
  ),
  ...works('offline-and-back', LOADS, [
    'offline: true',
    load,
    said('No network'),
    'offline: false',
    load,
    said('Got 200'),
  ]),
];

const settings = [
  ...twins(
    'session-never-expires',
    (ok) =>
      `${OUT}<script>out.textContent = new Date().getFullYear(); setTimeout(() => ${ok} && (out.textContent = 'Expired'), 3600000)</script>`,
    ['clock: 2041-06-01T09:00', 'reload: true', said('"2041"'), 'clock: +61m', `${said('Expired')}, SOON`],
    ['fail', 'got "2041"'],
  ),
  ...works(
    'browser-settings',
    `${OUT}<script>const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
    const media = ['color-scheme: dark', 'reduced-motion: reduce'].map((query) => matchMedia('(prefers-' + query + ')').matches);
    out.textContent = [innerWidth, timeZone, locale, ...media].join(' ')</script>`,
    [said('500 Asia/Tokyo de-DE true true')],
    { keys: { viewport: '500x700', timezone: 'Asia/Tokyo', locale: 'de-DE', theme: 'dark', motion: 'reduce' } },
  ),
  ...twins(
    'field-with-no-label',
    (ok) => `<h1>Form</h1><input ${ok ? 'aria-label="Name"' : ''}>`,
    ['a11y: AA'],
    ['fail', 'got label'],
  ),
];

export const SURROUNDINGS = [...walls, ...dialogs, ...tabs, ...files, ...network, ...settings];
