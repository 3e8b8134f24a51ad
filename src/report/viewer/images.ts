/** Decodes an embedded image. It may lie in a part of the file that the browser has yet to read. */
export async function loadImage(id: string, description: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.alt = description;
  image.draggable = false;
  const source = await encoded(id);
  await new Promise((resolve, reject) => {
    image.addEventListener('load', resolve);
    image.addEventListener('error', () => reject(new Error(`Cannot show this picture: ${description}.`)));
    image.src = `data:image/png;base64,${source}`;
  });
  return image;
}

async function encoded(id: string): Promise<string> {
  // An element is whole once something follows it.
  while (document.readyState === 'loading' && !document.getElementById(id)?.nextSibling) {
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  return document.getElementById(id)?.textContent ?? '';
}
