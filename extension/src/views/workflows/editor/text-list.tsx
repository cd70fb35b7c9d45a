import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../../components/button";
import { t } from "../../../i18n";
import type { Known } from "./known";
import { ValueText } from "./value-text";

interface Props {
  sort: "rowText" | "rowWords" | "shows";
  known: Known[];
  texts: string[];
  onTexts: (texts: string[]) => void;
}

export function TextList({ sort, known, texts, onTexts }: Props) {
  return (
    <div className="space-y-2">
      {[...texts.entries()].map(([at, text]) => {
        const label = t(`flow.texts.${sort}`, { number: at + 1 });
        return (
          <div key={at} className="relative">
            <ValueText label={label} known={known} value={text} onValue={(next) => onTexts(texts.with(at, next))} />
            <IconButton
              label={t("flow.pair.remove", { label })}
              icon={X}
              className="absolute -top-0.5 right-1.5 size-6"
              onClick={() => onTexts(texts.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <Button size="small" icon={Plus} onClick={() => onTexts([...texts, ""])}>
        {t("flow.texts.add")}
      </Button>
    </div>
  );
}
