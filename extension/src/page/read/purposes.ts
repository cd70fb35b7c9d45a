// What a wordless control does, where its markup says so. A class mostly tells how a thing looks or which component it
// is, so only a word for what an icon can mean is taken from one.

const MEANINGS = [
  "add archive attach back bookmark calendar cancel cart clear close collapse copy cut delete dismiss download",
  "duplicate edit expand export favorite favourite filter flag forward fullscreen help home import important like",
  "lock login logout menu more mute next pause pin play previous print redo refresh reload remove rename reply reset",
  "save search send settings share sort star submit undo unlock upload zoom increase decrease",
  "accept approve buy checkout confirm follow pay publish reject subscribe unsubscribe",
].flatMap((words) => words.split(" "));

const SYNONYMS = {
  prev: "previous",
  del: "delete",
  destroy: "delete",
  trash: "delete",
  pencil: "edit",
  plus: "add",
  hamburger: "menu",
  burger: "menu",
  ellipsis: "more",
  kebab: "more",
  cog: "settings",
  gear: "settings",
  increment: "increase",
  decrement: "decrease",
};

const PURPOSES = new Map([...MEANINGS.map((word) => [word, word] as const), ...Object.entries(SYNONYMS)]);

/** In a class these are mostly places, as in "pull-left". */
const DIRECTION = /^(up|down|left|right)$/;
const ARROW = /^(arrow|chevron|caret|angle|spin|spinner|vote|move|scroll)$/;
/** Libraries wire their buttons up by these. */
const WIRING = ["data-action", "data-direction", "data-handler", "data-command"];

const wordsOf = (identifier: string): string[] =>
  identifier
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

/** The last words of a class are its own: "search-box__clear" clears. Of several classes the last is the most exact. */
export function purposeIn(classes: string | null): string {
  const purposes = (classes ?? "").split(/\s+/).flatMap((name) => {
    const words = wordsOf(name);
    const arrow = words.find((word) => ARROW.test(word));
    const direction = arrow && words.find((word) => DIRECTION.test(word));
    const purpose = words.flatMap((word) => PURPOSES.get(word) ?? []).at(-1);
    return direction ? `${arrow} ${direction}` : (purpose ?? []);
  });
  return purposes.at(-1) ?? "";
}

export function wiredPurpose(el: Element): string {
  const values = WIRING.map((name) => el.getAttribute(name) ?? "");
  return values.find((value) => DIRECTION.test(value)) ?? purposeIn(values.join(" "));
}
