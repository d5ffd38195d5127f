import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { localFolder } from '../support/local.ts';
import { digest, isMerged, normalised, readSeal } from './seal.ts';

/** Writes rendered files below a project's root, and never over something that a person wrote. */
export class ViewWriter {
  /** What the user should hear about. */
  readonly notices: string[] = [];

  constructor(readonly root: string) {}

  read(file: string): Buffer | undefined {
    const path = join(this.root, file);
    return existsSync(path) ? readFileSync(path) : undefined;
  }

  /** Writes sealed text. A file that is already right is not touched. */
  view(file: string, text: string): void {
    const found = this.read(file);
    if (found && normalised(found.toString()) === normalised(text)) return;
    this.spare(file, found);
    writeWhole(join(this.root, file), text);
  }

  /** Removes a rendered file that is no longer due. */
  retire(file: string): void {
    this.spare(file, this.read(file));
    rmSync(join(this.root, file), { force: true });
  }

  /** Copies a picture. One that someone drew on is kept aside. */
  picture(file: string, bytes: Buffer): void {
    const found = this.read(file);
    if (found?.equals(bytes)) return;
    if (found) this.keepAside(file, found);
    writeWhole(join(this.root, file), bytes);
  }

  /** The copy is named after its content, so a second try after a crash makes no second copy. */
  keepAside(file: string, bytes: Buffer): void {
    const kept = asideName(file, bytes);
    writeWhole(join(this.root, kept), bytes);
    this.notices.push(`${file} was changed by hand. That version is kept as ${kept}.`);
  }

  /** Removes the half-written files that a killed process left in a folder. */
  tidy(folder: string): void {
    const path = join(this.root, folder);
    for (const name of existsSync(path) ? readdirSync(path) : []) {
      if (/\.(md|png|gitattributes)\.\d{6,10}$/.test(name)) rmSync(join(path, name), { force: true });
    }
  }

  private spare(file: string, found: Buffer | undefined): void {
    if (!found || readSeal(found.toString())?.intact) return;
    // Both sides are in git. The mixture is kept too, out of git's sight, in case someone wrote into it since.
    const mixture = (): string => join(localFolder(this.root), 'merged', asideName(posix.basename(file), found));
    if (isMerged(found.toString())) writeWhole(mixture(), found);
    else this.keepAside(file, found);
  }
}

export function asideName(file: string, bytes: Buffer): string {
  const ending = posix.extname(file);
  return `${file.slice(0, file.length - ending.length)}.edited-${digest(bytes).slice(0, 6)}${ending}`;
}

export const isAside = (file: string): boolean => /\.edited-[0-9a-f]{6}\.\w+$/.test(file);
