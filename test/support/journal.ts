import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { sessionFor } from '../../src/session/lookup.ts';
import { writeWhole } from '../../src/support/files.ts';

// Journals written event by event, for states that would take many real rounds to reach.

export const taskOf = (title, more = {}) => ({
  identity: `text:${title}`,
  title,
  body: '',
  fields: {},
  comments: [],
  links: [],
  ...more,
});

export const step = (text, more = {}) => ({
  phase: 'steps',
  number: 1,
  kind: /\w+/.exec(text)[0],
  source: { file: 'a.qa.yaml', line: 1, text },
  outcome: 'pass',
  reason: '',
  checks: [],
  requests: [],
  effects: [],
  observations: [],
  ms: 5,
  ...more,
});

export const failedStep = (text, expected, actual, more = {}) =>
  step(text, {
    outcome: 'fail',
    reason: `expected ${expected}, got ${actual}`,
    checks: [{ what: 'text', expected, actual, held: false, reads: 'content' }],
    ...more,
  });

export function journalOf(root, task) {
  const session = sessionFor(root, task);
  const add = (type, data = {}) => session.append({ transition: 'submit', role: 'tool' }, { type, data });
  return {
    session,
    add,
    open(date, requirements = {}, more = {}) {
      const environment = { name: 'local', url: 'http://shop.test', origins: [], writes: 'allow' };
      const usual = { task, date, mode: 'full', agent: 'chat', review: 'light', degradations: [], engine: '0' };
      add('round-opened', { ...usual, environment, build: { id: `build-${date}` }, ...more });
      for (const [id, quote] of Object.entries(requirements)) add('requirement', { id, quote, by: 'code' });
    },
    /** Records a scenario unless it is known, and runs it. */
    run(id, covers, steps = [step('see: heading')], { scenario = {}, result = {}, run = {} } = {}) {
      if (!session.state.scenarios.some((recorded) => recorded.scenario.id === id)) {
        const file = `.qa/sessions/${session.id}/${id}.qa.yaml`;
        writeWhole(join(root, file), 'scenarios: []\n');
        const written = { id, covers: [covers], effect: `Effect of ${id}`, priority: 'Major', steps: [], ...scenario };
        add('scenario-recorded', { file, scenario: written });
      }
      const { outcome, reason } = steps.find((one) => one.outcome !== 'pass') ?? steps[0];
      const numbered = steps.map((one, at) => ({ ...one, number: at + 1 }));
      const results = [{ id, outcome, reason, steps: numbered, labels: [], leftovers: [], pictures: [], ...result }];
      const attempts = outcome === 'fail' ? { failed: 2, of: 2 } : { failed: 0, of: 1 };
      add('scenario-ran', { scenario: id, outcome, reason, results, attempts, by: 'agent', ...run });
    },
    find(id, requirement, scenarios, wording = {}, more = {}) {
      const words = { title: `Title of ${id}`, priority: 'Major', expected: 'one', actual: 'two', ...wording };
      add('finding-opened', {
        key: id,
        id,
        requirement,
        wording: words,
        wordedBy: 'agent',
        scenarios,
        explored: [],
        ...more,
      });
    },
    /** A plain close-up in the evidence folder. */
    picture(shade) {
      const png = new PNG({ width: 240, height: 80 });
      const bytes = PNG.sync.write(Object.assign(png, { data: png.data.fill(shade) }));
      writeWhole(join(session.evidence, `${shade}.png`), bytes);
      return { kind: 'close-up', file: `${shade}.png`, sha256: createHash('sha256').update(bytes).digest('hex') };
    },
  };
}

/** One delivered round in which FR-1 fails with a finding and a picture. */
export function smallSession(root, task = taskOf('Coupons', { key: 'shop-7' }), date = '2020-03-04', finding = 'B-1') {
  const journal = journalOf(root, task);
  journal.open(date, { 'FR-1': 'A coupon counts once' });
  journal.run('once', 'FR-1', [failedStep('see: status', '90', '80', { pictures: [journal.picture(90)] })]);
  journal.find(finding, 'FR-1', ['once']);
  journal.add('delivered');
  return journal;
}

