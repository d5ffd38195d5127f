import { QaError } from '../support/errors.ts';

export interface Viewport {
  width: number;
  height: number;
}

const NAMED = new Map<string, Viewport>([
  ['mobile', { width: 375, height: 667 }],
  ['tablet', { width: 768, height: 1024 }],
  ['desktop', { width: 1280, height: 720 }],
]);

export function parseViewport(text = 'desktop'): Viewport {
  const [, width, height] = /^([1-9]\d{1,3}) *[x×] *([1-9]\d{1,3})$/i.exec(text) ?? [];
  const size = width ? { width: Number(width), height: Number(height) } : NAMED.get(text.toLowerCase());
  if (size) return size;
  throw new QaError(
    'bad-viewport',
    `"${text}" is not a viewport`,
    'Use mobile, tablet, desktop or a size such as 1024x768.',
  );
}
