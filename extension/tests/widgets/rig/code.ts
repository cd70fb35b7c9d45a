/** Brackets, quotes and indents, which editors like to add to, and more lines than they draw. */
export const CODE = `fn main() {\n${Array.from({ length: 120 }, (_, i) => `  if x[${i}] {\n    say("${i}");\n  }\n`).join("")}}`;
