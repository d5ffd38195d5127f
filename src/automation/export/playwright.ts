import { existsSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Scenario } from '../../scenario/scenario.ts';
import { digest } from '../../support/digest.ts';
import { writeWhole } from '../../support/files.ts';
import { helpersModule, specOf } from './spec.ts';

const HELPERS = 'proofmark-helpers';
const STAMP = /\/\/ Checksum of the export: (\w+)\n$/;

export interface ExportOptions {
  root: string;
  out: string;
  site?: { origins?: string[] };
  /** How the name of a spec ends. */
  suffix?: string;
  /** The name of one spec for all the scenarios. By default each scenario file gives a spec. */
  name?: string;
  /** Whether the helpers go to one module in `out`, rather than to the end of each spec. */
  shared?: boolean;
  /** Scenarios of the same files that have no faithful export. Their spec names them. */
  refused?: Scenario[];
}

/** Absolute paths. */
export interface Exported {
  specs: string[];
  support: string[];
  /** Files that were edited by hand, at the place to which they were moved. */
  keptAside: string[];
}

const checksum = (text: string): string => digest(text, 12);

/** Replaces an earlier export. Anything else at that path is moved aside first, and its new path is given. */
function writeCode(path: string, text: string): string[] {
  const old = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : undefined;
  const edited = old !== undefined && STAMP.exec(old)?.[1] !== checksum(old.replace(STAMP, ''));
  let aside = `${path}.edited`;
  for (let number = 2; existsSync(aside); number++) aside = `${path}.edited-${number}`;
  if (edited) renameSync(path, aside);
  writeWhole(path, `${text}\n// Checksum of the export: ${checksum(`${text}\n`)}\n`);
  return edited ? [aside] : [];
}

/** Writes Playwright Test specs for scenarios in which `refusalsOf` finds nothing. */
export function exportPlaywright(scenarios: Scenario[], options: ExportOptions): Exported {
  const { root, out, site, suffix = '.spec.ts', shared, refused = [] } = options;
  const exported: Exported = { specs: [], support: [], keptAside: [] };
  const groupOf = ({ source }: Scenario): string => options.name ?? source.file;
  for (const group of new Set(scenarios.map(groupOf))) {
    const own = scenarios.filter((one) => groupOf(one) === group);
    const left = refused.filter((one) => groupOf(one) === group).map(({ id }) => id);
    const notes = [
      `Exported by Proofmark from ${[...new Set(own.map(({ source }) => source.file))].join(', ')}.`,
      ...(left.length > 0 ? [`Not exported: ${left.join(', ')}.`] : []),
    ];
    const { text, files } = specOf(own, {
      root,
      origins: site?.origins ?? [],
      notes,
      helpers: shared ? `./${HELPERS}.js` : undefined,
    });
    const name = basename(group).replace(/(\.qa)?\.(ya?ml|json)$/i, '');
    let spec = join(out, name + suffix);
    for (let number = 2; exported.specs.includes(spec); number++) spec = join(out, `${name}-${number}${suffix}`);
    exported.specs.push(spec);
    exported.keptAside.push(...writeCode(spec, text));
    for (const [path, bytes] of files) {
      writeWhole(join(out, path), bytes);
      exported.support.push(join(out, path));
    }
  }
  if (shared && exported.specs.length > 0) {
    exported.support.push(join(out, `${HELPERS}.ts`));
    exported.keptAside.push(...writeCode(join(out, `${HELPERS}.ts`), helpersModule()));
  }
  return exported;
}
