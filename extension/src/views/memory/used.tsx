import { BookMarked } from "lucide-react";
import { Disclosure } from "../../components/layout";
import type { UsedMemory } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { plural } from "../../lib/format";
import { MemoryText, Provenance } from "./card";

/** What a task's model was given from memory. */
export function MemoriesUsed({ memories = [] }: { memories?: UsedMemory[] }) {
  if (memories.length === 0) return null;
  const summary = (
    <>
      <BookMarked /> {t(`memory.used.${plural(memories.length)}`, { count: memories.length })}
    </>
  );
  return (
    <Disclosure className="text-[13px] text-muted-foreground" summary={summary}>
      <ul className="ml-2 space-y-3 border-l py-1 pl-4 text-[13px]">
        {memories.map((memory) => (
          <li key={memory.id} className="space-y-1">
            <Provenance memory={memory} />
            <MemoryText memory={memory} />
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
