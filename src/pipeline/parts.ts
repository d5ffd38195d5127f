import type { Part } from './part.ts';

/** Keys of a submitted document are taken in this order, and hooks run in it. */
export const PARTS: Part[] = [];
