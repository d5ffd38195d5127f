import { parseDuration } from '../../scenario/duration.ts';
import { keyName } from '../../scenario/key-name.ts';
import type { BrowserStep, Step } from '../../scenario/step.ts';
import { unreachable } from '../../support/errors.ts';
import { requestCode } from './api-steps.ts';
import { call, type Entries, list, string } from './code.ts';
import { linksOf, locatorOf } from './locator.ts';
import { milliseconds, type StepContext } from './step-context.ts';
import { Unexportable } from './values.ts';

type Action = Step<
  | 'open'
  | 'reload'
  | 'back'
  | 'tab'
  | 'offline'
  | 'clock'
  | 'press'
  | 'drag'
  | 'upload'
  | 'select'
  | 'fill'
  | 'type'
  | 'click'
  | 'dblclick'
  | 'hover'
  | 'check'
  | 'uncheck'
  | 'scroll'
>;

const locator = (target: string, { values, actor }: StepContext, thorough = false): string =>
  locatorOf(target, { values, page: `${actor}.page`, thorough });

const patience = (step: Step<'see' | 'absent' | 'url' | 'eval'>, context: StepContext): Entries => [
  ['stays', milliseconds(step.stays, context)],
  ['timeout', milliseconds(step.within, context)],
];

function consequences(step: Action, context: StepContext): Entries {
  const { values } = context;
  const at = 'at' in step && step.at ? values.fixed(step.at).match(/[\d.]+/g) : undefined;
  return [
    ['at', at ? list([at[0], at[1] ?? 50].map((percent) => String(Number(percent) / 100))) : undefined],
    ['sends', step.sends && requestCode(step.sends, values)],
    ['invalid', step.invalid && locator(step.invalid, context)],
    ['dialog', step.dialog && string(step.dialog)],
    ['answer', step.answer !== undefined && values.text(step.answer)],
    ['download', step.download && values.map(step.download, (matcher) => values.textMatcher(matcher))],
    ['inert', step.inert && 'true'],
    ['timeout', milliseconds(step.within, context)],
  ];
}

const clockArgument = (time: string, { values }: StepContext): string =>
  time.startsWith('+') ? String(parseDuration(values.fixed(time.slice(1).trim()))) : values.text(time);

/** The method of `User` that performs an action, its arguments, and options of its own. */
function gesture(step: Action, context: StepContext): [method: string, args: string[], options?: Entries] {
  const { values } = context;
  switch (step.kind) {
    case 'open':
      return [
        'open',
        [values.text(step.subject, 'path')],
        [['status', step.status !== undefined && values.number(step.status)]],
      ];
    case 'click':
    case 'dblclick':
    case 'hover':
    case 'scroll':
      return [step.kind, [locator(step.subject, context)]];
    case 'check':
    case 'uncheck':
      return [step.kind, [locator(step.subject, context, true)]];
    case 'fill':
    case 'type':
      return [step.kind, [locator(step.subject, context), values.text(step.with)]];
    case 'select': {
      const options = [step.with].flat().map((option) => values.text(option));
      return ['select', [locator(step.subject, context), Array.isArray(step.with) ? list(options) : options.join()]];
    }
    case 'upload':
      return [
        'upload',
        [
          locator(step.subject, context),
          list([step.with].flat().map((name) => context.file(values.fixed(name), step))),
        ],
      ];
    case 'press':
      return [
        'press',
        [string(values.fixed(step.subject).split('+').map(keyName).join('+'))],
        [['in', step.in && locator(step.in, context)]],
      ];
    case 'drag':
      return ['drag', [locator(step.subject, context), locator(step.to, context)]];
    case 'reload':
    case 'back':
      return [step.kind, []];
    case 'tab':
      return ['switchTab', [string(step.subject)]];
    case 'offline':
      return ['setOffline', [String(step.subject)]];
    case 'clock':
      return ['setClock', [clockArgument(step.subject, context)]];
    default:
      return unreachable(step);
  }
}

function seeCode(step: Step<'see'>, context: StepContext): string {
  const { values } = context;
  const matcher = (key: 'text' | 'value' | 'list'): Entries[number] => [
    key,
    step[key] !== undefined && values.textMatcher(step[key]),
  ];
  const matchers = (key: 'attr' | 'style'): Entries[number] => [
    key,
    step[key] && values.map(step[key], (one) => values.textMatcher(one)),
  ];
  const states = [step.state ?? []].flat().map((state) => values.fixed(state));
  const thorough =
    step.count !== undefined || step.list !== undefined || states.some((state) => state.endsWith('checked'));
  return call(
    `expect(${locator(step.subject, context, thorough)}).toShow`,
    [],
    [
      matcher('text'),
      matcher('value'),
      ['count', step.count !== undefined && values.matcher(step.count, (one) => values.number(one))],
      matcher('list'),
      matchers('attr'),
      matchers('style'),
      ['state', states.length > 0 && list(states.map(string))],
      ['new', step.new && 'true'],
      ['save', step.save && list([context.memory, string(step.save)])],
      ...patience(step, context),
    ],
  );
}

function absentCode(step: Step<'absent'>, context: StepContext): string {
  const { values, actor } = context;
  const links = linksOf(step.subject, { values, page: 'page', thorough: true }).map((link) => link('scope'));
  const finders = links.map(
    (code) => `(${/\((?:showing|withIcon)\(page, /.test(code) ? 'scope, page' : 'scope'}) => ${code}`,
  );
  return call(
    `${actor}.expectAbsent`,
    [finders.length > 1 ? list(finders) : finders.join()],
    [
      ['anchor', locator(step.anchor, context)],
      ['control', step.control && context.actorNamed(step.control)],
      ...patience(step, context),
    ],
  );
}

/** The expression to await for a step that needs a page. */
export function pageCode(step: BrowserStep, context: StepContext): string {
  const { values, actor } = context;
  switch (step.kind) {
    case 'see':
      return seeCode(step, context);
    case 'absent':
      return absentCode(step, context);
    case 'url': {
      const wanted = values.matcher(step.subject, (path) => values.text(String(path), 'path'));
      return call(`${actor}.expectUrl`, [wanted], patience(step, context));
    }
    case 'eval':
      return call(
        `${actor}.expectScript`,
        [values.text(step.subject, 'script')],
        [
          ['is', step.is !== undefined && values.matcher(step.is)],
          ['save', step.save && string(step.save)],
          ['mutates', step.mutates && 'true'],
          ...patience(step, context),
        ],
      );
    case 'stub':
      return call(
        `${actor}.stub`,
        [requestCode(step.subject, values)],
        [
          ['status', step.status !== undefined && values.number(step.status)],
          ['body', step.body !== undefined && values.data(step.body)],
          ['delay', milliseconds(step.delay, context)],
          ['abort', step.abort && 'true'],
        ],
      );
    case 'judge':
    case 'missing':
      throw new Unexportable("it needs a model's judgment");
    case 'a11y':
      throw new Unexportable('it needs axe-core');
    case 'looks':
      throw new Unexportable("it needs Proofmark's approved baseline");
    default: {
      const [method, args, options = []] = gesture(step, context);
      return call(`${actor}.${method}`, args, [...options, ...consequences(step, context)]);
    }
  }
}
