import picomatch from 'picomatch';

/** A glob matches the end of a path, from any folder on. One that starts with `!` excludes. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const includes = picomatch(included.length > 0 ? included : '**', { dot: true, flags: 's' });
  const excludes = picomatch(excluded, { dot: true, flags: 's' });
  return (path) => {
    const endings = path.split('/').map((_, start, parts) => parts.slice(start).join('/'));
    return endings.some((ending) => includes(ending)) && !endings.some((ending) => excludes(ending));
  };
}
