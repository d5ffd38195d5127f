const KEY_NAMES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
};

/** A key as the browser library names it. */
export function keyName(name: string): string {
  if (name.length < 2) return name;
  return KEY_NAMES[name.toLowerCase()] ?? name.replace(/^./, (first) => first.toUpperCase());
}