/** Three rounds that reach every section of the report. `say` makes each text that comes from outside. */
export function richSession(root, say = (text) => text) {
  const comment = (id, body, internal = false) => ({
    id,
    author: say('ann'),
    at: '2020-03-01',
    body: say(body),
    internal,
  });
  const task = taskOf(say('Coupons'), {
    key: 'SHOP-7',
    url: 'https://tracker.test/SHOP-7',
    body: say('Buyers use codes.'),
  });
  task.comments = [comment('1', 'Ten euros off')];
  const journal = journalOf(root, task);
  const { add, run, find } = journal;
  const quotes = ['A coupon lowers the total', 'A coupon counts once', 'An old code is refused', 'A bad code is named'];
  quotes.push(
    'The code is shown',
    'A letter is sent',
    'The rate is in the settings',
    'Guests can use it',
    'It looks right',
  );
  journal.open('2020-03-04', Object.fromEntries(quotes.map((quote, at) => [`FR-${at + 1}`, say(quote)])));
  const twice = (shade) => [
    step('{ api: POST /api/carts, body: { name: a } }', {
      phase: 'setup',
      as: 'buyer',
      requests: [
        { via: 'api', method: 'POST', path: '/api/carts', status: 201, write: true, ms: 4, replyBody: say('made') },
      ],
    }),
    step(`{ fill: textbox "Coupon", with: ${JSON.stringify(say('TEN'))} }`, { as: 'buyer' }),
    failedStep('see: region "Summary"', say('Total: 90'), say('Total: 80'), {
      as: 'buyer',
      detail: say('region "Summary"'),
      logs: [say(`Error: counted twice at ${join(root, 'app/cart.js')}:12`)],
      pictures: [journal.picture(shade)],
    }),
  ];
  const refused = [failedStep('see: alert', 'Unknown code', 'Unknown coupon')];
  run('once', 'FR-2', twice(60));
  find('B-1', 'FR-2', ['once'], {
    title: say('Cart: a coupon that is sent twice counts twice'),
    priority: 'Critical',
    expected: say('a total of 90'),
    actual: say('a total of 80'),
    risk: say('the shop loses money'),
    cause: say('no check for a repeat'),
  });
  run('old', 'FR-3', [failedStep('see: alert', 'Expired', 'nothing')]);
  find('B-2', 'FR-3', ['old']);
  run('named', 'FR-4', refused);
  find('B-3', 'FR-4', ['named']);
  add('delivered');

  journal.open('2020-03-09');
  run('once', 'FR-2');
  run('old', 'FR-3');
  run('named', 'FR-4', refused);
  const proposed = { id: 'named', covers: ['FR-4'], priority: 'Major' };
  const change = {
    old: [say('text: Unknown code')],
    new: [say('text: Unknown coupon')],
    why: say('the wording was a guess'),
  };
  add('scenario-revised', { scenario: 'named', kind: 'change', red: true, taken: true, proposed, ...change });
  run('named', 'FR-4');
  add('delivered');

  const comments = [...task.comments, comment('2', 'Between us', true)];
  journal.open('2020-04-02', {}, { task: { ...task, comments }, degradations: ['logs', 'autotests'] });
  add('lease-issued', { lease: 'a1', holder: 'qa-manual', brief: say('Test the coupons.') });
  const crash = step('open: /cart', { observations: [{ kind: 'server-error', text: say('GET /api/ads 500') }] });
  run('lowers', 'FR-1', [crash], { result: { labels: ['stubbed', 'quirk'], leftovers: [say('cart 12')] } });
  run('once', 'FR-2', twice(120), { run: { attempts: { failed: 1, of: 2 } } });
  run('old', 'FR-3', undefined, { result: { labels: ['model-judged'] } });
  run('named', 'FR-4');
  run('shown', 'FR-5', [failedStep('see: status', say('TEN'), say('nothing'))]);
  find('B-4', 'FR-5', ['shown'], { title: say('The code is in the summary') }, { wordedBy: 'tool' });
  add('finding-status', { key: 'B-4', status: 'closed-by-decision', decidedBy: say('Bo'), where: say('comment 2') });
  add('not-covered', { requirement: 'FR-6', reason: say('there is no mail server') });
  add('requirement', { id: 'FR-7', quote: say(quotes[6]), by: 'code', channel: 'static' });
  add('source-verified', { requirement: 'FR-7', file: 'settings.js', quote: say('rate: 10'), holds: true });
  add('explored', { number: 1, steps: [step('open: /cart'), step('click: button "Apply"')] });
  find('B-5', 'FR-8', [], { decision: say('whether a guest is a buyer') }, { explored: [1] });
  add('finding-status', { key: 'B-5', status: 'awaiting-decision' });
  find('B-6', null, [], { priority: 'Minor', known: say('SHOP-2'), risk: say('long '.repeat(300)) }, { explored: [1] });
  add('requirement-dismissed', { id: 'FR-9', reason: say('it is a wish') });
  add('hand-checks', {
    checks: [{ requirement: 'FR-6', open: say('the inbox'), do: say('order'), see: say('a letter') }],
  });
  add('questions', { questions: [say('May coupons be combined?')] });
  add('irreversible', { step: say('api: POST /pay'), status: 'sent' });
  add('guards-changed', { guards: [{ promise: say('no negative total'), change: 'removed' }] });
  add('goal', { status: 'not-met', text: say('a coupon still counts twice') });
  add('reviewed', { subject: 'report', items: [{ id: 'R1', text: say('Try a guest') }] });
  add('delivered');
  return journal;
}
