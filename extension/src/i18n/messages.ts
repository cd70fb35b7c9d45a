import { failures } from "../gen/failures";
import en from "./languages/en";

export const english = { ...en, ...failures };

export type Messages = typeof english;

/** What a file in languages/ exports. A message that it lacks is shown in English. */
export type Translation = Partial<Record<keyof Messages, string>>;

const files = import.meta.glob<Translation>("./languages/*.ts", { eager: true, import: "default" });

/** Every language by its tag, which is the name of its file. */
export const languages = Object.fromEntries(
  Object.entries(files).map(([path, messages]) => [path.slice("./languages/".length, -".ts".length), messages]),
);
