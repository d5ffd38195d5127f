export interface Problem {
  /** From the project's root, or as the user named it. */
  file: string;
  line?: number;
  message: string;
  /** A note tells of something that could not be checked. It fails nothing. */
  level: 'problem' | 'note';
}

export const problem = (file: string, message: string, line?: number): Problem => ({
  file,
  line,
  message,
  level: 'problem',
});

export const note = (file: string, message: string): Problem => ({ file, message, level: 'note' });

export const problemLine = ({ file, line, message, level }: Problem): string =>
  `${file}${line ? `:${line}` : ''}  ${level === 'note' ? 'note: ' : ''}${message}`;
