/** A text on one line, of so many characters at most. */
export function headline(text: string, length: number): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
