const switchedOn = new Set((process.env.BUGS ?? '').split(',').map((id) => id.trim()));

export const bug = (id) => switchedOn.has(id);

/** Bugs in page scripts and styles. The files in public/ are sound; these edits are made before they are served. */
const PAGE_EDITS = [
  {
    id: 'stale-week',
    path: '/views/rota.js',
    sound: /^.*\blatestLoad\b.*\n/gm,
    broken: '',
  },
  {
    id: 'double-request',
    path: '/views/time-off.js',
    sound: /^.*\bsend\.disabled\b.*\n/gm,
    broken: '',
  },
  {
    id: 'refusal-shown-as-success',
    path: '/views/cover.js',
    sound: 'await api(',
    broken: 'void api(',
  },
  {
    id: 'take-button-cut-off',
    path: '/styles/cover.css',
    sound: /\.offer \{\s+grid-template-columns: minmax\(0, 1fr\);/,
    broken: '.offer {\n    grid-template-rows: minmax(0, 1fr);',
  },
];

export function withPageBugs(path, source) {
  return PAGE_EDITS.filter((edit) => edit.path === path && bug(edit.id)).reduce((text, edit) => {
    const edited = text.replace(edit.sound, () => edit.broken);
    if (edited === text) throw new Error(`The edit for ${edit.id} no longer fits ${path}`);
    return edited;
  }, source);
}
